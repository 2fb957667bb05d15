extends Control
## A small map of the grid, drawn from nothing but each room's slot and exits.

const PITCH := Vector2(36.0, 26.0)
const ROOM_SIZE := Vector2(28.0, 18.0)
const BACKDROP := Color("0e0e14")
const CURRENT := Color("f5b854")
const VISITED := Color("a9adc2")
const UNSEEN := Color("4e546a")

var _rooms: Array[DungeonMapArea] = []
var _visited: Dictionary[Vector2i, bool] = {}
var _current: Vector2i


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size).grow(6.0), BACKDROP)
	for room: DungeonMapArea in _rooms:
		for way: Vector2i in room.exits:
			draw_line(_middle_of(room.slot), _middle_of(room.slot + way), UNSEEN, 4.0)
	for room: DungeonMapArea in _rooms:
		var color := VISITED if room.slot in _visited else UNSEEN
		var rect := Rect2(_middle_of(room.slot) - ROOM_SIZE / 2.0, ROOM_SIZE)
		draw_rect(rect, CURRENT if room.slot == _current else color)


func show_rooms(rooms: Array[DungeonMapArea]) -> void:
	_rooms = rooms
	_visited.clear()
	size = Vector2.ZERO
	for room: DungeonMapArea in rooms:
		size = size.max(Vector2(room.slot + Vector2i.ONE) * PITCH)
	queue_redraw()


func visit(slot: Vector2i) -> void:
	_current = slot
	_visited[slot] = true
	queue_redraw()


func _middle_of(slot: Vector2i) -> Vector2:
	return (Vector2(slot) + Vector2(0.5, 0.5)) * PITCH
