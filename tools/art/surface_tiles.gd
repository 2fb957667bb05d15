extends RefCounted
## The pictures of water, lava, pits, grass and bridges. They lie over a floor tile, which shows
## beyond their shores.

const Grain := preload("res://grain.gd")
const Look := preload("res://look.gd")
const Masonry := preload("res://masonry.gd")
const Shore := preload("res://shore.gd")
const Tone := preload("res://tone.gd")

const SIZE := 16
const SHALLOWS_ALPHA := 0.72
const PIT_FACE := 10
## For surfaces that are tinted with the user's colour.
const GREYS: PackedColorArray = [
	Color("777777"), Color("b4b4b4"), Color("cfcfcf"), Color("e2e2e2"), Color.WHITE
]

var _look: Look
var _cliff: Image


func _init(look: Look) -> void:
	_look = look
	if look.style == Look.Style.CAVE:
		_cliff = Masonry.cobbles(SIZE, Vector2i(3, 4), look.rim_ramp, 3)
	else:
		_cliff = Masonry.bricks(SIZE, Vector2i(8, 3), 4, look.rim_ramp, 3)


## Calm water with a few glints. It tiles without a seam.
static func ripples(size: int, ramp: PackedColorArray, glints: int, salt: int) -> Image:
	var image := Masonry.blank(size)
	for at in Grain.pixels(size):
		var swell := Grain.smooth(at * Vector2i(1, 4), 8, size, salt)
		image.set_pixelv(at, ramp[Tone.BASE].lerp(ramp[Tone.LIGHT], 0.45 if swell > 0.66 else 0.0))
	for index in glints:
		var at := _spot(index, salt, size)
		var color := ramp[Tone.LIGHT].lerp(ramp[Tone.SHINE], 0.5 if index % 2 == 0 else 0.15)
		image.fill_rect(Rect2i(at, Vector2i(3, 1)), color)
		image.fill_rect(Rect2i(at + Vector2i(3, 1), Vector2i(2, 1)), ramp[Tone.LIGHT])
	return image


## Plates of glowing rock between brighter veins. It tiles without a seam.
static func melt(size: int, plates: int, ramp: PackedColorArray, bubbles: int) -> Image:
	var hot := ramp[Tone.BASE]
	var dull := hot.lerp(ramp[Tone.SHADE], 0.75)
	var tones := PackedColorArray([ramp[Tone.LIGHT], dull, dull.lerp(hot, 0.4), hot, hot])
	var image := Masonry.cobbles(size, Vector2i(plates, plates), tones, 6)
	for index in bubbles:
		var at := _spot(index, bubbles, size)
		image.fill_rect(Rect2i(at + Vector2i.DOWN, Vector2i(4, 1)), ramp[Tone.LIGHT])
		image.fill_rect(Rect2i(at + Vector2i.RIGHT, Vector2i(2, 2)), ramp[Tone.SHINE])
	return image


## Turf with tufts. It tiles without a seam.
static func turf(size: int, ramp: PackedColorArray, salt: int) -> Image:
	var image := Masonry.blank(size)
	for at in Grain.pixels(size):
		var is_dark := Grain.smooth(at, 4, size, salt) < 0.35
		image.set_pixelv(at, ramp[Tone.BASE].lerp(ramp[Tone.SHADE], 0.6 if is_dark else 0.0))
	return image


func water(mask: int, variant: int) -> Image:
	return _pool(mask, ripples(SIZE, _look.lake_ramp, variant, variant), _look.lake_ramp)


func liquid(mask: int, variant: int) -> Image:
	return _pool(mask, ripples(SIZE, GREYS, variant, variant), GREYS)


## Deep water whose shore is shallows, where [method water] has land.
func deep_water(mask: int, variant: int) -> Image:
	var ramp := _look.lake_ramp
	var image := ripples(SIZE, ramp, variant, variant)
	var shore := Shore.new(mask, 13.0, 1.6)
	var shallow := Color(_look.shallows_ramp[Tone.BASE], SHALLOWS_ALPHA)
	for at in Grain.pixels(SIZE):
		var depth := shore.depth(at)
		if depth < 2.5:
			image.set_pixelv(at, shallow if depth < 0.0 else shallow.lerp(ramp[Tone.BASE], 0.55))
	return image


func shallows(mask: int, variant: int) -> Image:
	var ramp := _look.shallows_ramp
	var image := ripples(SIZE, ramp, variant, variant + 7)
	var shore := Shore.new(mask, 13.0, 1.6)
	for at in Grain.pixels(SIZE):
		var depth := shore.depth(at)
		var color := Color(image.get_pixelv(at), SHALLOWS_ALPHA)
		if depth < 1.0:
			color = Color(ramp[Tone.SHINE], 0.75) if depth >= 0.0 else _damp(depth)
		image.set_pixelv(at, color)
	return image


func lava(mask: int, variant: int) -> Image:
	var ramp := _look.lava_ramp
	var image := melt(SIZE, 2, ramp, maxi(variant - 1, 0))
	var shore := Shore.new(mask, 13.0, 1.8)
	var crust := _look.ink.lerp(ramp[Tone.JOINT], 0.3)
	for at in Grain.pixels(SIZE):
		var depth := shore.depth(at)
		if depth < 0.0:
			image.set_pixelv(at, Color(ramp[Tone.BASE], 0.35 if depth > -1.5 else 0.0))
		elif depth < 1.2:
			image.set_pixelv(at, crust)
		elif depth < 2.2 or shore.below_bank(at, 3) > 0:
			image.set_pixelv(at, ramp[Tone.JOINT])
		elif depth < 3.6:
			image.set_pixelv(at, ramp[Tone.SHADE])
	return image


