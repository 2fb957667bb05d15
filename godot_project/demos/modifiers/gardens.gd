@tool
extends DungeonScriptModifier
## Lets grass grow along the walls of some rooms.

@export_range(0.0, 1.0) var share_of_rooms := 0.4


func _modify(draft: DungeonDraft) -> void:
	for room: Rect2i in draft.get_room_rects():
		if draft.random_float() < share_of_rooms:
			_plant(draft, room)


func _plant(draft: DungeonDraft, room: Rect2i) -> void:
	var middle := room.grow(-2)
	for y: int in range(room.position.y, room.end.y):
		for x: int in range(room.position.x, room.end.x):
			var cell := Vector2i(x, y)
			var is_bare := (
				draft.get_cell(cell) == DungeonMap.CELL_ROOM and not draft.get_surface(cell)
			)
			if is_bare and not (middle.has_area() and middle.has_point(cell)):
				draft.set_surface(cell, &"grass")
