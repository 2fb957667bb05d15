@tool
extends MenuButton
## A menu of the layouts, themes or roles in one addon folder. Picking a preset assigns a copy of
## it. The copy of a role is added to the other roles.

const Steps := preload("steps.gd")

var _object: Object
var _folder: String


func setup(object: Object, folder: String) -> void:
	_object = object
	var script: Script = get_script()
	_folder = script.resource_path.get_base_dir().get_base_dir().path_join(folder)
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
	var groups: Dictionary[String, Array] = {}
	for file: String in ResourceLoader.list_directory(_folder):
		var preset := load(_folder.path_join(file)) if file.get_extension() == "tres" else null
		if preset != null and not _property_for(preset).is_empty():
			var group: Array = groups.get_or_add(preset.get_class(), [])
			group.append(preset)
	for kind: String in groups:
		if groups.size() > 1:
			menu.add_separator(kind)
		for preset: Resource in groups[kind]:
			menu.add_item(_name_of(preset))
			menu.set_item_metadata(menu.item_count - 1, preset)


func _assign(index: int) -> void:
	var preset: Resource = get_popup().get_item_metadata(index)
	var property := _property_for(preset)
	var copy: Resource = _copy(preset)
	copy.resource_name = _name_of(preset)
	var value: Variant = copy
	if copy is DungeonRole:
		var roles: Array = _object.get(property)
		value = roles + [copy]
	Steps.set_properties("Use " + copy.resource_name, _object, {property: value})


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
