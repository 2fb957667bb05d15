@tool
extends RefCounted
## What the text of a [DungeonGraphLayout] describes, and the undoable edits of that text.

const Steps := preload("steps.gd")

var layout: DungeonGraphLayout
## The generator whose roles apply, or null if it is not known.
var generator: Node
## Why the graph cannot be built, or why the last edit was refused.
var error := ""
## False while the text has a syntax error. The rooms and links are then the last that were read.
var is_readable := false
var rooms: Dictionary[String, Room] = {}
var links: Array[Link] = []
## The room of each key that the text places, by the name of its lock.
var keys: Dictionary[String, String] = {}
## The colour of each role that a room can get, by its id.
var role_colors: Dictionary[String, Color] = {}

var _read_from := []


class Room:
	var name: String
	## The role after the colon.
	var written_role: String
	## The role that the room has without a colon.
	var role_by_name: String


class Link:
	var from: String
	var to: String
	var is_locked: bool
	var is_secret: bool
	var lock_name: String


func _init(edited: DungeonGraphLayout, user: Node) -> void:
	layout = edited
	generator = user


## Makes the next [method read] read everything again.
func outdate() -> void:
	_read_from = []


## Reads the layout if it has changed, and returns whether it has.
func read() -> bool:
	var roles := _roles()
	var source := [layout.text, roles.duplicate()]
	if source == _read_from:
		return false
	_read_from = source
	var found: Dictionary = layout.call("_describe", roles, is_instance_valid(generator))
	error = found["error"]
	is_readable = "rooms" in found
	if is_readable:
		_take(found, roles)
	return true


func is_editable() -> bool:
	return is_readable and not is_foreign()


## Whether the layout is stored inside another scene, so that a change would not be saved.
func is_foreign() -> bool:
	var file := layout.resource_path.get_slice("::", 0)
	var root := EditorInterface.get_edited_scene_root()
	return file.get_extension() in ["tscn", "scn"] and (not root or root.scene_file_path != file)


## The link between two rooms in either order, or null.
func link_between(ends: PackedStringArray) -> Link:
	for link: Link in links:
		if link.from in ends and link.to in ends:
			return link
	return null


## Adds a room, linked to [param neighbor] unless that is empty. Returns the new room's name.
func add_room(neighbor: String) -> String:
	var name := _unused("room", rooms.keys())
	var step := ["add_linked_room", name, neighbor] if neighbor else ["add_room", name]
	return name if _edit("Add Room", [step]) else ""


func rename_room(name: String, new_name: String) -> bool:
	return _edit("Rename Room", [["rename_room", name, new_name]])


func remove_rooms(names: PackedStringArray) -> void:
	_edit("Delete Rooms", Array(names).map(func(it: String) -> Array: return ["remove_room", it]))


func set_role(name: String, role: String) -> void:
	_edit("Set Room Role", [["set_role", name, role]])


func add_link(from: String, to: String) -> void:
	if link_between([from, to]) == null:
		_edit("Link Rooms", [["open_link", from, to]])


func remove_link(link: Link) -> void:
	_edit("Delete Link", [["remove_link", link.from, link.to]])


func open(link: Link) -> void:
	_edit("Open Link", [["open_link", link.from, link.to]])


func make_secret(link: Link) -> void:
	_edit("Make Link Secret", [["hide_link", link.from, link.to]])


## Locks a link, or renames its lock. A key that no other lock needs gets the new name too.
func lock(link: Link, lock_name: String) -> void:
	var steps := [["lock_link", link.from, link.to, lock_name]]
	var is_alone := _lock_names().count(link.lock_name) == 1
	if lock_name and lock_name not in keys and link.lock_name in keys and is_alone:
		steps.append(["set_key_room", lock_name, keys[link.lock_name]])
	_edit("Lock Link", steps)


## Puts the key of a locked link in [param room], or anywhere if that is empty.
func set_key_room(link: Link, room: String) -> void:
	var lock_name := link.lock_name if link.lock_name else _unused("key", _lock_names())
	var steps := [["set_key_room", lock_name, room]]
	if room and not link.lock_name:
		steps.push_front(["lock_link", link.from, link.to, lock_name])
	_edit("Place Key", steps)


func _edit(action: String, steps: Array) -> bool:
	var typed_steps: Array[PackedStringArray] = []
	typed_steps.assign(steps)
	var result: Dictionary = layout.call("_edit", typed_steps)
	if "error" in result:
		error = result["error"]
		return false
	if result["text"] != layout.text:
		Steps.set_properties(action, layout, result)
	return true


func _take(found: Dictionary, roles: Array[DungeonRole]) -> void:
	rooms.clear()
	links.clear()
	role_colors.clear()
	var found_keys: Dictionary = found["keys"]
	keys.assign(found_keys)
	for role: DungeonRole in roles:
		if role != null and role.id:
			role_colors[String(role.id)] = Color(role.color, 1.0)
	for values: Dictionary in found["rooms"]:
		var room: Room = _filled(Room.new(), values)
		rooms[room.name] = room
		if room.written_role:
			role_colors.get_or_add(room.written_role, Color.GRAY)
	for values: Dictionary in found["links"]:
		links.append(_filled(Link.new(), values))


## The roles of the floor that has the layout, or else those of the generator.
func _roles() -> Array[DungeonRole]:
	if not is_instance_valid(generator):
		return []
	for level: DungeonFloor in generator.get("floors"):
		if level != null and level.layout == layout and level.room_roles.any(is_instance_valid):
			return level.room_roles
	return generator.get("room_roles")


func _lock_names() -> Array:
	return links.map(func(link: Link) -> String: return link.lock_name)


static func _filled(object: Object, values: Dictionary) -> Object:
	for property: String in values:
		object.set(property, values[property])
	return object


static func _unused(stem: String, names: Array) -> String:
	var number := 1
	while stem + str(number) in names:
		number += 1
	return stem + str(number)
