@tool
extends "theme_dialog.gd"
## Makes a TileSet and a theme from templates that the user lays over a tile sheet.

const SheetSlot := preload("sheet_slot.gd")
const SheetView := preload("sheet_view.gd")

const HINT := (
	"Set the tile size. Pick a template for Floor and for Wall, and drag each over its tiles. "
	+ "A click on the sheet puts the selected template there."
)
const ZOOM_STEP := 1.5

var slots: Dictionary[String, SheetSlot] = {}
var view := SheetView.new()
var tile_size: Array[SpinBox] = [number_box(1, 4096, 16), number_box(1, 4096, 16)]
var margin := number_box(0, 4096, 0)
var separation := number_box(0, 4096, 0)
var face_height := number_box(0, 3, 0)

var _is_pixel_art := CheckBox.new()
var _has_floor_under_walls := CheckBox.new()
var _scroll := ScrollContainer.new()
var _sheet: Texture2D


func _init() -> void:
	super(true)
	title = "Theme from Tile Sheet"
	browser.file_mode = EditorFileDialog.FILE_MODE_OPEN_FILE
	browser.title = "Pick a Tile Sheet"
	browser.add_filter("*.png, *.webp, *.jpg, *.jpeg, *.bmp, *.tga, *.svg", "Images")
	_scroll.size_flags_vertical = Control.SIZE_EXPAND_FILL
	_scroll.add_child(view)
	art_column.add_child(_scroll)
	art_column.add_child(row([_zoom_button("ZoomLess", -1), _zoom_button("ZoomMore", 1)]))

	# Most tiles are square.
	tile_size[0].value_changed.connect(tile_size[1].set_value)
	add_setting(label("Tile size"), row(tile_size))
	add_setting(label("Margin, separation"), row([margin, separation]))
	_add_slots()
	face_height.tooltip_text = "For three-quarter view: how many cells high a Wall Face is."
	add_setting(label("Wall face height"), face_height)
	_is_pixel_art.text = "Pixel art"
	_is_pixel_art.tooltip_text = "Keeps the pixels sharp when the view is zoomed."
	_is_pixel_art.button_pressed = true
	_has_floor_under_walls.text = "Floor under walls"
	_has_floor_under_walls.tooltip_text = "For wall or door tiles that do not fill their cell."
	for box: CheckBox in [_is_pixel_art, _has_floor_under_walls]:
		box.toggled.connect(refresh.unbind(1))
	add_setting(_is_pixel_art, _has_floor_under_walls)


func _add_slots() -> void:
	var group := ButtonGroup.new()
	group.pressed.connect(view.queue_redraw.unbind(1))
	var templates := SheetSlot.CHOICES.keys().slice(2)
	var optional := [SheetSlot.NONE] + templates
	for slot: SheetSlot in [
		SheetSlot.new("floor", Color.GOLD, templates, group),
		SheetSlot.new("wall", Color.DEEP_SKY_BLUE, templates, group),
		SheetSlot.new("corridor", Color.ORANGE, optional, group),
		SheetSlot.new("door", Color.HOT_PINK, optional.slice(0, 2), group),
		SheetSlot.new("side_door", Color.SALMON, optional.slice(0, 2), group),
		SheetSlot.new("wall_face", Color.AQUAMARINE, optional, group),
		SheetSlot.new("solid", Color.MEDIUM_PURPLE, [SheetSlot.SAME_AS_WALL] + optional, group),
	]:
		slot.changed.connect(refresh)
		slots[slot.name] = slot
		view.slots.append(slot)
		add_setting(slot.button, slot.menu)
	slots["floor"].button.button_pressed = true
	slots["wall"].origin = Vector2i(1, 0)


func _zoom_button(icon: String, steps: int) -> Button:
	var button := Button.new()
	button.icon = EditorInterface.get_editor_theme().get_icon(icon, "EditorIcons")
	button.tooltip_text = "Zoom in" if steps > 0 else "Zoom out"
	button.pressed.connect(func() -> void: view.zoom *= pow(ZOOM_STEP, steps))
	return button


func _load_source(path: String) -> void:
	_sheet = load(path) as Texture2D if ResourceLoader.exists(path, "Texture2D") else null
	view.atlas = null
	if _sheet == null:
		report("%s is not imported as a Texture2D. Pick another image." % path, "error_color")
		return
	var fitting := _scroll.size / _sheet.get_size()
	# Short of the full size, which could bring up a scroll bar.
	view.zoom = 0.98 * minf(fitting.x, fitting.y)


func _make_theme() -> Resource:
	if _sheet == null:
		view.set_zoom(1.0)
		return null
	var made := DungeonTheme2D.new()
	made.tile_set = _make_tile_set()
	made.floor_under_walls = _has_floor_under_walls.button_pressed
	made.wall_face_height = int(face_height.value)
	view.atlas = made.tile_set.get_source(0)
	view.set_zoom(view.zoom)
	for slot: SheetSlot in slots.values():
		if slot.masks.is_empty():
			continue
		slot.move(slot.origin, view.atlas.get_atlas_grid_size())
		var terrain: Variant = DungeonImporter._try_terrain(
			made.tile_set, view.atlas.texture, slot.template, slot.origin, slot.name
		)
		if terrain is String:
			report("%s: %s" % [slot.button.text, terrain], "error_color")
			return null
		var brush := DungeonBrush2D.new()
		brush.terrain = terrain
		made.set(slot.name + "_brush", brush)
		if slot.name.ends_with("door"):
			_list_door_tile(brush, slot.origin)
	if slots["solid"].template == SheetSlot.SAME_AS_WALL:
		made.solid_brush = made.wall_brush.duplicate()
	made.solid_past_edges = made.solid_brush != null
	report(HINT)
	return made


func _make_tile_set() -> TileSet:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = _sheet
	if _is_pixel_art.button_pressed:
		var sharp := CanvasTexture.new()
		sharp.diffuse_texture = _sheet
		sharp.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
		atlas.texture = sharp
	atlas.texture_region_size = Vector2i(int(tile_size[0].value), int(tile_size[1].value))
	atlas.margins = Vector2i.ONE * int(margin.value)
	atlas.separation = Vector2i.ONE * int(separation.value)
	var tile_set := TileSet.new()
	tile_set.tile_size = atlas.texture_region_size
	tile_set.add_source(atlas, 0)
	return tile_set


## The floor's terrain goes on through a listed door tile, but would draw an edge beside a terrain.
func _list_door_tile(brush: DungeonBrush2D, coords: Vector2i) -> void:
	for alternative: int in view.atlas.get_alternative_tiles_count(coords):
		if view.atlas.get_tile_data(coords, alternative).terrain == brush.terrain:
			brush.add_tile(0, coords).alternative_tile = alternative
	brush.terrain = -1
