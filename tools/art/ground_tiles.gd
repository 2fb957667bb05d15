extends RefCounted
## The tiles that are walked on: floor, corridor and door.

const Grain := preload("res://grain.gd")
const Look := preload("res://look.gd")
const Masonry := preload("res://masonry.gd")
const Tone := preload("res://tone.gd")

const SIZE := 16
## How often each variant is chosen. The first four are plain, and the rest are worn.
const PROBABILITIES: Array[float] = [1.0, 1.0, 1.0, 1.0, 0.1, 0.1, 0.2, 0.2]
## The variants that are cracked, and the points that each crack runs through.
const CRACKS := {
	4: [Vector2(3, 2), Vector2(6, 5), Vector2(6, 8), Vector2(10, 10), Vector2(11, 13)],
	5: [Vector2(13, 4), Vector2(10, 5), Vector2(8, 9), Vector2(5, 9), Vector2(3, 12)],
}
const FIRST_PATCHED := 6


static func floor_tile(look: Look, variant: int) -> Image:
	var ramp := look.floor_ramp
	var image: Image
	if look.style == Look.Style.CAVE:
		image = Masonry.soil(SIZE, ramp, variant)
	elif variant >= FIRST_PATCHED or (look.style == Look.Style.RUIN and variant == 3):
		image = _flagstones(Vector2i(8, 8), ramp, variant)
	else:
		image = _flagstones(Vector2i(SIZE, SIZE), ramp, variant)
	_wear(image, look, ramp, variant)
	return image


static func corridor_tile(look: Look, variant: int) -> Image:
	var ramp := look.corridor_ramp
	var image: Image
	match look.style:
		Look.Style.BRICK:
			image = Masonry.bricks(SIZE, Vector2i(8, 4), 4, ramp, variant)
		Look.Style.CAVE:
			image = Masonry.soil(SIZE, ramp, 20 + variant)
			_strew_pebbles(image, ramp, 4, 30 + variant)
		Look.Style.RUIN:
			image = Masonry.cobbles(SIZE, Vector2i(2, 2), ramp, 5)
			Masonry.overgrow(image, look.moss_ramp, variant, _patch.bind(0.3))
	_wear(image, look, ramp, variant)
	return image


## A pale sill with a post in each corner, so that it is open on all four sides.
static func door_tile(look: Look) -> Image:
	var wood := look.wood_ramp
	var sill := PackedColorArray()
	for tone in wood.size():
		sill.append(look.bone_ramp[tone].lerp(wood[Tone.LIGHT], 0.5))
	var image := Masonry.blank(SIZE)
	image.fill(sill[Tone.SHADE])
	image.fill_rect(Rect2i(1, 1, 14, 14), sill[Tone.BASE])
	for at in Grain.pixels(SIZE):
		var from_center := (Vector2(at) - Vector2(7.5, 7.5)).abs()
		if from_center.x + from_center.y in [1.0, 4.0]:
			image.set_pixelv(at, sill[Tone.SHADE])
	for corner in Grain.pixels(2):
		var post := corner * 12
		image.fill_rect(Rect2i(post, Vector2i(4, 4)), wood[Tone.JOINT])
		image.fill_rect(Rect2i(post + corner, Vector2i(3, 3)), wood[Tone.BASE])
		image.fill_rect(Rect2i(post + corner, Vector2i(3, 1)), wood[Tone.SHINE])
	return image


# A stone as large as its tile has no neighbour to make a joint with, so cut from a larger picture.
static func _flagstones(stone: Vector2i, ramp: PackedColorArray, salt: int) -> Image:
	return Masonry.bricks(2 * SIZE, stone, 0, ramp, salt).get_region(Rect2i(0, 0, SIZE, SIZE))


static func _wear(image: Image, look: Look, ramp: PackedColorArray, variant: int) -> void:
	if variant in CRACKS:
		_crack(image, ramp, CRACKS[variant])
	elif variant >= FIRST_PATCHED and look.style == Look.Style.CAVE:
		_strew_pebbles(image, ramp, 3, variant)
	elif variant >= FIRST_PATCHED and look.style == Look.Style.RUIN:
		Masonry.overgrow(image, look.moss_ramp, variant, _patch.bind(0.66))


static func _crack(image: Image, ramp: PackedColorArray, points: Array) -> void:
	var line: Array[Vector2i] = []
	for index in points.size() - 1:
		line.append_array(Geometry2D.bresenham_line(points[index], points[index + 1]))
	for at in line:
		image.set_pixelv(at + Vector2i.DOWN, ramp[Tone.SHINE])
	for at in line:
		image.set_pixelv(at, ramp[Tone.JOINT])


static func _strew_pebbles(image: Image, ramp: PackedColorArray, count: int, salt: int) -> void:
	for index in count:
		var spot := Vector2(
			Grain.white(Vector2i(index, 0), salt), Grain.white(Vector2i(index, 1), salt)
		)
		var at := Vector2i(spot * 13.0)
		var width := 2 + index % 2
		image.fill_rect(Rect2i(at.x, at.y, width, 2), ramp[Tone.SHINE])
		image.fill_rect(Rect2i(at.x, at.y + 2, width, 1), ramp[Tone.JOINT])


# Fades out towards the tile's edges, where the next tile could not continue it.
static func _patch(at: Vector2i, lushness: float) -> float:
	return lushness * (1.0 - Vector2(at).distance_squared_to(Vector2(7.5, 7.5)) / 72.0)
