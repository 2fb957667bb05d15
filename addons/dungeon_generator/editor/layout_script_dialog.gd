@tool
extends EditorFileDialog
## Saves a copy of the template for a [DungeonScriptLayout], attaches it and opens it.
##
## Godot's own dialog finds script templates only outside an addon's folder.

const Steps := preload("steps.gd")
const TEMPLATE: GDScript = preload("layout_template.gd")

var _layout: DungeonScriptLayout


func _init() -> void:
	file_mode = FILE_MODE_SAVE_FILE
	title = "Create a Layout Script"
	add_filter("*.gd", "GDScript")
	file_selected.connect(_create)


func open(layout: DungeonScriptLayout) -> void:
	_layout = layout
	current_file = "my_layout.gd"
	popup_file_dialog()


func _create(path: String) -> void:
	var script := GDScript.new()
	script.source_code = TEMPLATE.source_code
	var error := ResourceSaver.save(script, path)
	if error != OK:
		push_error("Cannot save %s: %s. Choose another file." % [path, error_string(error)])
		return
	# If the user replaced a file, the editor may still have its old text.
	script = load(path)
	script.source_code = TEMPLATE.source_code
	script.reload(true)
	Steps.set_properties("Attach a layout script", _layout, {"script": script})
	EditorInterface.edit_script(script)
	EditorInterface.set_main_screen_editor("Script")
