@tool
extends EditorExportPlugin
## Keeps the editor scripts in this folder out of exported games.


func _get_name() -> String:
	# Export plugins run in the order of their names. This name must sort before "GDScript",
	# because that plugin exports every script before a later plugin can skip it.
	return "DungeonGenerator"


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	var script: Script = get_script()
	if path.get_base_dir() == script.resource_path.get_base_dir():
		skip()
