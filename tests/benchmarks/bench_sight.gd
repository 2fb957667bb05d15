extends Benchmark
## Sight and distance fields, called from GDScript, beside the same work in GDScript.

const RADIUS := 10
const EYES := 200


func run() -> void:
	await _compare("a cave", generator_of(DungeonCaveLayout.new()).generate())
	await _compare("BSP", generator_of(DungeonBspLayout.new()).generate())


func _compare(title: String, map: DungeonMap) -> void:
	var scripted := ScriptedSight.new(map)
	var rooms := map.get_cells_of(DungeonMap.CELL_ROOM)
	var eyes: Array[Vector2i] = []
	for index: int in EYES:
		eyes.append(rooms[floori(float(index) * rooms.size() / EYES)])
	if not _agree(map, scripted, eyes):
		missed += 1
		print("MISSED GDScript and the addon give different answers in ", title)

	var works: Array[Callable] = [
		func(_round: int) -> void:
			for eye: Vector2i in eyes:
				scripted.get_visible_cells(eye, RADIUS),
		func(_round: int) -> void:
			for eye: Vector2i in eyes:
				map.get_visible_cells(eye, RADIUS),
		func(index: int) -> void: scripted.flood(eyes[index * 6]),
		func(index: int) -> void: map.make_distance_field([eyes[index * 6]]),
	]
	var times := await medians(works, 31)
	at_least("GDScript / get_visible_cells(), in " + title, 20, times[0], times[1])
	at_least("GDScript / make_distance_field(), in " + title, 30, times[2], times[3])


func _agree(map: DungeonMap, scripted: ScriptedSight, eyes: Array[Vector2i]) -> bool:
	var field := map.make_distance_field([map.start])
	var distances := scripted.flood(map.start)
	for eye: Vector2i in eyes:
		var ours := map.get_visible_cells(eye, RADIUS)
		var theirs := scripted.get_visible_cells(eye, RADIUS)
		ours.sort()
		theirs.sort()
		if ours != theirs or field.get_distance(eye) != distances[eye.y * map.size.x + eye.x]:
			return false
	return true
