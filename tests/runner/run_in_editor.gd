@tool
extends EditorPlugin
## Runs the editor's suites. Only the copy of this project that xtask makes has it enabled.

const Runner := preload("runner.gd")


func _ready() -> void:
	get_tree().node_added.connect(_stop_text_thread)
	get_tree().root.find_children("*", "RichTextLabel", true, false).map(_stop_text_thread)
	var files := EditorInterface.get_resource_filesystem()
	await files.filesystem_changed
	while files.is_scanning():
		await get_tree().process_frame
	await get_tree().process_frame
	var runner := Runner.new()
	add_child(runner)
	runner.run(Runner.EDITOR_SUITES)


## The help and the output panel lay out their text on a thread, which writes to the SceneTree
## without a lock. That crashes the editor if a test adds nodes at the same moment.
func _stop_text_thread(node: Node) -> void:
	var label := node as RichTextLabel
	if label != null:
		label.threaded = false
