extends TestCase


func navigable(generator, properties = {}):
	return keep(Make.with(generator, properties.merged({build_navigation = true})))


func path_of(generator, from, to):
	var ends = [generator.cell_to_global(from), generator.cell_to_global(to)]
	if generator is Node2D:
		return NavigationServer2D.map_get_path(
			generator.get_world_2d().navigation_map, ends[0], ends[1], true
		)
	return NavigationServer3D.map_get_path(
		generator.get_world_3d().navigation_map, ends[0], ends[1], true
	)


## Checks that paths from the start arrive, with a body of the agent's radius clear of the walls.
func check_paths(generator, map):
	var reach = generator.agent_radius * 0.98
	for goal in [map.exit] + map.get_areas().map(func(area): return area.center):
		var path = path_of(generator, map.start, goal)
		check_eq(generator.global_to_cell(path[-1]), goal)
		var is_clear = true
		for leg in path.size() - 1:
			for step in 9:
				var at = path[leg].lerp(path[leg + 1], step / 8.0)
				for turn in 8:
					var way = Vector2.from_angle(turn * TAU / 8) * reach
					var edge = at + (way if generator is Node2D else Vector3(way.x, 0, way.y))
					is_clear = is_clear and map.is_walkable(generator.global_to_cell(edge))
		check(is_clear, "the way to %s keeps off the walls" % goal)


func test_paths_answer_at_level_ready_on_every_floor():
	for generator in [navigable(DungeonGenerator2D.new()), navigable(DungeonGenerator3D.new())]:
		generator.position.x = 37.3
		for layout in [DungeonBspLayout.new(), DungeonCaveLayout.new()]:
			generator.layout = layout
			generator.generate()
			check_paths(generator, await generator.level_ready)
			generator.seed += 1
			generator.generate_async()
			check_paths(generator, await generator.level_ready)


func test_isometric_and_scaled_layers_keep_the_radius():
	var tile_set = Make.with(Make.tile_set(1), {tile_shape = TileSet.TILE_SHAPE_ISOMETRIC})
	tile_set.tile_size = Vector2i(32, 16)
	var theme = Make.with(DungeonTheme2D.new(), {tile_set = tile_set})
	var settings = {theme = theme, scale = Vector2(2, 2), agent_radius = 12.0}
	var generator = navigable(DungeonGenerator2D.new(), settings)
	check_paths(generator, await generator.level_ready)


func test_paths_go_round_obstacles():
	var rule = {brush = Make.item_brush(8), density = 1.0, is_obstacle = true}
	var theme = Make.with(
		DungeonTheme3D.new(), {decorations = [Make.with(DungeonDecoration3D.new(), rule)]}
	)
	var pillars = keep(GridMap.new())
	var generator = navigable(
		DungeonGenerator3D.new(), {theme = theme, decoration_grid_map = pillars}
	)
	await generator.level_ready
	var cell = pillars.get_used_cells()[0]
	var at = generator.cell_to_global(Vector2i(cell.x, cell.z))
	var nearest = NavigationServer3D.map_get_closest_point(
		generator.get_world_3d().navigation_map, at
	)
	check(nearest.distance_to(at) > 1.49)


func test_level_ready_waits_for_navigation_that_the_tiles_carry():
	var tile_set = Make.tile_set(1)
	tile_set.add_navigation_layer()
	var square = NavigationPolygon.new()
	square.vertices = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	square.add_polygon([0, 1, 2, 3])
	tile_set.get_source(0).get_tile_data(Vector2i.ZERO, 0).set_navigation_polygon(0, square)
	var theme = Make.with(DungeonTheme2D.new(), {tile_set = tile_set})
	var generator = keep(Make.with(DungeonGenerator2D.new(), {theme = theme}))
	var map = await generator.level_ready
	check_eq(generator.global_to_cell(path_of(generator, map.start, map.exit)[-1]), map.exit)
	check_eq(generator.get_navigation_region(), null)


func test_a_radius_too_large_for_a_passage_is_a_warning():
	for radius in [9.0, 9000.0]:
		var generator = navigable(DungeonGenerator2D.new(), {agent_radius = radius})
		expect_warning("agent_radius %d is too large for a passage" % radius)
		var map = await generator.level_ready
		check_contains(map.get_warnings()[0], "Lower it below 8.00")
		generator.queue_free()
