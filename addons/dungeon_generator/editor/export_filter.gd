@tool
extends EditorExportPlugin
## Keeps the editor scripts in this folder out of exported games, and the extension and its art in.
##
## No scene depends on the extension or on the built-in art. So Godot would leave both out of an
## export of selected scenes or resources.

const ADDON := "res://addons/dungeon_generator/"
const EXTENSION := ADDON + "dungeon_generator.gdextension"
const OTHER_EXTENSION := (
	"This export has another GDExtension, so Godot may leave the dungeon generator out. "
	+ 'Add "*.gdextension" to "Filters to export non-resource files" in the Resources tab.'
)
const NO_EXTENSIONS := (
	"The dungeon generator cannot run on this page. "
	+ 'Turn on "Extensions Support" in the Options tab.'
)
const THREADS := (
	"The dungeon generator cannot run on a page with threads. "
	+ 'Turn off "Thread Support" in the Options tab.'
)

var _added := PackedStringArray()


func _get_name() -> String:
	# Export plugins run in the order of their names. This name must sort before "GDScript",
	# because that plugin exports every script before a later plugin can skip it.
	return "DungeonGenerator"


func _export_begin(features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_added.clear()
	var preset := get_export_preset()
	if _matches(EXTENSION, preset.get_exclude_filter()):
		return
	for problem: String in web_problems(features):
		get_export_platform().add_message(
			EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Dungeon Generator", problem
		)
	var selections := [
		EditorExportPreset.EXPORT_SELECTED_SCENES, EditorExportPreset.EXPORT_SELECTED_RESOURCES
	]
	if preset.get_export_filter() not in selections:
		return
	for file: String in ResourceLoader.list_directory(ADDON + "art"):
		var path := ADDON + "art/" + file
		if not _matches(path, preset.get_exclude_filter()):
			_add(path)
	var is_selected := (
		preset.get_export_filter() == EditorExportPreset.EXPORT_SELECTED_RESOURCES
		and preset.has_export_file(EXTENSION)
	)
	if not is_selected and not _matches(EXTENSION, preset.get_include_filter()):
		_add_extension(features)


func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
	var script: Script = get_script()
	if path in _added or path.get_base_dir() == script.resource_path.get_base_dir():
		skip()
	elif type == "GDExtension" and EXTENSION in _added:
		# Godot then writes its own list of extensions, which lacks ours.
		get_export_platform().add_message(
			EditorExportPlatform.EXPORT_MESSAGE_WARNING, "Dungeon Generator", OTHER_EXTENSION
		)


## Returns why the web library would not load in an export with those [param features].
static func web_problems(features: PackedStringArray) -> PackedStringArray:
	var problems := PackedStringArray()
	if "web_noextensions" in features:
		problems.append(NO_EXTENSIONS)
	if "web" in features and "threads" in features:
		problems.append(THREADS)
	return problems


func _add(path: String) -> void:
	add_file(path, FileAccess.get_file_as_bytes(path), false)
	_added.append(path)


## Adds the extension's file, its libraries for the export's [param features], and the list from
## which a game loads its extensions.
func _add_extension(features: PackedStringArray) -> void:
	_add(EXTENSION)
	var config := ConfigFile.new()
	config.load(EXTENSION)
	for key: String in config.get_section_keys("libraries"):
		var tags := key.split(".")
		if Array(tags).all(func(tag: String) -> bool: return tag in features):
			var library: String = config.get_value("libraries", key)
			add_shared_object(ADDON.path_join(library), tags, "")
	var data_folder := EditorInterface.get_editor_paths().get_project_settings_dir().get_base_dir()
	add_file(data_folder.path_join("extension_list.cfg"), EXTENSION.to_utf8_buffer(), false)


## Returns whether one of the comma-separated [param filters] of an export preset matches the path.
static func _matches(path: String, filters: String) -> bool:
	for text: String in filters.split(",", false):
		var filter := text.strip_edges()
		if path.matchn(filter) or path.trim_prefix("res://").matchn(filter):
			return true
	return false
