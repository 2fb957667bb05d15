@tool
extends EditorPlugin
## Shows the Room Graph panel while a [DungeonGraphLayout], or a generator or floor that has one,
## is in the inspector.

const GraphDocument := preload("graph_document.gd")
const GraphPanel := preload("graph_panel.gd")

var _panel := GraphPanel.new()
## The object in the inspector and its layout, as they were in the last frame.
var _seen := []


func _process(_delta: float) -> void:
	var inspected := EditorInterface.get_inspector().get_edited_object()
	var layout := _layout_of(inspected)
	if [inspected, layout] == _seen:
		return
	_seen = [inspected, layout]
	if layout != null:
		open(layout)
	else:
		_close()


func _exit_tree() -> void:
	_close()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and is_instance_valid(_panel):
		_panel.free()


func open(layout: DungeonGraphLayout) -> void:
	_panel.document = GraphDocument.new(layout, _generator_of(layout))
	if _panel.get_parent() == null:
		add_control_to_bottom_panel(_panel, "Room Graph")
	make_bottom_panel_item_visible(_panel)


func _close() -> void:
	if _panel.get_parent() != null:
		if _panel.is_visible_in_tree():
			hide_bottom_panel()
		remove_control_from_bottom_panel(_panel)
	_panel.document = null


static func _layout_of(object: Object) -> DungeonGraphLayout:
	if object is DungeonFloor or _is_generator(object):
		object = object.get("layout")
	return object as DungeonGraphLayout


static func _is_generator(object: Object) -> bool:
	return object != null and object.get_class().begins_with("DungeonGenerator")


## The generator in the edited scene that uses [param layout], the inspected one first. Else null.
static func _generator_of(layout: DungeonGraphLayout) -> Node:
	var objects: Array[Object] = [EditorInterface.get_inspector().get_edited_object()]
	var root := EditorInterface.get_edited_scene_root()
	if root != null:
		objects.append(root)
		objects.append_array(root.find_children("*"))
	for generator: Node in objects.filter(_is_generator):
		var floors: Array = generator.get("floors")
		if layout in ([generator] + floors).map(_layout_of):
			return generator
	return null
