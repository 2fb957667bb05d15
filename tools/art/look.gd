extends RefCounted
## The colours and building style that a tile set and its mesh library share.
##
## A ramp is five colours from dark to light, indexed by the constants of tone.gd.

enum Style { BRICK, CAVE, RUIN }

var style: Style
var file_suffix: String
## The outline of walls and sprites.
var ink: Color
var floor_ramp: PackedColorArray
var corridor_ramp: PackedColorArray
## The upright side of a wall.
var face_ramp: PackedColorArray
## The stones along the edge of a wall's top.
var rim_ramp: PackedColorArray
## The rest of a wall's top.
var core_ramp: PackedColorArray
var wood_ramp := _ramp("4a2c22 8a5430 b0733c c58a48 e0ae66")
var moss_ramp := _ramp("2c4a2e 41682f 588438 73a044 9cc25c")
var bone_ramp := _ramp("5c5048 b3a78f d9d0b8 ebe4cf faf6e8")
var water_ramp := _ramp("35506e 41709a 4f8ab5 72abd0 c4e6f2")
var cap_ramp: PackedColorArray
var lake_ramp := _ramp("1c3a68 235189 2860a0 3573b3 a5dcf2")
var shallows_ramp := _ramp("2f6fa5 4595c4 55a9d3 6cbddf d5f3fb")
var lava_ramp := _ramp("6e1c14 c93a16 ee6218 fb9222 ffe173")
var grass_ramp := _ramp("27502f 3a7439 4b8c40 68ab4c a2d468")


static func stone() -> RefCounted:
	var look := new()
	look.style = Style.BRICK
	look.ink = Color("151726")
	look.floor_ramp = _ramp("7b8499 8b94a7 959eb0 9ca5b6 a9b1c0")
	look.corridor_ramp = _ramp("574f55 6b6263 786e6b 837872 92877d")
	look.face_ramp = _ramp("23273d 363e5c 434d70 505c82 626f98")
	look.rim_ramp = _ramp("3b4465 55628b 66759f 7383ad 90a0c6")
	look.core_ramp = _ramp("1b1e30 22263b 262b42 292e47 2e344f")
	look.cap_ramp = _ramp("2c3d66 2f7fa3 3fb0c4 6fd8d8 d8fbf0")
	return look


static func earth() -> RefCounted:
	var look := new()
	look.style = Style.CAVE
	look.file_suffix = "_earth"
	look.ink = Color("1f1215")
	look.floor_ramp = _ramp("96704b b38c5d bd9766 c39e6c d2b07e")
	look.corridor_ramp = _ramp("5f4638 73563f 7d5f47 85664c 9c7e60")
	look.face_ramp = _ramp("2e1a1a 492a24 5c362a 6d4231 83543b")
	look.rim_ramp = _ramp("4d2d26 714431 875539 976341 b27d50")
	look.core_ramp = _ramp("28171a 2f1c1d 362120 3a2422 422a25")
	look.wood_ramp = _ramp("3f241e 8f4a2a b5642f c97a3a e6a458")
	look.cap_ramp = _ramp("54202a 9c2f33 cf4a3c ea7350 fdeed5")
	look.lake_ramp = _ramp("15404f 1a5a6b 1e6b7c 2a8190 a3e3dc")
	look.shallows_ramp = _ramp("2b7f88 3aa2a8 49b5b7 66c8c4 dcf8ee")
	look.grass_ramp = _ramp("3c4a22 5a702b 718736 8fa544 c9d06a")
	return look


static func moss() -> RefCounted:
	var look := new()
	look.style = Style.RUIN
	look.file_suffix = "_moss"
	look.ink = Color("111d1c")
	look.floor_ramp = _ramp("8a9473 a2a88a adb295 b4b89b c2c4a9")
	look.corridor_ramp = _ramp("575038 70664a 7f7455 8b8060 9c916f")
	look.face_ramp = _ramp("1c2b29 32443f 40554c 4c6356 607866")
	look.rim_ramp = _ramp("344841 52695b 657d6a 728a74 92a78a")
	look.core_ramp = _ramp("162522 1b2d28 1f342c 22392f 284233")
	look.cap_ramp = _ramp("4a2450 80398a ad56ab d182c6 fbe6f2")
	look.lake_ramp = _ramp("143c48 1b5660 20676f 2c7d80 a6e0cf")
	look.shallows_ramp = _ramp("2c7a78 3f9e98 4fb0a6 6cc4b5 def7e8")
	look.grass_ramp = _ramp("24492c 3b6f31 4f8a38 70ab45 aed862")
	return look


static func _ramp(codes: String) -> PackedColorArray:
	var colors := PackedColorArray()
	for code in codes.split(" "):
		colors.append(Color(code))
	return colors
