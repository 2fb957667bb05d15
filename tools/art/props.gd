extends RefCounted
## The meshes that stand on a floor.

const Look := preload("res://look.gd")
const Sculptor := preload("res://sculptor.gd")
const Tone := preload("res://tone.gd")

const GROUND := -1.0

# Profiles for Sculptor.add_turned.
const ROCK: Array[Vector2] = [Vector2(0.85, 0), Vector2(1, 0.4), Vector2(0.6, 0.9), Vector2(0, 1)]
const STALK: Array[Vector2] = [Vector2(0.17, 0), Vector2(0.11, 0.65)]
const CAP: Array[Vector2] = [
	Vector2(0, 0.64), Vector2(0.5, 0.6), Vector2(0.34, 0.88), Vector2(0, 1)
]
const BONE: Array[Vector2] = [
	Vector2(0, -0.5),
	Vector2(0.11, -0.43),
	Vector2(0.045, -0.3),
	Vector2(0.045, 0.3),
	Vector2(0.11, 0.43),
	Vector2(0, 0.5),
]
const SKULL: Array[Vector2] = [
	Vector2(0.13, 0.02),
	Vector2(0.2, 0.12),
	Vector2(0.2, 0.26),
	Vector2(0.13, 0.35),
	Vector2(0, 0.37)
]
const JAW: Array[Vector2] = [Vector2(0.13, 0), Vector2(0.13, 0.1), Vector2(0, 0.12)]
const SOCKET: Array[Vector2] = [Vector2(0.05, 0), Vector2(0, 0.01)]
const PLINTH: Array[Vector2] = [
	Vector2(0, 0), Vector2(0.75, 0), Vector2(0.75, 0.18), Vector2(0.55, 0.28), Vector2(0, 0.28)
]
const SHAFT: Array[Vector2] = [Vector2(0.4, 0.28), Vector2(0.36, 1.72)]
const DRIPSTONE: Array[Vector2] = [
	Vector2(0.65, 0),
	Vector2(0.4, 0.4),
	Vector2(0.26, 1.1),
	Vector2(0.38, 1.65),
	Vector2(0.6, 2),
	Vector2(0, 2),
]

var _look: Look
var _paint: Material


func _init(look: Look, paint: Material) -> void:
	_look = look
	_paint = paint


func rubble() -> ArrayMesh:
	var sculptor := Sculptor.new()
	# Each is (x, radius, z).
	var rocks: Array[Vector3] = [
		Vector3(-0.25, 0.36, -0.2),
		Vector3(0.28, 0.23, 0.05),
		Vector3(-0.15, 0.16, 0.42),
		Vector3(0.5, 0.12, -0.45),
		Vector3(0.55, 0.1, 0.55),
	]
	for index in rocks.size():
		var place := _standing(rocks[index], index).scaled_local(Vector3(1.2, 1, 0.9))
		sculptor.add_turned(ROCK, 5, place, _paint, _look.rim_ramp[Tone.SHADE + index % 3])
	return sculptor.finish()


func mushrooms() -> ArrayMesh:
	var sculptor := Sculptor.new()
	# Each is (x, height, z).
	var clump: Array[Vector3] = [
		Vector3(-0.2, 0.7, -0.15), Vector3(0.35, 0.45, 0.1), Vector3(-0.1, 0.3, 0.45)
	]
	for index in clump.size():
		var place := _standing(clump[index], index)
		sculptor.add_turned(STALK, 4, place, _paint, _look.bone_ramp[Tone.BASE])
		sculptor.add_turned(CAP, 6, place, _paint, _look.cap_ramp[Tone.BASE + index % 2])
	return sculptor.finish()


func bones() -> ArrayMesh:
	var sculptor := Sculptor.new()
	var ivory := _look.bone_ramp[Tone.BASE]
	var head := _standing(Vector3(-0.3, 1, -0.25), 0.4)
	sculptor.add_turned(SKULL, 6, head, _paint, ivory)
	sculptor.add_turned(JAW, 4, head.translated_local(Vector3(0, 0, 0.11)), _paint, ivory)
	for x: float in [-0.075, 0.075]:
		var eye := head.translated_local(Vector3(x, 0.19, 0.2 - absf(x) * 0.5))
		eye = eye.rotated_local(Vector3.UP, signf(x) * PI / 6).rotated_local(Vector3.RIGHT, PI / 2)
		sculptor.add_turned(
			SOCKET, 5, eye.translated_local(Vector3(0, 0.008, 0)), _paint, _look.ink
		)
	for turn: float in [0.7, 2.1]:
		var place := _standing(Vector3(0.25, 0.85, 0.3), turn).translated(Vector3(0, 0.065, 0))
		sculptor.add_turned(BONE, 4, place.rotated_local(Vector3.RIGHT, PI / 2), _paint, ivory)
	return sculptor.finish()


## As tall as a cell, so that pillars stack and carry a ceiling.
func pillar(stone: Material) -> ArrayMesh:
	var sculptor := Sculptor.new()
	var foot := _standing(Vector3.UP, 0)
	if _look.style == Look.Style.CAVE:
		sculptor.add_turned(DRIPSTONE, 7, foot, stone, Color.WHITE)
		return sculptor.finish()
	var head := Transform3D(Basis(Vector3.RIGHT, PI), Vector3(0, -GROUND, 0))
	sculptor.add_turned(SHAFT, 8, foot, stone, Color.WHITE)
	for end: Transform3D in [foot, head]:
		sculptor.add_turned(PLINTH, 4, end, _paint, _look.rim_ramp[Tone.BASE])
	return sculptor.finish()


# The spot is (x, scale, z).
static func _standing(spot: Vector3, turn: float) -> Transform3D:
	return Transform3D(Basis(Vector3.UP, turn) * spot.y, Vector3(spot.x, GROUND, spot.z))
