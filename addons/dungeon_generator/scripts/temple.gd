@tool
extends DungeonScriptLayout
## A row of halls from the start to the exit, with the same side rooms above and below.

## The length of one hall and the corridor after it, in cells.
@export_range(10, 32) var hall_spacing := 12


func _carve(draft: DungeonDraft) -> void:
	var space := Rect2i(Vector2i.ZERO, draft.size).grow(-border)
	var start := Vector2i(space.position.x + 5, space.get_center().y)
	var last := start
	for x: int in range(start.x, maxi(space.end.x - 4, start.x + 1), hall_spacing):
		var hall := Vector2i(x, start.y)
		var reach := Vector2i(draft.random_int(2, 4), draft.random_int(2, 5))
		_add_room_around(draft, hall, reach)
		draft.carve_corridor(last, hall)
		_add_wings(draft, hall, reach.y, space.end.y - 1 - hall.y)
		last = hall
	draft.mark(start, DungeonMap.SPAWN_START)
	draft.mark(last, DungeonMap.SPAWN_EXIT)


## Adds rooms above and below [param hall], from [param used] to [param limit] cells away from it.
func _add_wings(draft: DungeonDraft, hall: Vector2i, used: int, limit: int) -> void:
	while draft.random_float() < 0.9:
		var reach := Vector2i(draft.random_int(2, 4), draft.random_int(1, 2))
		var distance := used + draft.random_int(4, 5) + reach.y
		used = distance + reach.y
		if used > limit:
			return
		for side: Vector2i in [Vector2i.UP, Vector2i.DOWN]:
			_add_room_around(draft, hall + side * distance, reach)
			draft.carve_corridor(hall, hall + side * distance)


func _add_room_around(draft: DungeonDraft, center: Vector2i, reach: Vector2i) -> void:
	draft.add_room(Rect2i(center - reach, reach * 2 + Vector2i.ONE))
