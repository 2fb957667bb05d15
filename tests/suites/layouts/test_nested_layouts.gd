extends TestCase
## Script, walker and example layouts as storeys and as chunks.

const SIZE = Vector2i(40, 32)

var threads = {}


func layouts():
	var carve = func(draft):
		threads[OS.get_thread_caller_id()] = true
		for corner in [Vector2i(3, 3), draft.size - Vector2i(draft.random_int(14, 18), 14)]:
			draft.add_room(Rect2i(corner, Vector2i(10, 9)))
	return [DungeonWalkerLayout.new(), DungeonExampleLayout.new(), Make.carver(carve)]


func test_each_is_a_storey_of_a_stack():
	var settings = {layouts = layouts(), size = SIZE, storey_count = 3}
	var level = Make.with(
		DungeonFloor.new(), {layout = Make.with(DungeonStackLayout.new(), settings)}
	)
	var generator = keep(Make.with(DungeonGenerator3D.new(), {generate_on_ready = false}))
	generator.floors = [level]
	var map = await generator.generate_async()
	check_eq([map.get_storey_count(), map.get_storey(2).size], [3, SIZE])
	check(map.get_storey(1).get_doors().size() > 2 and map.get_stairs().size() >= 2)
	check_eq(DungeonMap.get_json_error(map.to_json()), "")
	check_eq(generator.find_seeds(DungeonQuery.new(), 4, 4).size(), 4)
	check_eq(threads.keys(), [OS.get_main_thread_id()])


func test_each_makes_the_chunks_of_a_world():
	for layout in layouts():
		var world = Worlds.make(self, false, {layout = layout, chunk_size = SIZE})
		check(world.generate())
		await Worlds.visit(world, Vector2i(1, 0))
		var map = world.make_chunk_map(Vector2i(1, 0))
		check_eq(map.size, SIZE)
		check(map.get_openings().size() >= 4)
		for opening in map.get_openings():
			check(map.find_path(map.get_openings()[0], opening).size() > 0, layout.get_class())
	check_eq(threads.keys(), [OS.get_main_thread_id()])
