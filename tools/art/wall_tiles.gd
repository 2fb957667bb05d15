extends RefCounted
## The 47 wall tiles: a dark top with a rim of stones, and a face where the wall ends to the south.
##
## A mask has one bit for each neighbour that is a wall, in the order of [constant STEPS].

const Grain := preload("res://grain.gd")
const Look := preload("res://look.gd")
const Masonry := preload("res://masonry.gd")
const Tone := preload("res://tone.gd")

const SIZE := 16
const FACE_HEIGHT := 7
const RIM_WIDTH := 4
const STEPS: Array[Vector2i] = [
	Vector2i(0, -1),
	Vector2i(1, -1),
	Vector2i(1, 0),
	Vector2i(1, 1),
	Vector2i(0, 1),
	Vector2i(-1, 1),
	Vector2i(-1, 0),
	Vector2i(-1, -1),
]
const GAP := -1
## The masks as they lie in the atlas, where they join up into four small shapes.
const SHEET := [
	[16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112],
	[17, 21, 85, 81, 29, 127, 253, 113, 31, 119, GAP, 245],
	[1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241],
	[0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193],
]

var _look: Look
var _face_height: int
var _face: Image
var _rim: Image
var _core: Image


func _init(look: Look, face_height := FACE_HEIGHT) -> void:
	_look = look
	_face_height = face_height
	if look.style == Look.Style.CAVE:
		_face = Masonry.cobbles(SIZE, Vector2i(3, 4), look.face_ramp, 3)
		_rim = Masonry.cobbles(SIZE, Vector2i(3, 4), look.rim_ramp, 8)
		_core = Masonry.cobbles(SIZE, Vector2i(2, 2), look.core_ramp, 4)
	else:
		_face = Masonry.bricks(SIZE, Vector2i(8, 3), 4, look.face_ramp, 3)
		_core = Masonry.bricks(SIZE, Vector2i(8, 8), 4, look.core_ramp, 4)


func draw(mask: int) -> Image:
	var image := Masonry.blank(SIZE)
	for at in Grain.pixels(SIZE):
		image.set_pixelv(at, _top_color(mask, at) if _is_top(mask, at) else _face_color(mask, at))
	if _look.style == Look.Style.RUIN:
		Masonry.overgrow(image, _look.moss_ramp, 11, _lushness.bind(mask))
	return image


func _top_color(mask: int, at: Vector2i) -> Color:
	var depth := _depth(mask, at)
	var over_face := not _is_top(mask, at + Vector2i.DOWN)
	if depth <= 1.0:
		return _look.rim_ramp[Tone.SHINE] if over_face and _face_height > 0 else _look.ink
	if _look.style == Look.Style.CAVE:
		return _rock_color(at, depth)
	if depth > RIM_WIDTH + 1:
		return _core.get_pixelv(at)
	if depth > RIM_WIDTH:
		return _look.core_ramp[Tone.JOINT]
	var runs_across := not (
		_is_top(mask, at + Vector2i.UP * RIM_WIDTH)
		and _is_top(mask, at + Vector2i.DOWN * RIM_WIDTH)
	)
	var along := (at.x if runs_across else at.y) + 2
	var tone := Tone.LIGHT if along % SIZE < 8 else Tone.BASE
	if along % 8 == 7:
		tone = Tone.JOINT
	elif depth == RIM_WIDTH:
		tone = Tone.SHADE
	return _look.rim_ramp[tone]


# Rock has a ragged edge, and darkens in steps as it leaves the open.
func _rock_color(at: Vector2i, depth: float) -> Color:
	var rough := depth + 2.0 * Grain.smooth(at, 4, SIZE, 2) - 1.0
	if rough < 1.7:
		return _look.face_ramp[Tone.JOINT]
	var darkness := snappedf(clampf((rough - 4.0) / 3.0, 0.0, 1.0), 0.5)
	return _rim.get_pixelv(at).lerp(_core.get_pixelv(at), darkness)


func _face_color(mask: int, at: Vector2i) -> Color:
	for step: Vector2i in [Vector2i.LEFT, Vector2i.RIGHT, Vector2i.DOWN]:
		if not _is_wall(mask, at + step):
			return _look.ink
	return _face.get_pixelv(at)


func _lushness(at: Vector2i, mask: int) -> float:
	if not _is_top(mask, at):
		var inside := at.x > 0 and at.x < SIZE - 1
		return 0.5 - 0.09 * (at.y - SIZE + FACE_HEIGHT) if inside else 0.0
	var depth := _depth(mask, at)
	return 0.33 if depth > 1.0 and depth <= RIM_WIDTH + 1 else 0.0


# The distance to the nearest pixel that is not wall top, as far as the rim can tell.
func _depth(mask: int, at: Vector2i) -> float:
	var reach := 8
	var depth := INF
	for offset in Grain.pixels(2 * reach + 1):
		var step := (offset - Vector2i(reach, reach)).abs()
		var distance := step.length() if _look.style == Look.Style.CAVE else maxf(step.x, step.y)
		if distance < depth and not _is_top(mask, at + offset - Vector2i(reach, reach)):
			depth = distance
	return depth


func _is_top(mask: int, at: Vector2i) -> bool:
	return _is_wall(mask, at) and _is_wall(mask, at + Vector2i(0, _face_height))


func _is_wall(mask: int, at: Vector2i) -> bool:
	var cell := Vector2i((Vector2(at) / SIZE).floor())
	return cell == Vector2i.ZERO or mask & (1 << STEPS.find(cell)) != 0