func pit(mask: int, _variant: int) -> Image:
	var image := Masonry.blank(SIZE)
	var shore := Shore.new(mask, 7.0, 1.6 if _look.style == Look.Style.CAVE else 1.0)
	var dark := _look.ink.darkened(0.6)
	for at in Grain.pixels(SIZE):
		var depth := shore.depth(at)
		var drop := shore.below_bank(at, PIT_FACE)
		var color := dark
		if depth < 0.0:
			color = Color(1, 1, 1, 0.25 if depth > -1.0 else 0.0)
		elif depth < 1.0:
			color = _look.ink
		elif drop > 0:
			color = _cliff.get_pixelv(at).lerp(dark, snappedf(float(drop) / PIT_FACE, 0.2) * 0.9)
		elif depth < 2.2:
			color = _look.face_ramp[Tone.JOINT]
		image.set_pixelv(at, color)
	return image


func grass(mask: int, variant: int) -> Image:
	var ramp := _look.grass_ramp
	var shore := Shore.new(mask, 13.0, 2.2)
	var image := _patch(shore, turf(SIZE, ramp, variant), ramp)
	for place in Grain.pixels(3):
		var jitter := Vector2(Grain.white(place, variant), Grain.white(place, variant + 20))
		var root := place * Vector2i(5, 4) + Vector2i(1, 4) + Vector2i(jitter * 3.5)
		if shore.depth(root) > 0.0 and Grain.white(place, variant + 40) < 0.62:
			_draw_tuft(image, root, ramp)
	return image


func patch(mask: int, variant: int) -> Image:
	return _patch(Shore.new(mask, 13.0, 1.6), Masonry.soil(SIZE, GREYS, variant), GREYS)


## Planks that are crossed from top to bottom, or else from left to right. The first rail is on
## the left or at the top.
func bridge(is_sideways: bool, has_first_rail: bool, has_second_rail: bool) -> Image:
	var wood := _look.wood_ramp
	var image := Masonry.blank(SIZE)
	for at in Grain.pixels(SIZE):
		var plank := Vector2i(0, at.y >> 2)
		var color := wood[Tone.BASE].lerp(wood[Tone.LIGHT], Grain.white(plank, 3))
		if at.y % 4 == 3:
			color = wood[Tone.SHADE].lerp(wood[Tone.JOINT], 0.4)
		elif at.y % 4 == 0:
			color = color.lerp(wood[Tone.SHINE], 0.5)
		var to_rail := mini(
			at.x if has_first_rail else SIZE, SIZE - 1 - at.x if has_second_rail else SIZE
		)
		if to_rail < 3:
			var is_post := at.y in [6, 7, 8]
			color = (
				wood[Tone.SHINE if is_post else Tone.SHADE] if to_rail == 1 else wood[Tone.JOINT]
			)
		image.set_pixelv(Vector2i(at.y, at.x) if is_sideways else at, color)
	return image


func _pool(mask: int, image: Image, ramp: PackedColorArray) -> Image:
	var shore := Shore.new(mask, 13.0, 1.4)
	for at in Grain.pixels(SIZE):
		var depth := shore.depth(at)
		var drop := shore.below_bank(at, 4)
		if depth < 0.0:
			image.set_pixelv(at, _damp(depth))
		elif depth < 1.0 or drop in [1, 2]:
			image.set_pixelv(at, ramp[Tone.JOINT].darkened(0.3))
		elif drop > 0:
			image.set_pixelv(at, ramp[Tone.SHADE])
		elif depth < 2.0:
			image.set_pixelv(at, ramp[Tone.LIGHT].lerp(ramp[Tone.SHINE], 0.45))
		elif depth < 3.5:
			image.set_pixelv(at, ramp[Tone.LIGHT])
	return image


static func _patch(shore: Shore, image: Image, ramp: PackedColorArray) -> Image:
	for at in Grain.pixels(SIZE):
		var depth := shore.depth(at) - Grain.white(at, 3)
		if depth < 0.0:
			image.set_pixelv(at, Color.TRANSPARENT)
		elif depth < 1.0:
			image.set_pixelv(at, ramp[Tone.SHADE])
	return image


static func _draw_tuft(image: Image, root: Vector2i, ramp: PackedColorArray) -> void:
	image.fill_rect(Rect2i(root + Vector2i.LEFT, Vector2i(3, 1)), ramp[Tone.JOINT])
	for blade: Vector2i in [Vector2i(-1, 2), Vector2i(1, 3)]:
		var tip := root + Vector2i(blade.x, -blade.y)
		image.fill_rect(Rect2i(tip, Vector2i(1, blade.y)), ramp[Tone.LIGHT])
		image.fill_rect(Rect2i(tip, Vector2i.ONE), ramp[Tone.SHINE])


# A place for a detail that must not touch the picture's edge.
static func _spot(index: int, salt: int, size: int) -> Vector2i:
	var spot := Vector2(
		Grain.white(Vector2i(index, 0), salt), Grain.white(Vector2i(index, 1), salt)
	)
	return Vector2i(spot * (size - 6)) + Vector2i.ONE


# The land is darker right at the water's edge.
static func _damp(depth: float) -> Color:
	return Color(0.05, 0.1, 0.2, 0.2 if depth > -1.2 else 0.0)
