@tool
extends EditorProperty
## The base class of the property editors that pick from a TileSet or MeshLibrary.
##
## The user can edit or replace that library at any time, so a timer checks for changes.

const Libraries := preload("libraries.gd")
const Steps := preload("steps.gd")

const POLL_SECONDS := 0.25

var _library: Resource
var _is_outdated := false


func _init() -> void:
	var timer := Timer.new()
	timer.wait_time = POLL_SECONDS
	timer.autostart = true
	timer.timeout.connect(_poll)
	add_child(timer)
	EditorInterface.get_editor_undo_redo().version_changed.connect(_mark_outdated)
	EditorInterface.get_editor_undo_redo().history_changed.connect(_mark_outdated)


func _update_property() -> void:
	_find_library()
	_is_outdated = false
	_refresh()


## Shows the edited object's values. Each subclass overrides this, and must accept a null library.
func _refresh() -> void:
	push_error("A picker must override _refresh().")


## Sets several properties as one undo action. The inspector would make an action per property.
func _change(action: String, values: Dictionary) -> void:
	Steps.set_properties(action, get_edited_object(), values)
	update_property()


func _poll() -> void:
	if is_visible_in_tree() and get_edited_object() != null:
		_find_library()
		if _is_outdated:
			update_property()


func _find_library() -> void:
	var found := Libraries.find(get_edited_object())
	if found == _library:
		return
	if _library != null:
		_library.changed.disconnect(_mark_outdated)
	if found != null:
		found.changed.connect(_mark_outdated)
	_library = found
	_mark_outdated()


func _mark_outdated() -> void:
	_is_outdated = true
