@tool
extends Control
## Shows a tile sheet with the templates on it. Dragging moves a template, and a click puts the
## selected template there.

const SheetSlot := preload("sheet_slot.gd")

## From the top, clockwise, as the bits of a mask.
const AROUND: Array[Vector2] = [
	Vector2(0, -1),
	Vector2(1, -1),
	Vector2(1, 0),
	Vector2(1, 1),
	Vector2(0, 1),
	Vector2(-1, 1),
	Vector2(-1, 0),
	Vector2(-1, -1),
]

var slots: Array[SheetSlot] = []
## Holds the sheet and its grid.
var atlas: TileSetAtlasSource
var zoom := 1.0:
	set = set_zoom

var _dragged: SheetSlot
var _pressed_tile: Vector2i
## The tile of the dragged template that is under the mouse.
var _grip: Vector2i
var _has_moved := false


func _init() -> void:
	texture_filter = TEXTURE_FILTER_NEAREST
	mouse_default_cursor_shape = CURSOR_MOVE
	mouse_filter = MOUSE_FILTER_PASS


func _draw() -> void:
	if atlas == null:
		return
	var whole := Rect2(Vector2.ZERO, custom_minimum_size)
	draw_rect(whole, Color(0, 0, 0, 0.3))
	draw_texture_rect(atlas.texture, whole, false)
	var count := atlas.get_atlas_grid_size()
	for x: int in count.x:
		draw_rect(rect_of(Vector2i(x, 0), Vector2i(1, count.y)), Color(0, 0, 0, 0.2), false)
	for y: int in count.y:
		draw_rect(rect_of(Vector2i(0, y), Vector2i(count.x, 1)), Color(0, 0, 0, 0.2), false)
	for slot: SheetSlot in slots:
		if slot != _selected():
			_draw_template(slot)
	_draw_template(_selected())


func _gui_input(event: InputEvent) -> void:
	var mouse := event as InputEventMouse
	if mouse == null or atlas == null:
		return
	var pixel := mouse.position / zoom - Vector2(atlas.margins)
	var tile := Vector2i((pixel / Vector2(atlas.texture_region_size + atlas.separation)).floor())
	var click := event as InputEventMouseButton
	if click != null and click.button_index == MOUSE_BUTTON_LEFT:
		accept_event()
		if click.pressed:
			_press(tile)
		else:
			_release()
	elif _dragged != null and (_has_moved or tile != _pressed_tile):
		_has_moved = true
		_dragged.button.button_pressed = true
		_dragged.move(tile - _grip, atlas.get_atlas_grid_size())


func set_zoom(value: float) -> void:
	zoom = clampf(value, 0.05, 32.0)
	custom_minimum_size = atlas.texture.get_size() * zoom if atlas != null else Vector2.ZERO
	queue_redraw()


## Returns the rectangle of some tiles, in this control's coordinates.
func rect_of(first: Vector2i, count: Vector2i = Vector2i.ONE) -> Rect2:
	var step := atlas.texture_region_size + atlas.separation
	return Rect2((atlas.margins + first * step) * zoom, (count * step - atlas.separation) * zoom)


func _press(tile: Vector2i) -> void:
	_pressed_tile = tile
	_has_moved = false
	_dragged = null
	# The smallest template is taken, or one that lies inside another could not be dragged.
	for slot: SheetSlot in [_selected()] + slots:
		if slot.covers(tile) and (_dragged == null or slot.masks.size() < _dragged.masks.size()):
			_dragged = slot
	if _dragged == null:
		_dragged = _selected()
		_place_selected(tile)
	_grip = tile - _dragged.origin


func _release() -> void:
	if _dragged != null and not _has_moved and _dragged != _selected():
		_place_selected(_pressed_tile)
	_dragged = null


func _place_selected(tile: Vector2i) -> void:
	if _selected().masks.is_empty():
		_selected().template = DungeonImporter.TEMPLATE_SINGLE_TILE
	_selected().move(tile, atlas.get_atlas_grid_size())


func _selected() -> SheetSlot:
	for slot: SheetSlot in slots:
		if slot.button.button_pressed:
			return slot
	return slots[0]


func _draw_template(slot: SheetSlot) -> void:
	if slot.masks.is_empty():
		return
	if slot == _selected() and slot.masks.size() > 1:
		for place: Vector2i in slot.masks:
			var mask: int = slot.masks[place]
			_draw_mask(rect_of(slot.origin + place), mask, Color(slot.color, 0.35))
	var frame := rect_of(slot.origin, slot.size).grow(-2.0)
	draw_rect(frame, Color.BLACK, false, 4.0)
	draw_rect(frame, slot.color, false, 3.0 if slot == _selected() else 1.5)
	var font := get_theme_default_font()
	var font_size := get_theme_default_font_size()
	var at := frame.position + Vector2(4, font_size)
	var left := HORIZONTAL_ALIGNMENT_LEFT
	draw_string_outline(font, at, slot.button.text, left, -1, font_size, 6, Color.BLACK)
	draw_string(font, at, slot.button.text, left, -1, font_size, slot.color)


## Tints the middle of a tile, and each side and corner at which the terrain goes on.
func _draw_mask(tile: Rect2, mask: int, color: Color) -> void:
	var third := tile.size / 3.0
	draw_rect(Rect2(tile.position + third, third), color)
	for bit: int in AROUND.size():
		if mask & (1 << bit):
			draw_rect(Rect2(tile.position + (AROUND[bit] + Vector2.ONE) * third, third), color)
