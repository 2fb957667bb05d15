@tool
class_name EditorTestCase
extends TestCase
## The base of the suites in suites/editor, which run in the headless editor and must be tools.

const PATIENCE_MS := 20_000

static var _scene_count := 0


func _exit_tree() -> void:
	EditorInterface.inspect_object(null)
	EditorInterface.get_selection().clear()
	# The editor would keep every scene until it quits. Godot 4.4 cannot close one.
	if EditorInterface.has_method("close_scene"):
		for _scene: String in EditorInterface.get_open_scenes():
			EditorInterface.call_deferred("close_scene")


## Saves [param root] and all below it, frees it, and returns the root of the opened scene.
func open(root: Node) -> Node:
	_scene_count += 1
	var path := "res://scene_%d.tscn" % _scene_count
	for node: Node in root.find_children("*", "", true, false):
		if node.owner == null:
			node.owner = root
	root.name = "Level"
	ResourceSaver.save(Make.scene(root), path)
	EditorInterface.open_scene_from_path(path)
	await frames()
	return EditorInterface.get_edited_scene_root()


## Opens a scene with [param generator] under its root, and returns the generator that is edited.
func open_with(generator: Node) -> Node:
	var root: Node = Node3D.new() if generator is Node3D else Node2D.new()
	generator.name = "Generator"
	root.add_child(generator)
	return (await open(root)).get_node("Generator")


## Saves the edited scene and returns the text of its file.
func save() -> String:
	var path := EditorInterface.get_edited_scene_root().scene_file_path
	EditorInterface.save_scene_as(path, false)
	return FileAccess.get_file_as_string(path)


## Opens the scene at [param path] again from its file. The scene dock and its deferred calls keep a
## bare pointer to the selected node, and would read it after the node is freed.
func reopen(path: String) -> void:
	await frames(2)
	EditorInterface.get_selection().clear()
	EditorInterface.inspect_object(null)
	await frames(2)
	EditorInterface.reload_scene_from_path(path)
	await frames(2)


## Closes the edited scene. The editor logs errors if a test leaves many open.
func close() -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.inspect_object(null)
	await frames(2)
	if EditorInterface.has_method("close_scene"):
		EditorInterface.call("close_scene")
	await frames(2)


func history() -> UndoRedo:
	var manager := EditorInterface.get_editor_undo_redo()
	var id := manager.get_object_history_id(EditorInterface.get_edited_scene_root())
	return manager.get_history_undo_redo(id)


## Sets a property as the inspector does, as one step of the history.
func edit(object: Object, property: String, value: Variant) -> void:
	var manager := EditorInterface.get_editor_undo_redo()
	manager.create_action("Set " + property, 0, EditorInterface.get_edited_scene_root())
	manager.add_do_property(object, property, value)
	manager.add_undo_property(object, property, object.get(property))
	manager.commit_action()


## Undoes through the Scene menu, which also keeps the editor's own records of the history.
func undo() -> void:
	_use_menu("Undo")


func redo() -> void:
	_use_menu("Redo")


## Checks that [param condition] comes to hold.
func until(condition: Callable, message: String = "") -> bool:
	var deadline := Time.get_ticks_msec() + PATIENCE_MS
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await frames()
	var held: bool = condition.call()
	return check(held, message)


## Shows [param object] in the inspector, and returns the inspector.
func inspect(object: Object) -> EditorInspector:
	EditorInterface.inspect_object(object)
	await frames(2)
	return EditorInterface.get_inspector()


## The button under [param parent] with that text, or null.
func button(parent: Node, text: String) -> Button:
	for found: Button in parent.find_children("*", "Button", true, false):
		if found.text == text and not found.is_queued_for_deletion():
			return found
	return null


## Presses one of the buttons that the inspector shows for [param node].
func press(node: Node, text: String) -> void:
	button(await inspect(node), text).pressed.emit()


## Picks the first item of [param menu], or of a submenu, that begins with [param text].
func pick(menu: PopupMenu, text: String) -> bool:
	menu.about_to_popup.emit()
	for index: int in menu.item_count:
		var submenu := menu.get_item_submenu_node(index)
		if submenu != null:
			if pick(submenu, text):
				return true
		elif menu.get_item_text(index).begins_with(text) and not menu.is_item_separator(index):
			menu.id_pressed.emit(menu.get_item_id(index))
			menu.index_pressed.emit(index)
			return true
	return false


func _use_menu(item: String) -> void:
	var bar := EditorInterface.get_base_control().find_children("*", "MenuBar", true, false)[0]
	check(pick((bar as MenuBar).get_menu_popup(0), item), "the Scene menu has " + item)
