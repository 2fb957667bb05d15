@tool
extends DungeonScriptLayout
## Islands in a lake. The generator adds the bridges.

## The surface between the islands.
@export var lake := &"water"
## The least distance between the middles of two islands, in cells.
@export_range(8, 64) var island_spacing := 12


func _carve(draft: DungeonDraft) -> void:
	for y: int in draft.size.y:
		for x: int in draft.size.x:
			draft.set_surface(Vector2i(x, y), lake)
	var space := Rect2i(Vector2i.ZERO, draft.size).grow(-border - 5)
	var is_taken := BitMap.new()
	is_taken.create(draft.size)
	for _attempt: int in maxi(1, space.get_area() >> 3):
		var x := draft.random_int(space.position.x, space.end.x - 1)
		var y := draft.random_int(space.position.y, space.end.y - 1)
		var middle := Vector2i(x, y).clamp(Vector2i.ONE, draft.size - Vector2i.ONE)
		if not is_taken.get_bitv(middle):
			is_taken.set_bit_rect(Rect2i(middle, Vector2i.ONE).grow(island_spacing - 1), true)
			_raise_island(draft, middle)


## An island is a few overlapping discs. Some islands have grass.
func _raise_island(draft: DungeonDraft, middle: Vector2i) -> void:
	var reach := island_spacing >> 2
	for _disc: int in draft.random_int(3, 7):
		var offset := Vector2i(draft.random_int(-reach, reach), draft.random_int(1 - reach, reach))
		_cover_disc(draft, middle + offset, draft.random_int(reach - 1, reach), &"")
	_cover_disc(draft, middle, reach, &"")
	if draft.random_float() < 0.4:
		_cover_disc(draft, middle, reach - 1, &"grass")


## An empty [param surface] leaves plain floor.
func _cover_disc(draft: DungeonDraft, center: Vector2i, radius: int, surface: StringName) -> void:
	for y: int in range(-radius, radius + 1):
		for x: int in range(-radius, radius + 1):
			if x * x + y * y < radius * (radius + 1):
				draft.set_surface(center + Vector2i(x, y), surface)
