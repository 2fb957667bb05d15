extends RefCounted
## Draws the tiles of a template: light terrain with a rim, on dark ground.

const TILE := 16
const GROUND := Color("2b2b3a")
const RIM := Color("e0c48a")
const TERRAIN := Color("7a7f96")
## From the top, clockwise, as the bits of a mask.
const AROUND: Array[Vector2i] = [
	Vector2i(0, -1),
	Vector2i(1, -1),
	Vector2i(1, 0),
	Vector2i(1, 1),
	Vector2i(0, 1),
	Vector2i(-1, 1),
	Vector2i(-1, 0),
	Vector2i(-1, -1),
]


## Places that hold no tile are transparent.
static func draw(template: int) -> Image:
	var masks := DungeonImporter._get_masks(template)
	var size := Vector2i.ZERO
	for place: Vector2i in masks:
		size = size.max((place + Vector2i.ONE) * TILE)
	var image := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	var inset := 2
	for place: Vector2i in masks:
		var mask: int = masks[place]
		if template == DungeonImporter.TEMPLATE_CORNERS_16:
			# A side has the terrain if one of its corners has.
			mask |= mask << 1 | mask >> 1 | mask >> 7
			inset = 8
		for y: int in TILE:
			for x: int in TILE:
				var depth := _depth(mask, Vector2i(x, y)) - inset
				var color := GROUND if depth < 0 else RIM if depth < 2 else TERRAIN
				image.set_pixelv(place * TILE + Vector2i(x, y), color)
	return image


## How far a pixel is from the nearest neighbour that lacks the terrain.
static func _depth(mask: int, pixel: Vector2i) -> int:
	var depth := TILE
	for bit: int in AROUND.size():
		if not mask & (1 << bit):
			var x: int = [pixel.x, 0, TILE - 1 - pixel.x][AROUND[bit].x + 1]
			var y: int = [pixel.y, 0, TILE - 1 - pixel.y][AROUND[bit].y + 1]
			depth = mini(depth, maxi(x, y))
	return depth
