@tool
extends "theme_dialog.gd"
## Makes a MeshLibrary and a theme from a folder of models that the user assigns to slots.

const ModelKit := preload("model_kit.gd")
const ModelSlot := preload("model_slot.gd")

const HINT := "Drag a model onto a slot, or pick it from the slot's menu."

var slots: Dictionary[String, ModelSlot] = {}
var style := OptionButton.new()
var list := ItemList.new()
var cell_size: Array[SpinBox] = []

var _kit := ModelKit.new()
var _folder := ""
var _thumbnails: Dictionary[int, Texture2D] = {}
var _slot_grid := GridContainer.new()


func _init() -> void:
	super(false)
	title = "Theme from Models"
	browser.file_mode = EditorFileDialog.FILE_MODE_OPEN_DIR
	browser.title = "Pick a Folder of Models"
	var scale := EditorInterface.get_editor_scale()
	list.icon_mode = ItemList.ICON_MODE_TOP
	list.max_columns = 0
	list.fixed_icon_size = Vector2i(Vector2(64, 64) * scale)
	list.fixed_column_width = int(112 * scale)
	list.max_text_lines = 2
	list.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	list.size_flags_vertical = Control.SIZE_EXPAND_FILL
	list.set_drag_forwarding(_drag_model, Callable(), Callable())
	_slot_grid.columns = 2
	var scroll := ScrollContainer.new()
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.add_child(_slot_grid)
	list.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	var models_and_slots := row([list, scroll])
	models_and_slots.size_flags_vertical = Control.SIZE_EXPAND_FILL
	art_column.add_child(models_and_slots)

	for text: String in ModelKit.WALL_SLOTS:
		style.add_item(text)
	style.item_selected.connect(_show_slots.unbind(1))
	add_setting(label("Walls"), style)
	for _axis: int in 3:
		cell_size.append(number_box(0.01, 1000, 2, 0.001))
	add_setting(label("Cell size"), row(cell_size))


func _load_source(path: String) -> void:
	_folder = path
	_kit = ModelKit.new()
	_kit.read_folder(path)
	_thumbnails.clear()
	list.clear()
	var stand_in := EditorInterface.get_editor_theme().get_icon("Mesh", "EditorIcons")
	var previewer := EditorInterface.get_resource_previewer()
	for model: int in _kit.names.size():
		list.add_item(_kit.names[model], stand_in)
		list.set_item_tooltip(model, "%s\n%.2v" % [_kit.names[model], _kit.size_of(model)])
	var wall := _kit.guess("wall")
	style.select(2 if wall != ModelKit.NO_MODEL and _kit.is_block(wall) else 0)
	slots.clear()
	_show_slots()
	for mesh: Mesh in _kit.meshes:
		previewer.queue_edited_resource_preview(mesh, self, "_show_thumbnail", mesh)


func _show_thumbnail(_path: String, picture: Texture2D, _small: Texture2D, mesh: Mesh) -> void:
	var model := _kit.meshes.find(mesh)
	if model != ModelKit.NO_MODEL and picture != null:
		_thumbnails[model] = picture
		list.set_item_icon(model, picture)
		for slot: ModelSlot in slots.values():
			slot.menu.set_item_icon(model + 1, picture)


func _wall_slots() -> PackedStringArray:
	return PackedStringArray(ModelKit.WALL_SLOTS[style.get_item_text(style.selected)])


## Shows the slots of the chosen kind of walls. Slots that were shown before keep their models.
func _show_slots() -> void:
	var before := slots.duplicate()
	slots.clear()
	for child: Node in _slot_grid.get_children():
		child.queue_free()
	var floors := ModelKit.FLOOR_SLOTS
	for slot_name: String in floors.slice(0, 1) + _wall_slots() + floors.slice(1):
		var slot := ModelSlot.new(slot_name, _kit)
		if slot_name in before:
			var earlier: ModelSlot = before[slot_name]
			slot.model = earlier.model
		for model: int in _thumbnails:
			slot.menu.set_item_icon(model + 1, _thumbnails[model])
		slot.changed.connect(refresh)
		if slot_name in ["floor", _wall_slots()[0]]:
			slot.changed.connect(_measure_cell)
		slots[slot_name] = slot
		_slot_grid.add_child(label(slot_name.capitalize()))
		_slot_grid.add_child(slot)
	_measure_cell()
	refresh()


## A cell is as wide as the floor, and as high as the wall.
func _measure_cell() -> void:
	var floor_model := slots["floor"].model
	var wall := slots[_wall_slots()[0]].model
	if floor_model != ModelKit.NO_MODEL:
		cell_size[0].value = _kit.size_of(floor_model).x
		cell_size[2].value = _kit.size_of(floor_model).z
	if wall != ModelKit.NO_MODEL:
		cell_size[1].value = _kit.size_of(wall).y


func _drag_model(at: Vector2) -> Variant:
	var model := list.get_item_at_position(at, true)
	if model == ModelKit.NO_MODEL:
		return null
	list.set_drag_preview(label(_kit.names[model]))
	return {"dungeon_model": model}


func _make_theme() -> Resource:
	if _folder.is_empty():
		return null
	var error := _get_error()
	if not error.is_empty():
		report(" ".join(PackedStringArray([error]) + _kit.errors), "error_color")
		return null
	var made := DungeonTheme3D.new()
	var chosen: Dictionary[String, int] = {}
	for slot: ModelSlot in slots.values():
		if slot.model != ModelKit.NO_MODEL:
			chosen[slot.slot] = slot.model
			var brush := DungeonBrush3D.new()
			brush.items = [slot.model]
			brush.quarter_turns = slot.quarter_turns
			made.set(slot.slot + "_brush", brush)
	made.mesh_library = _kit.make_library(chosen, chosen[_wall_slots()[0]])
	made.cell_size = Vector3(cell_size[0].value, cell_size[1].value, cell_size[2].value)
	if "edge_wall" in slots:
		made.wall_placement = DungeonTheme3D.WALLS_ON_EDGES
	if "wall" in chosen and "door" in chosen:
		# A thin door has no floor of its own.
		made.floor_under_walls = not _kit.is_block(chosen["door"])

	var warnings := _kit.warnings + _kit.errors
	var wall_width := _kit.width_of(chosen[_wall_slots()[0]])
	if absf(wall_width / cell_size[0].value - 1.0) > 0.2:
		var text := "The wall is %.2f wide, but a cell %.2f. Pick a floor and a wall of one width."
		warnings.insert(0, text % [wall_width, cell_size[0].value])
	if warnings.is_empty():
		report(HINT)
	else:
		report("\n".join(warnings), "warning_color")
	return made


func _get_error() -> String:
	if _kit.names.is_empty():
		return "%s has no models. Pick the folder that holds the glTF files." % _folder
	for required: String in ["floor", _wall_slots()[0], "wall_corner"]:
		if required in slots and slots[required].model == ModelKit.NO_MODEL:
			return "%s needs a model. %s" % [required.capitalize(), HINT]
	return ""
