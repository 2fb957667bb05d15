extends SceneTree
## Plays the scenes that test_buttons.gd baked and edited, as a game.

const Editing := preload("editing.gd")

var test = TestCase.new()


func _initialize():
	create_timer(60.0).timeout.connect(quit.bind(1))
	await process_frame
	root.add_child(test)
	for path in OS.get_cmdline_user_args():
		var level = test.keep(load(path).instantiate())
		await play(level.get_node("Generator"))
		level.queue_free()
		await process_frame
	quit()


func play(generator):
	var map = generator.get_map()
	test.check_eq(map.to_json(), Editing.expected_map(generator).to_json(), "known at once")
	var cells = Make.cells_of(generator.get_target())
	var painted = Vector2i(-5, -5) if generator is Node2D else Vector3i(-5, 0, -5)
	var nodes = generator.get_children()
	var obstacles = generator.get_obstacle_cells()
	test.check_eq(obstacles.is_empty(), generator is Node2D, "the pillars are known at once")
	test.check_eq(await generator.generated, map)
	test.check_eq(await generator.level_ready, map)
	test.check_eq(generator.get_obstacle_cells(), obstacles)
	test.check(painted in cells and Make.cells_of(generator.get_target()) == cells)
	test.check_eq(generator.get_children(), nodes, "nothing is spawned again")
	test.check_eq(generator.get_spawn_node(2).position.x, -123)
	test.check_eq(generator.get_spawn_node(3), null)
	for spawn in map.get_spawns().filter(func(spawn): return spawn.index != 3):
		var carried = generator.get_spawn_node(spawn.index).get_meta("dungeon_spawn")
		test.check_eq([carried.cell, carried.entry_id], [spawn.cell, spawn.entry_id])

	var server = NavigationServer2D if generator is Node2D else NavigationServer3D
	var ends = [map.start, map.exit].map(generator.cell_to_global)
	var navigation = generator.get_navigation_region().get_navigation_map()
	var path = server.map_get_path(navigation, ends[0], ends[1], true)
	test.check_eq(generator.global_to_cell(path[-1]), map.exit)

	var baked = generator.get_node("Spawns").get_children()
	var next = generator.generate()
	await generator.level_ready
	test.check(
		not baked.any(func(node): return is_instance_valid(node)), "the baked nodes are freed"
	)
	test.check(generator.get_map() == next and painted not in Make.cells_of(generator.get_target()))
	test.check_eq(Editing.spawn_count(generator), next.get_spawns().size())
	print("Played ", generator.get_class())
