extends Control
## Draws one stage of a BSP dungeon from the map's partitions and areas.

enum Stage { SPLITS, ROOMS, CORRIDORS }

const PAPER := Color("1f2030")
const LEAF := Color("4a5580")
const OUTLINE := Color(1.0, 1.0, 1.0, 0.16)
const ROOM := Color("ded4ba")
const CORRIDOR := Color("ff8a4c")

@export var stage: Stage

var map: DungeonMap:
	set(value):
		map = value
		queue_redraw()

## How many splits deep the first stage goes.
var depth := 0:
	set(value):
		depth = value
		queue_redraw()


func _draw() -> void:
	if map == null:
		return
	var fit := size / Vector2(map.size)
	var cell_size := minf(fit.x, fit.y)
	var corner := (size - Vector2(map.size) * cell_size) / 2.0
	draw_set_transform(corner, 0.0, Vector2.ONE * cell_size)
	draw_rect(Rect2(Vector2.ZERO, map.size), PAPER)
	for partition: Dictionary in map.get_partitions():
		_draw_partition(partition)
	if stage != Stage.SPLITS:
		for room: DungeonMapArea in map.get_rooms():
			draw_rect(room.rect, ROOM)
	if stage == Stage.CORRIDORS:
		for kind: int in [DungeonMap.CELL_CORRIDOR, DungeonMap.CELL_DOOR]:
			for cell: Vector2i in map.get_cells_of(kind):
				draw_rect(Rect2(cell, Vector2.ONE), CORRIDOR)


func _draw_partition(partition: Dictionary) -> void:
	var rect: Rect2i = partition["rect"]
	var level: int = partition["depth"]
	var is_leaf: bool = partition["is_leaf"]
	if stage == Stage.SPLITS and (level == depth or is_leaf and level < depth):
		draw_rect(Rect2(rect).grow(-0.3), LEAF)
	elif stage == Stage.ROOMS and is_leaf:
		draw_rect(rect, OUTLINE, false)
