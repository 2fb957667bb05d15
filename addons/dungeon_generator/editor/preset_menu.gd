@tool
extends MenuButton
## A menu of the layouts, themes or roles in the addon's folders. Picking a preset assigns a copy of
## it. The copy of a role is added to the other roles. A [DungeonFloor] gives its layout, its
## modifiers and its theme. A new layout removes the modifiers of an earlier preset, unless the user
## has changed them. The menu of themes also opens the dialogs that import one.

const ModelsDialog := preload("models_dialog.gd")
const SheetDialog := preload("sheet_dialog.gd")
const Steps := preload("steps.gd")
const ThemeDialog := preload("theme_dialog.gd")

var _object: Object
var _folders: PackedStringArray


func setup(object: Object, folders: PackedStringArray) -> void:
	_object = object
	var script: Script = get_script()
	for folder: String in folders:
		_folders.append(script.resource_path.get_base_dir().get_base_dir().path_join(folder))
	flat = false
	theme_type_variation = "Button"
	icon = EditorInterface.get_editor_theme().get_icon("GuiOptionArrow", "EditorIcons")
	tooltip_text = "Assigns a copy of a ready-made resource, which is then yours to edit."
	get_popup().auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	get_popup().about_to_popup.connect(_fill)
	get_popup().index_pressed.connect(_assign)


func _fill() -> void:
	var menu := get_popup()
	menu.clear()
	if _folders[0].get_file() == "themes":
		_add_import("Theme from tile sheet…", SheetDialog, DungeonTheme2D.new())
		_add_import("Theme from models…", ModelsDialog, DungeonTheme3D.new())
	var groups: Dictionary[String, Array] = {}
	for folder: String in _folders:
		for file: String in ResourceLoader.list_directory(folder):
			var preset := load(folder.path_join(file)) if file.get_extension() == "tres" else null
			if preset is DungeonFloor or preset != null and not _property_for(preset).is_empty():
				var heading := "With modifiers" if preset is DungeonFloor else preset.get_class()
				var group: Array = groups.get_or_add(heading, [])
				group.append(preset)
	for kind: String in groups:
		if groups.size() > 1:
			menu.add_separator(kind)
		for preset: Resource in groups[kind]:
			menu.add_item(_name_of(preset))
			menu.set_item_metadata(menu.item_count - 1, preset)


func _add_import(item: String, dialog: GDScript, theme_kind: Resource) -> void:
	var property := _property_for(theme_kind)
	if not property.is_empty():
		get_popup().add_item(item)
		get_popup().set_item_metadata(-1, _open_dialog.bind(dialog, property))


func _open_dialog(script: GDScript, property: String) -> void:
	# A dialog is never freed. During an import, the editor moves its own progress bar into the open
	# dialog and leaves it there.
	var dialog_name := "Dungeon" + script.resource_path.get_file().get_basename().to_pascal_case()
	var dialog: ThemeDialog = EditorInterface.get_base_control().get_node_or_null(dialog_name)
	if dialog == null:
		dialog = script.new()
		dialog.name = dialog_name
		EditorInterface.get_base_control().add_child(dialog)
	dialog.open(_object, property)


func _assign(index: int) -> void:
	if get_popup().get_item_metadata(index) is Callable:
		var open_dialog: Callable = get_popup().get_item_metadata(index)
		open_dialog.call()
		return
	var preset: Resource = get_popup().get_item_metadata(index)
	var parts: Array[Resource] = [preset]
	var values := {}
	var modifiers: Array = []
	if preset is DungeonFloor:
		var level: DungeonFloor = preset
		parts = [level.layout, level.theme_2d, level.theme_3d]
		modifiers = _copy(level.layout_modifiers)
	for part: Resource in parts:
		var property := _property_for(part) if part != null else ""
		if property.is_empty() or part != preset and _has_own_art(property):
			continue
		var copy: Resource = _copy(part)
		copy.resource_name = _name_of(part)
		values[property] = copy
		if copy is DungeonRole:
			var roles: Array = _object.get(property)
			values[property] = roles + [copy]
	if values.has("layout"):
		values["layout_modifiers"] = _merged(modifiers, _own_modifiers())
	Steps.set_properties("Use " + _name_of(preset), _object, values)


