@tool
extends GraphEdit
## Shows the rooms and links of a graph, and keeps their places and the selection.
##
## GraphEdit's own connections run from a right side to a left side. A link has no direction, so
## this script draws links itself, from the middle of one room to the middle of the other.

signal selection_changed
signal room_double_clicked
signal background_double_clicked(place: Vector2)

const GraphDocument := preload("graph_document.gd")
const GraphRoom := preload("graph_room.gd")

## The length of a link across and down. Rooms and the panel are both wider than they are high.
const LINK_LENGTH := Vector2(130, 66)
const CLICK_DISTANCE := 8.0
const MARGIN := 16.0

var selected_rooms := PackedStringArray()
## The two rooms of the selected link, or empty.
var selected_link := PackedStringArray()

var _document: GraphDocument
var _nodes: Dictionary[String, GraphRoom] = {}
## The middle of each room. Removed rooms stay in it, so that undo finds their places.
var _places: Dictionary[String, Vector2] = {}
var _is_linking := false
var _is_selecting := false
## Whether the zoom follows the panel's size, which it does until the user touches the view.
var _keeps_framed := true
var _scale := EditorInterface.get_editor_scale()


func _init() -> void:
	minimap_enabled = false
	snapping_enabled = false
	show_grid = false
	show_menu = false
	zoom_min = 0.05
	connection_lines_curvature = 0.0
	layout_direction = LAYOUT_DIRECTION_LTR
	connection_drag_started.connect(_set_linking.bind(true).unbind(3))
	connection_drag_ended.connect(_set_linking.bind(false))
	node_selected.connect(_on_node_selection_changed.unbind(1))
	node_deselected.connect(_on_node_selection_changed.unbind(1))
	end_node_move.connect(_on_nodes_moved)
	resized.connect(_frame, CONNECT_DEFERRED)


func _draw() -> void:
	if _document == null:
		return
	var selected := _document.link_between(selected_link)
	for link: GraphDocument.Link in _document.links:
		var ends := _ends_of(link)
		var color := GraphRoom.editor_color("warning_color" if link.is_locked else "font_color")
		var width := _scale * maxf(zoom, 0.5)
		if link == selected:
			draw_line(ends[0], ends[1], GraphRoom.editor_color("accent_color"), 6 * width, true)
		if link.is_secret:
			draw_dashed_line(
				ends[0], ends[1], Color(color, 0.7), 1.5 * width, 5 * width, true, true
			)
		else:
			draw_line(ends[0], ends[1], Color(color, 0.7), 1.5 * width, true)
	for link: GraphDocument.Link in _document.links:
		if link.is_locked:
			_draw_lock(link)


func _gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click == null or not click.pressed:
		return
	_keeps_framed = false
	if click.button_index != MOUSE_BUTTON_LEFT:
		return
	var is_under := func(node: GraphRoom) -> bool: return node.get_rect().has_point(click.position)
	if _nodes.values().any(is_under):
		if click.double_click:
			accept_event()
			room_double_clicked.emit()
		return
	var link := _link_at(click.position)
	if link != null:
		accept_event()
		select([], [link.from, link.to])
	elif click.double_click:
		accept_event()
		background_double_clicked.emit(place_at(click.position))
	elif selected_link:
		select([])


# A link can be dropped anywhere on a room, but only the dot starts one.
func _is_in_input_hotzone(in_node: Object, _in_port: int, mouse_position: Vector2) -> bool:
	return _is_linking and (in_node as Control).get_rect().has_point(mouse_position * zoom)


func show_graph(document: GraphDocument) -> void:
	if _document == null or document.layout != _document.layout:
		_places.clear()
		select([])
	_document = document
	for room_name: String in _nodes.keys():
		if room_name not in document.rooms:
			_nodes[room_name].free()
			_nodes.erase(room_name)
	for room: GraphDocument.Room in document.rooms.values():
		if room.name not in _nodes:
			_nodes[room.name] = GraphRoom.new()
			add_child(_nodes[room.name])
		_nodes[room.name].show_room(room, document)
	if _places.has_all(_nodes.keys()):
		_move_nodes()
	else:
		arrange()
	var still_selected := _nodes.keys().filter(
		func(it: String) -> bool: return it in selected_rooms
	)
	select(still_selected, selected_link)


