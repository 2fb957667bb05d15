@tool
extends VBoxContainer
## The fields of the room or the link that is selected in the Room Graph panel.

signal room_renamed(old_name: String, new_name: String)
## A field was used, whether or not its edit was accepted.
signal edited

## The items of the Kind menu.
enum Kind { OPEN, LOCKED, SECRET }

const GraphDocument := preload("graph_document.gd")

const HINT := """To link two rooms, drag from the dot of one room onto the other.
To add a linked room, drag from a dot to an empty place.
Click a room or a link to change it."""

var _document: GraphDocument
var _room: GraphDocument.Room
var _link: GraphDocument.Link

var _hint := Label.new()
var _name := LineEdit.new()
var _role := OptionButton.new()
var _kind := OptionButton.new()
var _lock_name := LineEdit.new()
var _key_room := OptionButton.new()


func _init() -> void:
	_hint.text = HINT
	_hint.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_hint.clip_text = true
	_hint.size_flags_vertical = SIZE_EXPAND_FILL
	_hint.modulate.a = 0.7
	add_child(_hint)
	_add_field("Name", _name, "Letters, digits and _. The rooms start and exit hold those two.")
	_add_field("Role", _role, "To get more roles, use the Roles menu of the generator.")
	_add_field("Kind", _kind, "A locked link needs a key. A secret link is behind a secret door.")
	_add_field("Lock", _lock_name, "The lock's name. Locks with the same name share one key.")
	_add_field("Key", _key_room, "The room that holds the key.")
	_kind.add_item("Open")
	_kind.add_item("Locked")
	_kind.add_item("Secret")
	_lock_name.placeholder_text = "No name"
	_name.focus_exited.connect(_rename_room)
	_lock_name.focus_exited.connect(_rename_lock)
	_name.text_submitted.connect(_submit.bind(_rename_room).unbind(1))
	_lock_name.text_submitted.connect(_submit.bind(_rename_lock).unbind(1))
	_role.item_selected.connect(_set_role)
	_kind.item_selected.connect(_set_kind)
	_key_room.item_selected.connect(_set_key_room)


## Shows the fields of [param room] or of [param link]. Either or both may be null.
func show_fields(
	document: GraphDocument, room: GraphDocument.Room, link: GraphDocument.Link
) -> void:
	# A field that is hidden loses the focus, which must not count as an edit.
	_room = null
	_link = null
	var is_locked := link != null and link.is_locked
	var shown := {
		_name: room, _role: room, _kind: link, _lock_name: is_locked, _key_room: is_locked
	}
	for field: Control in shown:
		field.get_parent_control().visible = true if shown[field] else false
	_hint.visible = room == null and link == null
	_document = document
	_room = room
	_link = link
	if room != null:
		_name.text = room.name
		var by_name := "%s (by name)" % room.role_by_name if room.role_by_name else "(none)"
		_fill(_role, by_name, document.role_colors.keys(), room.written_role)
	if link != null:
		_kind.selected = Kind.SECRET if link.is_secret else Kind.LOCKED if is_locked else Kind.OPEN
		_lock_name.text = link.lock_name
		var key_room: String = document.keys.get(link.lock_name, "")
		_fill(_key_room, "(any room)", document.rooms.keys(), key_room)


## Lets the user type the name of the room that is shown.
func edit_name() -> void:
	if _room != null:
		_name.grab_focus()
		_name.select_all()


func _add_field(title: String, field: Control, tooltip: String) -> void:
	var label := Label.new()
	label.text = title
	label.custom_minimum_size.x = 52 * EditorInterface.get_editor_scale()
	field.name = title
	field.tooltip_text = tooltip
	field.size_flags_horizontal = SIZE_EXPAND_FILL
	field.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	if field is OptionButton:
		(field as OptionButton).fit_to_longest_item = false
		(field as OptionButton).clip_text = true
	var row := HBoxContainer.new()
	row.add_child(label)
	row.add_child(field)
	add_child(row)


func _fill(menu: OptionButton, no_choice: String, names: Array, chosen: String) -> void:
	menu.clear()
	for text: String in [no_choice] + names:
		menu.add_item(text)
	menu.selected = names.find(chosen) + 1


func _submit(rename: Callable) -> void:
	rename.call()
	edited.emit()


func _rename_room() -> void:
	var new_name := _name.text.strip_edges()
	if _room == null or new_name == _room.name:
		return
	if _document.rename_room(_room.name, new_name):
		room_renamed.emit(_room.name, new_name)
		_room = null
	else:
		_name.text = _room.name


func _rename_lock() -> void:
	var new_name := _lock_name.text.strip_edges()
	if _link != null and new_name != _link.lock_name:
		_lock_name.text = _link.lock_name
		_document.lock(_link, new_name)


func _set_role(index: int) -> void:
	if _room != null:
		_document.set_role(_room.name, _role.get_item_text(index) if index > 0 else "")
	edited.emit()


func _set_kind(index: int) -> void:
	match index:
		Kind.OPEN:
			_document.open(_link)
		Kind.LOCKED:
			_document.lock(_link, _link.lock_name)
		Kind.SECRET:
			_document.make_secret(_link)
	edited.emit()


func _set_key_room(index: int) -> void:
	_document.set_key_room(_link, _key_room.get_item_text(index) if index > 0 else "")
	edited.emit()
