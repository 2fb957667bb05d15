extends RefCounted
## The walls and doors of the three-quarter view.
##
## A wall tile reaches [constant OVERHANG] pixels into the cell above it, so it hides the feet of
## whoever stands behind it. An edge is a side of the tile where its wall or door ends.

const Look := preload("res://look.gd")
const Masonry := preload("res://masonry.gd")
const Tone := preload("res://tone.gd")
const WallTiles := preload("res://wall_tiles.gd")

const SIZE := 16
const OVERHANG := 6
const WALL := Vector2i(SIZE, SIZE + OVERHANG)
const DOOR := Vector2i(SIZE, 3 * SIZE)
const TOP := 1
const RIGHT := 4
const BOTTOM := 16
const LEFT := 64

var _look: Look
var _tops: WallTiles


func _init(look: Look) -> void:
	_look = look
	_tops = WallTiles.new(look, 0)


## A wall's top. Below it is the wall's far side, which shows only where nothing is drawn in front.
func top(mask: int) -> Image:
	var image := _blank(WALL)
	if not mask & BOTTOM:
		image = face(~mask & (LEFT | RIGHT), 0)
		_shade(image, Rect2i(Vector2i.ZERO, WALL), 0.6)
	image.blit_rect(_tops.draw(mask), Rect2i(0, 0, SIZE, SIZE), Vector2i.ZERO)
	return image


func face(edges: int, variant: int) -> Image:
	var ramp := _look.face_ramp.duplicate()
	for tone in ramp.size():
		ramp[tone] = ramp[tone].lerp(_look.rim_ramp[tone], 0.45)
	var bricks := Masonry.bricks(SIZE, Vector2i(8, 4), 4, ramp, 3 + variant)
	var image := _blank(WALL)
	image.blit_rect(bricks, Rect2i(0, 0, SIZE, SIZE), Vector2i(0, OVERHANG))
	if variant == 2:
		image.fill_rect(Rect2i(4, OVERHANG + 4, 7, 3), ramp[Tone.JOINT])
		image.fill_rect(Rect2i(5, OVERHANG + 6, 6, 1), ramp[Tone.SHADE])
	if edges & TOP:
		image.blit_rect(bricks, Rect2i(0, SIZE - OVERHANG, SIZE, OVERHANG), Vector2i.ZERO)
		image.fill_rect(Rect2i(0, 0, SIZE, 2), _look.rim_ramp[Tone.SHINE])
		image.fill_rect(Rect2i(0, 2, SIZE, 1), _look.rim_ramp[Tone.SHADE])
		_shade(image, Rect2i(0, 3, SIZE, 3), 0.35)
	if edges & BOTTOM:
		_shade(image, Rect2i(0, WALL.y - 4, SIZE, 4), 0.3)
		image.fill_rect(Rect2i(0, WALL.y - 1, SIZE, 1), _look.ink)
	_outline(image, edges, 0 if edges & TOP else OVERHANG)
	return image


## A low wall, with its top and its face in one tile.
func thin(edges: int) -> Image:
	var image := face(edges | BOTTOM, 0)
	var ramp := _look.rim_ramp
	var top_rect := Rect2i(0, 0, SIZE, 9)
	image.fill_rect(top_rect, ramp[Tone.BASE])
	var core := top_rect.grow_individual(-3 if edges & LEFT else 0, -3, 0, -2)
	image.fill_rect(
		core.grow_side(SIDE_RIGHT, -3 if edges & RIGHT else 0), _look.core_ramp[Tone.BASE]
	)
	image.fill_rect(Rect2i(0, 0, SIZE, 1), _look.ink)
	image.fill_rect(Rect2i(0, 8, SIZE, 1), ramp[Tone.SHINE])
	_shade(image, Rect2i(0, 9, SIZE, 2), 0.4)
	_outline(image, edges, 0)
	return image


## A frame to walk under, up or down the screen.
func door(edges: int) -> Image:
	var image := _blank(DOOR)
	if edges & LEFT:
		_add_beam(image, Rect2i(-1, 14, 4, 34))
	if edges & RIGHT:
		_add_beam(image, Rect2i(SIZE - 3, 14, 4, 34))
	var left := 0 if edges & LEFT else -1
	var right := SIZE if edges & RIGHT else SIZE + 1
	_add_beam(image, Rect2i(left, 11, right - left, 7))
	return image


## A sill to step over, and the post that stands against the wall's end.
func side_door(edges: int) -> Image:
	var image := _blank(DOOR)
	var wood := _look.wood_ramp
	image.fill_rect(Rect2i(4, 32, 8, SIZE), wood[Tone.JOINT])
	image.fill_rect(Rect2i(5, 32, 6, SIZE), wood[Tone.SHADE])
	image.fill_rect(Rect2i(7, 32, 1, SIZE), wood[Tone.JOINT])
	image.fill_rect(Rect2i(8, 32, 1, SIZE), wood[Tone.BASE])
	if edges & TOP:
		_add_beam(image, Rect2i(5, 4, 6, 30))
		_add_beam(image, Rect2i(4, 1, 8, 6))
	return image


func _add_beam(image: Image, rect: Rect2i) -> void:
	var wood := _look.wood_ramp
	var inside := rect.grow(-1)
	image.fill_rect(rect, wood[Tone.JOINT])
	image.fill_rect(inside, wood[Tone.SHADE])
	image.fill_rect(inside.grow_side(SIDE_BOTTOM, -1), wood[Tone.BASE])
	var is_upright := rect.size.y > rect.size.x
	var light := Vector2i(1, inside.size.y) if is_upright else Vector2i(inside.size.x, 1)
	image.fill_rect(Rect2i(inside.position, light), wood[Tone.SHINE])


func _outline(image: Image, edges: int, from_y: int) -> void:
	if edges & LEFT:
		image.fill_rect(Rect2i(0, from_y, 1, WALL.y), _look.ink)
	if edges & RIGHT:
		image.fill_rect(Rect2i(SIZE - 1, from_y, 1, WALL.y), _look.ink)


func _shade(image: Image, rect: Rect2i, strength: float) -> void:
	var shadow := _blank(rect.size)
	shadow.fill(Color(_look.ink, strength))
	image.blend_rect(shadow, Rect2i(Vector2i.ZERO, rect.size), rect.position)


func _blank(size: Vector2i) -> Image:
	return Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
