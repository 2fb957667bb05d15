@tool
extends EditorExportPlugin
## Keeps this folder out of exported games.


func _get_name() -> String:
	# Plugins run in the order of their names, and the one named GDScript takes every script.
	return "DungeonGenerator"


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	var script: Script = get_script()
	if path.get_base_dir() == script.resource_path.get_base_dir():
		skip()
