extends TestCase
## Calls from a thread that is not the main one.


func on_thread(work):
	var thread = Thread.new()
	thread.start(work)
	# Godot needs the main thread to load meshes.
	while thread.is_alive():
		await frames()
	return thread.wait_to_finish()


func test_a_generator_in_the_tree_refuses_and_keeps_its_level():
	expect_error("Call generate_async() from the main thread")
	for kind in [DungeonGenerator2D, DungeonGenerator3D]:
		var generator = keep(kind.new())
		var map = await generator.level_ready
		var cells = Make.cells_of(generator.get_target())
		generator.seed += 1
		check_eq(await on_thread(generator.generate), null)
		check_contains(generator.get_last_error(), "generate() was called from a thread")
		check_eq(await on_thread(generator.apply.bind(map)), false)
		await on_thread(generator.clear)
		var results = []
		await on_thread(func(): generator.generate_async().connect(results.append))
		await frames(2)
		check_eq([results, generator.get_map()], [[null], map])
		check(Make.cells_of(generator.get_target()) == cells)


func test_targets_in_the_tree_are_refused_too():
	expect_error("was called from a thread")
	var grid = keep(GridMap.new())
	var generator = Make.with(DungeonGenerator3D.new(), {grid_map = grid})
	check_eq(await on_thread(generator.generate), null)
	Make.with(generator, {grid_map = null, spawn_parent = grid})
	check_eq(await on_thread(generator.generate), null)
	generator.generate()
	check_eq(await on_thread(generator.fill_grid_map.bind(grid, null)), false)
	check_eq(grid.get_used_cells(), [])
	generator.free()


func test_a_generator_outside_the_tree_works():
	for kind in [DungeonGenerator2D, DungeonGenerator3D]:
		var settings = {population = DungeonPopulation.new(), build_navigation = true}
		var generator = Make.with(kind.new(), settings)
		var map = await on_thread(generator.generate)
		check_eq(generator.get_child_count(), map.get_spawns().size())
		check_eq(await keep(generator).level_ready, map)
		var direct = keep(Make.with(kind.new(), settings))
		direct.generate()
		check(Make.cells_of(generator.get_target()) == Make.cells_of(direct.get_target()))


func test_frames_go_on_while_a_thread_fills_a_grid_map_again_and_again():
	var layout = Make.with(DungeonBspLayout.new(), {size = Vector2i(128, 128)})
	var generator = Make.with(DungeonGenerator3D.new(), {layout = layout})
	var repeat = func():
		for level_seed in 4:
			generator.seed = level_seed
			generator.generate()
	await on_thread(repeat)
	await keep(generator).level_ready
	var direct = keep(Make.with(DungeonGenerator3D.new(), {layout = layout, seed = 3}))
	direct.generate()
	check(Make.cells_of(generator.get_target()) == Make.cells_of(direct.get_target()))
