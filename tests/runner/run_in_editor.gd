@tool
extends EditorPlugin
## Runs the editor's suites. Only the copy of this project that xtask makes has it enabled.

const Runner := preload("runner.gd")


func _ready() -> void:
	var files := EditorInterface.get_resource_filesystem()
	await files.filesystem_changed
	while files.is_scanning():
		await get_tree().process_frame
	await get_tree().process_frame
	var runner := Runner.new()
	add_child(runner)
	runner.run(Runner.EDITOR_SUITES)
