@tool
## Makes steps in the editor's history.


## Gives [param object] the [param values] of some properties, as one step named [param action].
static func set_properties(action: String, object: Object, values: Dictionary) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(action, UndoRedo.MERGE_DISABLE, object)
	for property: String in values:
		history.add_do_property(object, property, values[property])
		history.add_undo_property(object, property, object.get(property))
	history.commit_action()