## Finds a new place for every room, and shows them all.
func arrange() -> void:
	if not _document.is_readable:
		return
	var points: PackedVector2Array = _document.layout.call("_arrange")
	var names := _document.rooms.keys()
	var widths := _nodes.values().map(func(node: GraphRoom) -> float: return node.size.x)
	var widest: float = (widths + [0.0]).max()
	var length := (LINK_LENGTH * _scale).max(Vector2(widest * 1.25, 0))
	_places.clear()
	for index: int in names.size():
		_places[names[index]] = points[index] * length
	_move_nodes()
	_keeps_framed = true
	_frame.call_deferred()


func select(rooms: PackedStringArray, link: PackedStringArray = []) -> void:
	selected_rooms = rooms
	selected_link = link
	_is_selecting = true
	for node: GraphRoom in _nodes.values():
		node.selected = node.room_name in rooms
	_is_selecting = false
	queue_redraw()
	selection_changed.emit()


## Says where a room goes that the text has just gained, and selects it.
func expect_room(room_name: String, place: Vector2) -> void:
	_places[room_name] = place
	selected_rooms = [room_name]
	selected_link = []


func place_of(room_name: String) -> Vector2:
	return _places[room_name]


## The place in the graph that is shown at a [param point] of this control.
func place_at(point: Vector2) -> Vector2:
	return (point + scroll_offset) / zoom


## The place around [param middle] that is farthest from every room.
func free_place_near(middle: Vector2) -> Vector2:
	var length := LINK_LENGTH * _scale
	var best := middle
	var best_room := 0.0
	for turn: int in 12:
		var place := middle + Vector2.from_angle(turn * TAU / 12) * length
		var room := INF
		for node: GraphRoom in _nodes.values():
			room = minf(room, ((node.get_middle() - place) / length).length())
		if room > best_room + 0.01:
			best = place
			best_room = room
	return best


## The room of the node that GraphEdit's signals call [param node_name].
func room_of(node_name: StringName) -> String:
	return (get_node(NodePath(node_name)) as GraphRoom).room_name


func _set_linking(is_linking: bool) -> void:
	_is_linking = is_linking


func _move_nodes() -> void:
	for node: GraphRoom in _nodes.values():
		node.position_offset = _places[node.room_name] - node.size / 2.0


func _frame() -> void:
	if not _keeps_framed or _nodes.is_empty():
		return
	var first: GraphRoom = _nodes.values()[0]
	var bounds := Rect2(first.position_offset, first.size)
	for node: GraphRoom in _nodes.values():
		bounds = bounds.merge(Rect2(node.position_offset, node.size))
	var fit := size / bounds.grow(MARGIN * _scale).size
	zoom = minf(minf(fit.x, fit.y), 1.0)
	# The first assignment is clamped to old limits, and makes GraphEdit compute the new ones.
	for _try: int in 2:
		scroll_offset = bounds.get_center() * zoom - size / 2.0


func _ends_of(link: GraphDocument.Link) -> PackedVector2Array:
	return [
		_nodes[link.from].get_middle() * zoom - scroll_offset,
		_nodes[link.to].get_middle() * zoom - scroll_offset,
	]


func _link_at(point: Vector2) -> GraphDocument.Link:
	var nearest: GraphDocument.Link = null
	var least := CLICK_DISTANCE * _scale
	for link: GraphDocument.Link in _document.links:
		var ends := _ends_of(link)
		var on_link := Geometry2D.get_closest_point_to_segment(point, ends[0], ends[1])
		if point.distance_to(on_link) < least:
			least = point.distance_to(on_link)
			nearest = link
	return nearest


func _draw_lock(link: GraphDocument.Link) -> void:
	var ends := _ends_of(link)
	var icon := get_theme_icon("Lock", "EditorIcons")
	var font := get_theme_font("font", "Label")
	var font_size := roundi(get_theme_font_size("font_size", "Label") * 0.9)
	var color := GraphRoom.editor_color("warning_color")
	var width := font.get_string_size(link.lock_name, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size).x
	var tag := Rect2(Vector2.ZERO, icon.get_size() + Vector2(width, 0))
	draw_set_transform((ends[0] + ends[1] - tag.size * zoom) / 2.0, 0.0, Vector2.ONE * zoom)
	draw_rect(tag.grow(_scale), GraphRoom.editor_color("dark_color_2"))
	draw_texture(icon, Vector2.ZERO, color)
	var baseline := icon.get_size() * Vector2(1.0, 0.8)
	draw_string(font, baseline, link.lock_name, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, color)


func _on_node_selection_changed() -> void:
	if not _is_selecting:
		select(
			_nodes.keys().filter(func(room_name: String) -> bool: return _nodes[room_name].selected)
		)


func _on_nodes_moved() -> void:
	for node: GraphRoom in _nodes.values():
		_places[node.room_name] = node.get_middle()