## Returns the edited object's modifiers, without the unchanged copies of ready-made ones.
func _own_modifiers() -> Array:
	var own: Array = _object.get("layout_modifiers")
	for index: int in get_popup().item_count:
		var preset: Variant = get_popup().get_item_metadata(index)
		if preset is DungeonFloor:
			var level: DungeonFloor = preset
			for original: Resource in level.layout_modifiers:
				own = own.filter(func(it: Resource) -> bool: return not _is_copy(it, original))
	return own


## Returns the modifiers of a preset, and then the user's [param own]. A changed copy takes the
## place of its original, so that its step does not run twice.
static func _merged(of_preset: Array, own: Array) -> Array:
	var names := of_preset.map(func(it: Resource) -> String: return it.resource_name)
	var merged := of_preset.duplicate()
	for modifier: Resource in own:
		var index := names.find(modifier.resource_name) if modifier != null else -1
		if index == -1:
			merged.append(modifier)
		else:
			merged[index] = modifier
			names[index] = null
	return merged


## Returns whether a built-in theme in [param property] would hide art of the user's own.
func _has_own_art(property: String) -> bool:
	if not property.begins_with("theme"):
		return false
	var own_theme: Resource = _object.get(property)
	if _object is not Node:
		return own_theme != null
	var library: Resource = _object.call("_get_library", own_theme, "floor_brush")
	return library != null and not library.resource_path.begins_with(_folders[0].get_base_dir())


## Returns the edited object's property that accepts [param preset], or an empty string.
func _property_for(preset: Resource) -> String:
	if preset is DungeonRole:
		return "room_roles"
	if preset is DungeonTheme2D:
		return "theme" if _object is Node2D else "theme_2d" if _object is DungeonFloor else ""
	if preset is DungeonTheme3D:
		return "theme" if _object is Node3D else "theme_3d" if _object is DungeonFloor else ""
	return "layout" if preset.get_class().match("Dungeon*Layout") else ""


static func _name_of(preset: Resource) -> String:
	if not preset.resource_name.is_empty():
		return preset.resource_name
	var file := preset.resource_path.get_file().get_basename()
	return file.trim_suffix("_2d").trim_suffix("_3d").capitalize()


## Returns a deep copy of the addon's own resources. Other resources, such as TileSets and scenes,
## are shared with the original.
static func _copy(value: Variant) -> Variant:
	if value is Array:
		var elements: Array = value
		var copies := elements.duplicate()
		copies.assign(elements.map(_copy))
		return copies
	if value is not Resource:
		return value
	var original: Resource = value
	if not original.get_class().begins_with("Dungeon"):
		return original
	var copy := original.duplicate()
	for property: Dictionary in ClassDB.class_get_property_list(original.get_class(), true):
		if property["type"] in [TYPE_OBJECT, TYPE_ARRAY]:
			var key: String = property["name"]
			copy.set(key, _copy(original.get(key)))
	return copy


## Returns whether [param value] is still what [method _copy] made of [param original].
static func _is_copy(value: Variant, original: Variant) -> bool:
	if value is Array and original is Array:
		var elements: Array = value
		var originals: Array = original
		var is_same := func(index: int) -> bool: return _is_copy(elements[index], originals[index])
		return elements.size() == originals.size() and range(elements.size()).all(is_same)
	if value is not Resource or original is not Resource:
		return typeof(value) == typeof(original) and value == original
	var copy: Resource = value
	var source: Resource = original
	if copy.get_class() != source.get_class() or not source.get_class().begins_with("Dungeon"):
		return copy == source
	for property: Dictionary in copy.get_property_list():
		var key: String = property["name"]
		var usage: int = property["usage"]
		if usage & PROPERTY_USAGE_STORAGE and not _is_copy(copy.get(key), source.get(key)):
			return false
	return true
