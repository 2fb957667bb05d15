@tool
extends Control
## Shows a TileSet atlas at the inspector's width, and reports which tile is clicked.

signal tile_clicked(coords: Vector2i)

const MAX_ZOOM := 3.0
const NO_TILE := Vector2i(-1, -1)

var _atlas: TileSetAtlasSource
var _marked: Array[Vector2i] = []
var _hovered := NO_TILE


func _init() -> void:
	texture_filter = TEXTURE_FILTER_NEAREST
	mouse_filter = MOUSE_FILTER_PASS
	resized.connect(_update_height)
	mouse_exited.connect(_hover.bind(NO_TILE))


func _draw() -> void:
	if not _has_picture():
		return
	var whole := Rect2(Vector2.ZERO, _atlas.texture.get_size() * _zoom())
	draw_rect(whole, Color(0, 0, 0, 0.3))
	draw_texture_rect(_atlas.texture, whole, false)
	var accent := get_theme_color("accent_color", "Editor")
	for coords: Vector2i in _marked.filter(_atlas.has_tile):
		draw_rect(rect_of(coords), Color.BLACK, false, 4.0)
		draw_rect(rect_of(coords), accent, false, 2.0)
	if _atlas.has_tile(_hovered):
		draw_rect(rect_of(_hovered), Color.WHITE, false, 1.0)


func _gui_input(event: InputEvent) -> void:
	var mouse := event as InputEventMouse
	if mouse == null or not _has_picture():
		return
	var pixel := mouse.position / _zoom() - Vector2(_atlas.margins)
	var step := Vector2(_atlas.texture_region_size + _atlas.separation)
	_hover(_atlas.get_tile_at_coords(Vector2i((pixel / step).floor())))
	var click := event as InputEventMouseButton
	if click != null and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		accept_event()
		if _hovered != NO_TILE:
			tile_clicked.emit(_hovered)


func show_atlas(atlas: TileSetAtlasSource, marked: Array[Vector2i]) -> void:
	_atlas = atlas
	_marked = marked
	_update_height()


## Returns the rectangle of the tile at [param coords], in this control's coordinates.
func rect_of(coords: Vector2i) -> Rect2:
	var region := Rect2(_atlas.get_tile_texture_region(coords))
	return Rect2(region.position * _zoom(), region.size * _zoom())


func _has_picture() -> bool:
	return _atlas != null and _atlas.texture != null


func _zoom() -> float:
	var max_zoom := MAX_ZOOM * EditorInterface.get_editor_scale()
	return clampf(size.x / _atlas.texture.get_width(), 0.01, max_zoom)


func _update_height() -> void:
	custom_minimum_size.y = _atlas.texture.get_height() * _zoom() if _has_picture() else 0.0
	queue_redraw()


func _hover(coords: Vector2i) -> void:
	_hovered = coords
	queue_redraw()
