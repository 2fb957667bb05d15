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
	theme.floor_brush = Make.tile_brush(0)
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


## A generator whose floor tile or item has navigation of its own.
func with_own_navigation(is_3d):
	if is_3d:
		var library = Make.mesh_library(["floor"])
		var mesh = NavigationMesh.new()
		mesh.vertices = [
			Vector3(-1, 0.5, -1), Vector3(1, 0.5, -1), Vector3(1, 0.5, 1), Vector3(-1, 0.5, 1)
		]
		mesh.add_polygon([0, 1, 2, 3])
		library.set_item_navigation_mesh(0, mesh)
		var grid = keep(Make.with(GridMap.new(), {mesh_library = library, bake_navigation = true}))
		return keep(Make.with(DungeonGenerator3D.new(), {grid_map = grid}))
	var tile_set = Make.tile_set(1)
	tile_set.add_navigation_layer()
	var square = NavigationPolygon.new()
	square.vertices = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	square.add_polygon([0, 1, 2, 3])
	tile_set.get_source(0).get_tile_data(Vector2i.ZERO, 0).set_navigation_polygon(0, square)
	var theme = Make.with(
		DungeonTheme2D.new(), {tile_set = tile_set, floor_brush = Make.tile_brush(0)}
	)
	return keep(Make.with(DungeonGenerator2D.new(), {theme = theme}))


## How many of the paths from the start to the areas do not arrive, or cross a wall.
func bad_path_count(generator, map):
	var is_bad = func(area):
		var path = path_of(generator, map.start, area.center)
		for leg in path.size() - 1:
			for step in 16:
				var at = path[leg].lerp(path[leg + 1], step / 16.0)
				# A path may run along the very edge of a wall.
				var cells = [[-1, -1], [-1, 1], [1, -1], [1, 1]].map(
					func(way):
						var off = (
							Vector2(way[0], way[1]) if at is Vector2 else Vector3(way[0], 0, way[1])
						)
						return generator.global_to_cell(at + off * 0.01)
				)
				if not cells.any(map.is_walkable):
					return true
		return path.is_empty() or generator.global_to_cell(path[-1]) != area.center
	return map.get_areas().filter(is_bad).size()


## A hall that a wall cuts in two, but for one row. Its start and its exit never move.
func hall_with_gap(gap):
	var rows = ["#".repeat(43)]
	for y in range(1, 29):
		var middle = "+" if y == gap else "#"
		var row = "#%s%s%s#" % [".".repeat(20), middle, ".".repeat(20)]
		rows.append("#<%s>#" % row.substr(2, 39) if y == 14 else row)
	return Make.drawn("\n".join(rows + rows.slice(0, 1)))


func test_level_ready_waits_for_navigation_that_the_tiles_carry():
	for is_3d in [false, true]:
		var generator = with_own_navigation(is_3d)
		for turn in 6:
			generator.layout = hall_with_gap(1 if turn % 2 else 28)
			generator.call("generate" if turn < 4 else "generate_async")
			check_eq(bad_path_count(generator, await generator.level_ready), 0, str(turn))
		check_eq(generator.get_navigation_region(), null)
		var server = NavigationServer3D if is_3d else NavigationServer2D
		var world = generator.get_world_3d() if is_3d else generator.get_world_2d()
		var regions = server.map_get_regions(world.navigation_map)
		check_eq(
			regions.size(), generator.get_map().get_stats().walkable_cells, "one for each cell"
		)


func test_two_kinds_of_navigation_at_once_are_a_warning():
	for is_3d in [false, true]:
		var generator = Make.with(with_own_navigation(is_3d), {build_navigation = true})
		expect_warning("build_navigation is on")
		var warnings = "".join(generator.generate().get_warnings())
		var switch = "bake_navigation" if is_3d else "navigation_enabled"
		check_contains(warnings, switch)
		# A GridMap leaks if it has cells when bake_navigation is turned off.
		generator.clear()
		generator.get_target().set(switch, false)
		check_eq(Array(generator.generate().get_warnings()), [])


func test_narrow_passages_hold_on_a_coarse_merge_grid():
	# From Godot 4.5 on, the grid is at most a tenth of the map's cell. These cells make it as
	# coarse as it is in 4.4.
	for case in [[true, 2.5, 0.5], [false, 10.0, 7.8]]:
		var is_3d = case[0]
		var setting = "navigation/%s/default_cell_size" % ("3d" if is_3d else "2d")
		var server = NavigationServer3D if is_3d else NavigationServer2D
		if not server.has_method("map_set_merge_rasterizer_cell_scale"):
			continue
		var usual = ProjectSettings.get_setting(setting)
		ProjectSettings.set_setting(setting, case[1])
		for is_in_tree in [true, false]:
			var viewport = keep(Make.with(SubViewport.new(), {own_world_3d = true}))
			var world = viewport.find_world_3d() if is_3d else viewport.world_2d
			server.map_set_cell_size(world.navigation_map, case[1])
			var generator = DungeonGenerator3D.new() if is_3d else DungeonGenerator2D.new()
			Make.with(generator, {build_navigation = true, agent_radius = case[2]})
			if is_3d:
				generator.get_target().cell_size = Vector3.ONE * 1.2
			if is_in_tree:
				viewport.add_child(generator)
			generator.generate()
			if not is_in_tree:
				viewport.add_child(generator)
			check_eq(bad_path_count(generator, await generator.level_ready), 0, str(case))
		ProjectSettings.set_setting(setting, usual)


func test_a_radius_too_large_for_a_passage_is_a_warning():
	for radius in [9.0, 9000.0]:
		var generator = navigable(DungeonGenerator2D.new(), {agent_radius = radius})
		expect_warning("agent_radius %d is too large for a passage" % radius)
		var map = await generator.level_ready
		check_contains(map.get_warnings()[0], "Lower it below 8.00")
		generator.queue_free()
