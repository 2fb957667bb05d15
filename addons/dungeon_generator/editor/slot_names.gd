@tool
extends Node
## Shortens the text of inspector slots that hold one of the addon's resources.
##
## A slot shows the class of an unnamed resource. A narrow dock cuts every such name to "Dungeon".


func _enter_tree() -> void:
	get_tree().node_added.connect(_on_node_added)


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_on_node_added)


func _on_node_added(node: Node) -> void:
	# A picker has no signal for a new text, but its button is drawn again after one.
	if node is Button and node.get_parent() is EditorResourcePicker:
		var button: Button = node
		if not button.draw.is_connected(_shorten.bind(button)):
			button.draw.connect(_shorten.bind(button))


func _shorten(button: Button) -> void:
	var picker: EditorResourcePicker = button.get_parent()
	var resource := picker.edited_resource
	if resource != null and button.text.begins_with("Dungeon"):
		if button.text == resource.get_class():
			button.set_deferred("text", button.text.trim_prefix("Dungeon"))
