extends Benchmark
## A tracker's frames on two sizes of map, with as many enemies for each cell on both.

const FRAMES := 2000


func run() -> void:
	var works: Array[Callable] = [await _walk_on(4 * SIDE), await _walk_on(SIDE >> 2)]
	var times := await medians(works, 31)
	at_most("a room tracker's frames at 1024×1024 / at 64×64", 1.5, times[0], times[1])


## Work in which the player changes room in every frame, and the game asks about that room.
func _walk_on(side: int) -> Callable:
	var generator := DungeonGenerator2D.new()
	generator.layout = Make.with(DungeonBspLayout.new(), {size = Vector2i(side, side)})
	generator.population = Make.population({enemy_budget = (side * side) >> 8})
	var player := Node2D.new()
	var tracker := DungeonRoomTracker.new()
	tracker.generator = generator
	tracker.follow = player
	tracker.room_entered.connect(
		func(room: DungeonMapArea) -> void: tracker.is_room_cleared(room.id)
	)
	for node: Node in [generator, player, tracker]:
		add_child(node)
	var map: DungeonMap = await generator.level_ready
	var places: Array[Vector2] = []
	for room: DungeonMapArea in map.get_rooms():
		places.append(generator.cell_to_global(room.center))
	return func(_round: int) -> void:
		for frame: int in FRAMES:
			player.position = places[frame % places.size()]
			tracker.notification(NOTIFICATION_INTERNAL_PROCESS)
