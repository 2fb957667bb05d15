extends TestCase
## Storeys in 2D, where only the visible one is in play.


func generator_of(properties = {}):
	var settings = properties.merged({build_navigation = true, seed = 3})
	return keep(Storeys.generator(DungeonGenerator2D.new(), settings))


func is_solid(generator, cell):
	var point = Make.with(
		PhysicsPointQueryParameters2D.new(), {position = generator.cell_to_global(cell)}
	)
	return not generator.get_world_2d().direct_space_state.intersect_point(point).is_empty()


func check_only(generator, index):
	await physics_frames(8)
	var storey = generator.get_map().get_storey(index)
	for other in 3:
		check_eq(generator.get_storey_target(other).is_visible_in_tree(), other == index)
	check(storey.get_cells_of(DungeonMap.CELL_WALL).all(func(it): return is_solid(generator, it)))
	check(not Storeys.floor_of(storey).any(func(it): return is_solid(generator, it)))
	for node in Storeys.spawn_nodes(generator):
		var is_here = node.get_meta("dungeon_spawn").storey == index
		check_eq([node.visible, node.can_process()], [is_here, is_here])
	var ends = [storey.start, storey.exit].map(generator.cell_to_global)
	var navigation = generator.get_world_2d().navigation_map
	var path = Array(NavigationServer2D.map_get_path(navigation, ends[0], ends[1], true))
	check_eq(generator.global_to_cell(path[-1]), storey.exit)
	check(path.all(func(it): return storey.is_walkable(generator.global_to_cell(it))))
	check_eq(generator.global_to_storey(ends[0]), index)
	for wall in storey.get_cells_of(DungeonMap.CELL_WALL).slice(0, -1, 7):
		var point = generator.cell_to_global(wall)
		check_ne(NavigationServer2D.map_get_closest_point(navigation, point), point, str(wall))


func test_only_the_visible_storey_shows_collides_and_has_paths():
	for name in ["stone_2d", "moss_2d"]:
		var population = DungeonPopulation.new()
		var generator = generator_of({theme = Storeys.theme(name), population = population})
		generator.generate()
		await generator.level_ready
		await check_only(generator, 0)
		for index in [2, 1, 0]:
			generator.visible_storey = index
			await check_only(generator, index)
		generator.free()


func test_a_hidden_storey_that_was_dug_has_no_navigation_either():
	var generator = generator_of()
	var map = generator.generate()
	await generator.level_ready
	for index in 3:
		var walls = map.get_storey(index).get_cells_of(DungeonMap.CELL_WALL)
		var inner = walls.filter(Rect2i(Vector2i.ZERO, map.size).grow(-1).has_point)
		check(generator.dig_map_cells([inner[0]], index))
	for index in [0, 1]:
		generator.visible_storey = index
		await physics_frames(8)
		await check_only(generator, index)


func test_the_next_level_opens_on_the_storey_of_its_start():
	var generator = generator_of()
	generator.generate()
	await generator.level_ready
	generator.visible_storey = 2
	generator.depth += 1
	generator.generate_async()
	await generator.level_ready
	check_eq(generator.visible_storey, 0)
	await check_only(generator, 0)


func test_a_game_can_move_a_spawn_to_another_storey():
	var generator = generator_of({population = DungeonPopulation.new()})
	generator.generate()
	await generator.level_ready
	await frames()
	var nodes = [0, 1].map(generator.get_spawn_node)
	nodes[0].set_meta("dungeon_storey", 1)
	nodes[1].set_meta("dungeon_storey", -1)
	for index in [1, 2, 0]:
		generator.visible_storey = index
		await frames()
		check_eq(nodes.map(func(it): return it.visible), [index == 1, true])


func test_a_stair_spawn_leads_to_the_spawn_at_its_other_end():
	var entries = [DungeonMap.SPAWN_STAIR_UP, DungeonMap.SPAWN_STAIR_DOWN].map(
		func(kind): return Make.entry(kind, {scene_2d = Make.scene(Area2D.new())})
	)
	var generator = generator_of({population = Make.population({entries = entries})})
	generator.generate()
	await generator.level_ready
	var stairs = {}
	for node in Storeys.spawn_nodes(generator).filter(func(it): return it is Area2D):
		var spawn = node.get_meta("dungeon_spawn")
		check_eq(node.global_position, generator.cell_to_global(spawn.cell))
		stairs[Vector3i(spawn.cell.x, spawn.storey, spawn.cell.y)] = spawn
	check_eq(stairs.size(), 4)
	for at in stairs:
		check_eq(stairs[stairs[at].leads_to].leads_to, at)
		check_eq(stairs[at].kind == DungeonMap.SPAWN_STAIR_DOWN, stairs[at].leads_to.y > at.y)
