class_name ScriptedSight
extends RefCounted
## The addon's shadowcasting and a flood in typed GDScript. Both read a packed array.

const WAYS: Array[Vector2i] = [Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT, Vector2i.UP]

var _cells: PackedByteArray
var _width: int
var _eye: Vector2i
var _ahead: Vector2i
var _aside: Vector2i
var _reach: int
var _seen: Array[Vector2i]
var _diagonals: Dictionary[Vector2i, bool]


func _init(map: DungeonMap) -> void:
	_cells = map.get_cells()
	_width = map.size.x


func get_visible_cells(from: Vector2i, radius: int) -> Array[Vector2i]:
	_eye = from
	_reach = radius * (radius + 1)
	_seen = [from]
	_diagonals = {}
	for index: int in 4:
		_ahead = WAYS[index]
		_aside = WAYS[(index + 1) % 4]
		_scan(1, Vector2i(-1, 1), Vector2i(1, 1))
	_seen.append_array(_diagonals.keys())
	return _seen


## The steps from [param goal] to each cell, or -1.
func flood(goal: Vector2i) -> PackedInt32Array:
	var distances := PackedInt32Array()
	distances.resize(_cells.size())
	distances.fill(-1)
	var queue := PackedInt32Array([goal.y * _width + goal.x])
	var offsets := PackedInt32Array([1, _width, -1, -_width])
	distances[queue[0]] = 0
	var head := 0
	while head < queue.size():
		var index := queue[head]
		head += 1
		for offset: int in offsets:
			var next := index + offset
			if distances[next] < 0 and _cells[next] > DungeonMap.CELL_WALL:
				distances[next] = distances[index] + 1
				queue.append(next)
	return distances


func _blocks(cell: Vector2i) -> bool:
	return _cells[cell.y * _width + cell.x] <= DungeonMap.CELL_WALL


## A slope is so many columns in so many rows.
func _scan(depth: int, start: Vector2i, end: Vector2i) -> void:
	var first := floori(float(depth * start.x) / start.y + 0.5)
	var last := ceili(float(depth * end.x) / end.y - 0.5)
	var middle := _eye + _ahead * depth
	var room := _reach - depth * depth
	var lit_start := start
	var is_lit := false
	for column: int in range(first, last + 1):
		var cell := middle + _aside * column
		var is_near := column * column <= room
		var goes_on := is_near and not _blocks(cell)
		var is_seen := is_near
		if goes_on and (column == first or column == last):
			if column != 0 and _blocks(cell - _ahead) and _blocks(cell - _aside * signi(column)):
				goes_on = false
			is_seen = (
				goes_on and column * start.y >= depth * start.x and column * end.y <= depth * end.x
			)
		if is_seen:
			if absi(column) == depth:
				_diagonals[cell] = true
			else:
				_seen.append(cell)
		if goes_on != is_lit:
			var edge := Vector2i(2 * column - 1, 2 * depth)
			if is_lit:
				_scan(depth + 1, lit_start, edge)
			elif column != first:
				lit_start = edge
			is_lit = goes_on
	if is_lit:
		_scan(depth + 1, lit_start, end)
