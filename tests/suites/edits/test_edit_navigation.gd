extends TestCase
## Collision and navigation after edits.

const ROOMS = """
	#########
	#<..#...#
	#...#..>#
	#...#...#
	#.......#
	#########
"""


func generators(properties = {}):
	var settings = properties.merged({build_navigation = true, generate_on_ready = false})
	var both = [DungeonGenerator2D.new(), DungeonGenerator3D.new()]
	return both.map(func(it): return keep(Make.with(it, settings)))


func path_of(generator, from, to, layers = 1):
	var server = NavigationServer2D if generator is Node2D else NavigationServer3D
	var world = generator.get_navigation_region().get_navigation_map()
	var ends = [from, to].map(generator.cell_to_global)
	return server.map_get_path(world, ends[0], ends[1], true, layers)


func arrives(generator, from, to, layers = 1):
	var path = path_of(generator, from, to, layers)
	return path.size() > 0 and generator.global_to_cell(path[-1]) == to


## The engine takes a few physics frames for a new mesh.
func until(condition, message):
	for frame in 120:
		if condition.call():
			return check(true)
		await physics_frames(1)
	return check(false, message)


func is_solid(generator, cell):
	var at = generator.cell_to_global(cell)
	if generator is Node2D:
		var query = Make.with(PhysicsPointQueryParameters2D.new(), {position = at})
		return not generator.get_world_2d().direct_space_state.intersect_point(query).is_empty()
	var ray = PhysicsRayQueryParameters3D.create(
		at + Vector3(-1.5, 0.5, 0), at + Vector3(0, 0.5, 0)
	)
	return not generator.get_world_3d().direct_space_state.intersect_ray(ray).is_empty()


func test_collision_and_paths_follow_digging_and_filling():
	for generator in generators({layout = Make.drawn(ROOMS)}):
		var map = generator.generate()
		await generator.level_ready
		var gap = Vector2i(4, 2)
		check(is_solid(generator, gap) and path_of(generator, Vector2i(3, 2), map.exit).size() > 2)
		check(generator.dig_map_cells([gap]))
		await until(
			func(): return path_of(generator, Vector2i(3, 2), map.exit).size() == 2, "short"
		)
		check(not is_solid(generator, gap))
		check(generator.fill_map_cells([gap, Vector2i(4, 4)]))
		await until(func(): return not arrives(generator, map.start, map.exit), "no way is left")
		check(is_solid(generator, gap))


func test_paths_cross_the_parts_of_a_large_level_and_keep_the_regions_layers():
	var layout = Make.with(DungeonBspLayout.new(), {size = Vector2i(230, 200)})
	for generator in generators({layout = layout}):
		var map = generator.generate()
		await generator.level_ready
		var region = generator.get_navigation_region()
		region.navigation_layers = 2
		var tunnel = range(1, 229).map(func(x): return Vector2i(x, 1))
		tunnel += range(2, map.start.y).map(func(y): return Vector2i(map.start.x, y))
		check(generator.dig_map_cells(tunnel))
		for goal in [Vector2i(1, 1), Vector2i(228, 1), map.exit]:
			await until(arrives.bind(generator, map.start, goal, 2), "a path to %s" % goal)
		check(generator.get_navigation_region() == region)
		check(not arrives(generator, map.start, map.exit, 1))
		region.navigation_layers = 1
		await until(arrives.bind(generator, map.start, map.exit, 1), "the parts change with it")


func test_level_ready_waits_for_an_edit_that_comes_before_it():
	for generator in generators({layout = Make.drawn(ROOMS)}):
		generator.generated.connect(
			func(_map): generator.fill_map_cells([Vector2i(4, 4)]), CONNECT_ONE_SHOT
		)
		generator.generate()
		var map = await generator.level_ready
		check(arrives(generator, map.start, Vector2i(3, 4)))
		check(not arrives(generator, map.start, map.exit))
		# The exit is cut off, which is no reason for a warning.
		check(generator.apply(map))
		await generator.level_ready
		check(arrives(generator, map.start, Vector2i(3, 4)))
		check(not arrives(generator, map.start, map.exit))


## The engine forgets a change to a region that it is building on a thread.
func test_the_old_mesh_goes_whenever_the_edit_comes_and_the_map_then_rests():
	for generator in generators({layout = Make.drawn(ROOMS)}):
		for wait in 6:
			var map = generator.generate()
			await frames(1)
			await physics_frames(wait)
			generator.get_navigation_region().travel_cost = 2.0
			await physics_frames(wait % 2)
			check(generator.fill_map_cells([Vector2i(4, 4)]))
			await physics_frames(8)
			await until(
				func(): return not arrives(generator, map.start, map.exit), "no way is left"
			)
		var server = NavigationServer2D if generator is Node2D else NavigationServer3D
		var world = generator.get_navigation_region().get_navigation_map()
		await physics_frames(20)
		var version = server.map_get_iteration_id(world)
		await physics_frames(5)
		check_eq(server.map_get_iteration_id(world), version)


func test_a_level_outside_the_tree_gets_its_parts_when_it_comes_back():
	var generator = generators({layout = Make.drawn(ROOMS)})[0]
	var map = generator.generate()
	await generator.level_ready
	remove_child(generator)
	check(generator.dig_map_cells([Vector2i(4, 2)]))
	await frames(2)
	add_child(generator)
	await until(func(): return path_of(generator, Vector2i(3, 2), map.exit).size() == 2, "short")
