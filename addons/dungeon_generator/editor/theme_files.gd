@tool
extends RefCounted
## The two files of an imported theme: the theme, and its TileSet or MeshLibrary.
##
## Undo puts replaced files back. It deletes no new file, because a saved scene may use that file.

var _paths: PackedStringArray
var _is_flat: bool


func _init(theme_path: String, is_flat: bool) -> void:
	var ending := "_tile_set.tres" if is_flat else "_mesh_library.res"
	# The library comes first, because the theme refers to it.
	_paths = [theme_path.get_basename() + ending, theme_path]
	_is_flat = is_flat


## Returns why the files cannot be saved, or an empty string.
func get_error() -> String:
	var path := _paths[1]
	var is_in_project := path.begins_with("res://") and ".." not in path.split("/")
	if not is_in_project or path.get_extension() != "tres":
		return "The theme's path must begin with res:// and end in .tres."
	if not path.get_file().is_valid_filename() or path.get_file().begins_with("."):
		return '"%s" is not a valid file name. Type another.' % path.get_file()
	if not DirAccess.dir_exists_absolute(path.get_base_dir()):
		return "The folder %s does not exist. Create it, or type another." % path.get_base_dir()
	var types := ["TileSet", "DungeonTheme2D"] if _is_flat else ["MeshLibrary", "DungeonTheme3D"]
	for index: int in 2:
		var type: String = types[index]
		var old := load(_paths[index]) if FileAccess.file_exists(_paths[index]) else null
		if old != null and not old.is_class(type):
			return "%s exists, and is not a %s. Type another name." % [_paths[index], type]
	return ""


## Returns the paths that saving would replace.
func get_existing() -> PackedStringArray:
	return PackedStringArray(Array(_paths).filter(FileAccess.file_exists))


## Saves [param theme], and assigns it to [param property] of [param holder] in one undo action.
## Returns an error, or an empty string.
func save(theme: Resource, holder: Object, property: String, action: String) -> String:
	var replaced := _read(get_existing())
	var library_property := "tile_set" if _is_flat else "mesh_library"
	var library: Resource = theme.get(library_property)
	var status := ResourceSaver.save(library, _paths[0])
	if status == OK:
		theme.set(library_property, _reload(_paths[0]))
		status = ResourceSaver.save(theme, _paths[1])
	if status != OK:
		_write(replaced)
		return "%s cannot be saved: %s. Type another path." % [_paths[1], error_string(status)]

	var history := EditorInterface.get_editor_undo_redo()
	var script: Script = get_script()
	history.create_action(action, UndoRedo.MERGE_DISABLE, holder)
	history.add_do_property(holder, property, _reload(_paths[1]))
	history.add_undo_property(holder, property, holder.get(property))
	history.add_do_method(script, "_write", _read(replaced.keys()))
	history.add_undo_method(script, "_write", replaced)
	history.commit_action()
	return ""


static func _read(paths: Array) -> Dictionary:
	var contents := {}
	for path: String in paths:
		contents[path] = FileAccess.get_file_as_bytes(path)
	return contents


static func _write(contents: Dictionary) -> void:
	for path: String in contents:
		var bytes: PackedByteArray = contents[path]
		if bytes == FileAccess.get_file_as_bytes(path):
			continue
		var file := FileAccess.open(path, FileAccess.WRITE)
		if file == null:
			push_error("%s cannot be written. Check that it is not read-only." % path)
			continue
		file.store_buffer(bytes)
		file.close()
		_reload(path)


## Loads the file into the resource that is in use, so that every open scene gets the change.
static func _reload(path: String) -> Resource:
	var in_use := ResourceLoader.get_cached_ref(path)
	if in_use is DungeonTheme2D or in_use is DungeonTheme3D:
		# A file omits default values, so loading it would leave the old ones.
		var blank: Resource = ClassDB.instantiate(in_use.get_class())
		for property: Dictionary in ClassDB.class_get_property_list(in_use.get_class(), true):
			var key: String = property["name"]
			if property["usage"] & PROPERTY_USAGE_STORAGE:
				in_use.set(key, blank.get(key))
	EditorInterface.get_resource_filesystem().update_file(path)
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)
