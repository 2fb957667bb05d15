@tool
extends Node
## Moves the 3D editor camera to a newly added generator's level, if the level is out of view.
##
## In a new scene, the camera is inside the map's corner and looks at the origin, away from the
## level. Scripts cannot move the camera's pivot, so this script triggers the Focus Selection menu
## item and then sends mouse wheel events.

## The most frames to wait for the first preview, and the most frames to spend zooming out.
const MAX_FRAMES := 300


func _enter_tree() -> void:
	get_tree().node_added.connect(_on_node_added)


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_on_node_added)


func _on_node_added(node: Node) -> void:
	# Only a newly created node has no owner and no scene file here. A loaded node has one of them.
	if node is DungeonGenerator3D and node.owner == null and node.scene_file_path.is_empty():
		_frame(node as DungeonGenerator3D)


func _frame(generator: DungeonGenerator3D) -> void:
	for _count: int in MAX_FRAMES:
		await get_tree().process_frame
		if not is_instance_valid(generator) or generator.get_map() != null:
			break
	if not is_instance_valid(generator) or generator.get_map() == null:
		return
	if generator not in EditorInterface.get_selection().get_selected_nodes():
		return
	var size := generator.get_map().size
	var viewport := EditorInterface.get_editor_viewport_3d()
	var camera := viewport.get_camera_3d()
	var middle := generator.cell_to_global(size / 2)
	if camera.is_position_in_frustum(middle):
		return
	var cells := [Vector2i.ZERO, size, Vector2i(size.x, 0), Vector2i(0, size.y)]
	var corners := cells.map(generator.cell_to_global)
	var view := viewport.get_parent().get_parent()
	_focus(view, generator, middle)
	for _count: int in MAX_FRAMES:
		await get_tree().process_frame
		# Zooming out any further would push the map's corners past the camera's far plane.
		var is_too_far := camera.global_position.distance_to(middle) > camera.far / 2
		if is_too_far or corners.all(camera.is_position_in_frustum):
			return
		_zoom_out(view)


static func _focus(view: Node, generator: Node3D, point: Vector3) -> void:
	var pivot := Node3D.new()
	generator.add_child(pivot, false, INTERNAL_MODE_BACK)
	pivot.global_position = point
	var selection := EditorInterface.get_selection()
	selection.clear()
	selection.add_node(pivot)
	for menu: PopupMenu in view.find_children("*", "PopupMenu", true, false):
		for index: int in menu.item_count:
			if menu.get_item_text(index) == "Focus Selection":
				menu.id_pressed.emit(menu.get_item_id(index))
	selection.clear()
	selection.add_node(generator)
	pivot.free()


static func _zoom_out(view: Node) -> void:
	var wheel := InputEventMouseButton.new()
	wheel.button_index = MOUSE_BUTTON_WHEEL_DOWN
	wheel.pressed = true
	for surface: Control in view.find_children("*", "Control", false, false):
		surface.gui_input.emit(wheel)
