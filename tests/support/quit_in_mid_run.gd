extends SceneTree
## Leaves a scene whose generator is at work, then quits while another is.


func _initialize() -> void:
	await process_frame
	current_scene = _start()
	change_scene_to_packed(Make.scene(Node.new()))
	await process_frame
	await process_frame
	_start()
	quit()


func _start() -> Node:
	var layout := DungeonCaveLayout.new()
	layout.size = Vector2i(1024, 1024)
	var generator := DungeonGenerator2D.new()
	generator.layout = layout
	root.add_child(generator)
	_wait_for(generator)
	return generator


func _wait_for(generator: DungeonGenerator2D) -> void:
	print("resumed with ", await generator.generate_async())
