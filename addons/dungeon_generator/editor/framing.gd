@tool
extends Node
## Moves the editor's view to a generator's level, for a new generator and for the Frame button.
##
## Scripts cannot move the 2D or the 3D view. So this script selects a temporary node, triggers the
## editor's own menu item for it, and in 3D sends mouse wheel events.

## The most frames to wait for a new generator's first preview.
const MAX_FRAMES := 300
## How much farther one step of the mouse wheel moves the 3D camera.
const WHEEL_STEP := 0.08
## The closest that the 3D camera gets to its pivot: this many near planes, and at least MIN_ZOOM.
const MIN_ZOOM_IN_NEAR_PLANES := 4.0
const MIN_ZOOM := 0.01
## The share of the 3D view that the level may fill.
const FILL := 0.92


func _enter_tree() -> void:
	get_tree().node_added.connect(_on_node_added)


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_on_node_added)


## Fits the view to the level of [param generator], which is a 2D or a 3D generator.
static func frame(generator: Node) -> void:
	var map: DungeonMap = generator.call("get_map")
	if map == null:
		return
	var cells := [-Vector2i.ONE, Vector2i(map.size.x, -1), Vector2i(-1, map.size.y), map.size]
	var corners := cells.map(Callable(generator, "cell_to_global"))
	if generator is Node3D:
		_frame_3d(generator, PackedVector3Array(corners))
	else:
		_frame_2d(generator, PackedVector2Array(corners))


func _on_node_added(node: Node) -> void:
	if node is not DungeonGenerator2D and node is not DungeonGenerator3D:
		return
	# Only a newly created node has no owner and no scene file here. A loaded node has one of them.
	if node.owner != null or not node.scene_file_path.is_empty():
		return
	for _count: int in MAX_FRAMES:
		await get_tree().process_frame
		if not is_instance_valid(node):
			return
		if node.call("get_map") != null:
			break
	if node in EditorInterface.get_selection().get_selected_nodes():
		frame(node)


static func _frame_2d(generator: Node, corners: PackedVector2Array) -> void:
	var bounds := Rect2(corners[0], Vector2.ZERO)
	for corner: Vector2 in corners:
		bounds = bounds.expand(corner)
	var cover := Control.new()
	cover.top_level = true
	cover.position = bounds.position
	cover.size = bounds.size
	generator.add_child(cover, false, INTERNAL_MODE_BACK)
	var screen := EditorInterface.get_editor_main_screen()
	for view: Node in screen.find_children("*", "CanvasItemEditor", true, false):
		_use_menu(view, "Frame Selection", cover)
	cover.free()


static func _frame_3d(generator: Node, corners: PackedVector3Array) -> void:
	var viewport := EditorInterface.get_editor_viewport_3d()
	var camera := viewport.get_camera_3d()
	var view := viewport.get_parent().get_parent()
	var middle := (corners[0] + corners[3]) / 2
	var pivot := Node3D.new()
	generator.add_child(pivot, false, INTERNAL_MODE_BACK)
	pivot.global_position = middle
	_use_menu(view, "Focus Selection", pivot)
	pivot.free()

	var slope := tan(deg_to_rad(camera.fov) / 2) * FILL
	var slopes := Vector2(viewport.size.aspect() * slope, slope)
	var closest := maxf(camera.near * MIN_ZOOM_IN_NEAR_PLANES, MIN_ZOOM)
	var distance := closest
	for corner: Vector3 in corners:
		var seen := (corner - middle) * camera.global_basis
		distance = maxf(distance, seen.z + maxf(absf(seen.x) / slopes.x, absf(seen.y) / slopes.y))
	# The camera's distance cannot be read, so it is first set to the known closest one.
	_turn_wheel(view, MOUSE_BUTTON_WHEEL_UP, camera.far / closest)
	_turn_wheel(view, MOUSE_BUTTON_WHEEL_DOWN, distance / closest)


## Triggers the menu [param item] of [param view] while only [param node] is selected.
static func _use_menu(view: Node, item: String, node: Node) -> void:
	var selection := EditorInterface.get_selection()
	var selected := selection.get_selected_nodes()
	selection.clear()
	selection.add_node(node)
	for menu: PopupMenu in view.find_children("*", "PopupMenu", true, false):
		for index: int in menu.item_count:
			if menu.get_item_text(index) == item:
				menu.id_pressed.emit(menu.get_item_id(index))
	selection.clear()
	for before: Node in selected:
		selection.add_node(before)


## Divides or multiplies the 3D camera's distance by [param ratio].
static func _turn_wheel(view: Node, direction: MouseButton, ratio: float) -> void:
	var wheel := InputEventMouseButton.new()
	wheel.button_index = direction
	wheel.factor = (ratio - 1) / WHEEL_STEP
	wheel.pressed = true
	for surface: Control in view.find_children("*", "Control", false, false):
		surface.gui_input.emit(wheel)
