@tool
## Adds actions to the editor's undo history.


## Sets properties of [param object] as one undo action named [param action]. [param values] maps
## each property name to its new value.
static func set_properties(action: String, object: Object, values: Dictionary) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(action, UndoRedo.MERGE_DISABLE, object)
	for property: String in values:
		history.add_do_property(object, property, values[property])
		history.add_undo_property(object, property, object.get(property))
	history.commit_action()
