@tool
extends VBoxContainer
## The Room Graph panel. Every edit changes the layout's text, and the panel shows that text.

const GraphDetails := preload("graph_details.gd")
const GraphDocument := preload("graph_document.gd")
const GraphView := preload("graph_view.gd")

const FOREIGN := "This layout belongs to another scene. Open that scene, or make the layout unique."

var document: GraphDocument

var _view := GraphView.new()
var _details := GraphDetails.new()
var _error := Label.new()
var _buttons := HBoxContainer.new()
var _add: Button
var _delete: Button
var _has_new_room := false


func _init() -> void:
	name = "RoomGraph"
	var editor_scale := EditorInterface.get_editor_scale()
	_add = _add_button("Add Room", "Add", "Adds a room, linked to the selected room.", _add_near)
	_delete = _add_button("Delete", "Remove", "Deletes the selected rooms or link.", _remove)
	_add_button("Arrange", "GridLayout", "Tidies this diagram. No level changes.", _view.arrange)
	_view.custom_minimum_size.y = 260 * editor_scale
	_view.size_flags_horizontal = SIZE_EXPAND_FILL
	_details.size_flags_vertical = SIZE_EXPAND_FILL
	_error.name = "Error"
	_error.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_error.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_error.max_lines_visible = 3
	var error_color := EditorInterface.get_editor_theme().get_color("error_color", "Editor")
	_error.add_theme_color_override("font_color", error_color)
	var side := VBoxContainer.new()
	side.custom_minimum_size.x = 200 * editor_scale
	side.add_child(_buttons)
	side.add_child(_details)
	var columns := HBoxContainer.new()
	columns.size_flags_vertical = SIZE_EXPAND_FILL
	columns.add_child(_view)
	columns.add_child(side)
	add_child(columns)
	add_child(_error)

	_view.selection_changed.connect(_show_selection)
	_view.room_double_clicked.connect(_details.edit_name)
	_view.background_double_clicked.connect(_add_room.bind(""))
	_view.connection_request.connect(_on_link_dropped_on_room)
	_view.connection_to_empty.connect(_on_link_dropped_on_background)
	_view.delete_nodes_request.connect(_remove.unbind(1))
	_details.room_renamed.connect(_on_room_renamed)
	# With the focus in a text field, Ctrl+Z would undo the typing instead of the edit.
	_details.edited.connect(_view.grab_focus)
	# Other settings, such as pieces and roles, decide the error too.
	EditorInterface.get_editor_undo_redo().history_changed.connect(_outdate)
	EditorInterface.get_editor_undo_redo().version_changed.connect(_outdate)


func _process(_delta: float) -> void:
	if document == null or not is_visible_in_tree():
		return
	if document.read():
		_view.show_graph(document)
		_view.modulate.a = 1.0 if document.is_readable else 0.4
		if _has_new_room:
			_details.edit_name()
		_has_new_room = false
	_error.text = FOREIGN if document.is_foreign() else document.error
	_error.visible = not _error.text.is_empty()


func _add_button(text: String, icon: String, tooltip: String, action: Callable) -> Button:
	var button := Button.new()
	button.name = text
	button.text = text if _buttons.get_child_count() == 0 else ""
	button.icon = EditorInterface.get_editor_theme().get_icon(icon, "EditorIcons")
	button.tooltip_text = "%s\n%s" % [text, tooltip]
	button.size_flags_horizontal = SIZE_EXPAND_FILL if button.text else SIZE_FILL
	button.pressed.connect(action)
	_buttons.add_child(button)
	return button


func _outdate() -> void:
	if document != null:
		document.outdate()


func _selected_room() -> String:
	return _view.selected_rooms[0] if _view.selected_rooms.size() == 1 else ""


func _show_selection() -> void:
	var room: GraphDocument.Room = null
	var link: GraphDocument.Link = null
	if document.is_editable():
		room = document.rooms.get(_selected_room())
		link = document.link_between(_view.selected_link)
	_details.show_fields(document, room, link)
	_add.disabled = not document.is_editable()
	_delete.disabled = _add.disabled or (link == null and _view.selected_rooms.is_empty())


func _add_near() -> void:
	var neighbor := _selected_room()
	var middle := _view.place_of(neighbor) if neighbor else _view.place_at(_view.size / 2.0)
	_add_room(_view.free_place_near(middle), neighbor)


func _add_room(place: Vector2, neighbor: String) -> void:
	var room_name := document.add_room(neighbor) if document.is_editable() else ""
	if room_name:
		_view.expect_room(room_name, place)
		_has_new_room = true


func _remove() -> void:
	if _delete.disabled:
		return
	if _view.selected_rooms:
		document.remove_rooms(_view.selected_rooms)
	else:
		document.remove_link(document.link_between(_view.selected_link))


func _on_room_renamed(old_name: String, new_name: String) -> void:
	_view.expect_room(new_name, _view.place_of(old_name))


func _on_link_dropped_on_room(from: StringName, _out: int, to: StringName, _in: int) -> void:
	if document.is_editable() and from != to:
		var ends: PackedStringArray = [_view.room_of(from), _view.room_of(to)]
		document.add_link(ends[0], ends[1])
		_view.select([], ends)
		_view.grab_focus()


func _on_link_dropped_on_background(from: StringName, _out: int, point: Vector2) -> void:
	_add_room(_view.place_at(point), _view.room_of(from))
