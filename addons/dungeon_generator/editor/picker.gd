@tool
extends EditorProperty
## The base of the editors that pick from a TileSet or MeshLibrary, which may change at any time.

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
	EditorInterface.get_editor_undo_redo().version_changed.connect(_outdate)
	EditorInterface.get_editor_undo_redo().history_changed.connect(_outdate)


func _update_property() -> void:
	_find_library()
	_is_outdated = false
	_refresh()


## Shows the edited object's values. The library may be null.
func _refresh() -> void:
	push_error("A picker must override _refresh().")


## Sets several properties in one step of the history. The inspector would make a step of each.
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
		_library.changed.disconnect(_outdate)
	if found != null:
		found.changed.connect(_outdate)
	_library = found
	_outdate()


func _outdate() -> void:
	_is_outdated = true
