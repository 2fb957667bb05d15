@tool
extends DungeonScriptLayout
## Rooms at random places. The generator joins them, and adds the walls and the doors.

@export_range(1, 1000) var attempts := 200
@export_range(1, 16) var room_gap := 3


## The draft starts as solid rock. Press F1 and search for DungeonDraft to see what it can do.
func _carve(draft: DungeonDraft) -> void:
	for _attempt: int in attempts:
		# Unlike randi(), the draft's random numbers follow the seed.
		var width := draft.random_int(5, 11)
		var height := draft.random_int(4, 8)
		var x := draft.random_int(border, draft.size.x - border - width)
		var y := draft.random_int(border, draft.size.y - border - height)
		var room := Rect2i(x, y, width, height)
		if _is_free(draft, room.grow(room_gap)):
			draft.add_room(room)


func _is_free(draft: DungeonDraft, rect: Rect2i) -> bool:
	for room: Rect2i in draft.get_room_rects():
		if room.intersects(rect):
			return false
	return true
