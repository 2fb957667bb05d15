extends TestCase
## Paths across borders, collision, teleports and shifts of the origin.

const HOME = Vector2i.ZERO


func path_of(world, from, to):
	var server = NavigationServer2D if world is Node2D else NavigationServer3D
	var map = world.get_navigation_region(world.cell_to_chunk(from)).get_navigation_map()
	return server.map_get_path(map, world.cell_to_global(from), world.cell_to_global(to), true)


func arrives(world, from, to):
	var path = path_of(world, from, to)
	return path.size() > 0 and world.global_to_cell(path[-1]) == to


func check_paths(world, middle, title = ""):
	var from = Worlds.floor_in(world, middle)
	for chunk in Worlds.around(middle):
		var to = Worlds.floor_in(world, chunk)
		check(world.find_path(from, to, world.get_obstacle_cells()).size() > 0, title)
		check(arrives(world, from, to), "%s: an agent gets from %s to %s" % [title, from, to])


## Whether a wall stops a ray from [param cell] to the right, within [param steps] cells.
func meets_wall(world, cell, steps):
	var ends = [cell, cell + Vector2i(steps, 0)].map(world.cell_to_global)
	if world is Node2D:
		var flat = PhysicsRayQueryParameters2D.create(ends[0], ends[1])
		return not world.get_world_2d().direct_space_state.intersect_ray(flat).is_empty()
	var ray = PhysicsRayQueryParameters3D.create(ends[0] + Vector3.UP, ends[1] + Vector3.UP)
	return not world.get_world_3d().direct_space_state.intersect_ray(ray).is_empty()


func check_collision(world, chunk):
	var cell = Worlds.floor_in(world, chunk)
	var steps = 0
	while world.is_walkable(cell + Vector2i(steps + 1, 0)):
		steps += 1
	check(meets_wall(world, cell, steps + 1) and not meets_wall(world, cell, steps))


func test_agents_cross_every_border_in_each_layout():
	var panels = load("res://addons/dungeon_generator/themes/panels_3d.tres")
	for layout in [DungeonBspLayout.new(), DungeonCaveLayout.new(), DungeonMazeLayout.new()]:
		for kind in [[false, null], [true, null], [true, panels]]:
			var settings = {layout = layout, theme = kind[1], build_navigation = true}
			var world = Worlds.make(self, kind[0], settings)
			world.generate()
			await Worlds.visit(world, Vector2i(-1, 0))
			check_paths(world, Vector2i(-1, 0), "%s %s" % [layout.get_class(), kind])
			world.free()


func test_a_ready_chunk_has_collision_and_navigation():
	for is_3d in [false, true]:
		var world = Worlds.make(self, is_3d, {build_navigation = true})
		var on_ready = func(chunk):
			var rooms = world.make_chunk_map(chunk).get_cells_of(DungeonMap.CELL_ROOM)
			var cell = world.chunk_to_cell(chunk) + rooms[rooms.size() >> 1]
			check(arrives(world, cell, cell))
			check(meets_wall(world, cell, 2 * Worlds.SIDE) or chunk != Vector2i(4, 0))
		world.chunk_ready.connect(on_ready)
		world.generate()
		await Worlds.visit(world, Vector2i(5, 0))
		check_collision(world, Vector2i(5, 0))
		world.free()


func test_agents_use_a_tunnel_that_is_dug_through_a_border():
	for is_3d in [false, true]:
		var world = Worlds.make(self, is_3d, {build_navigation = true})
		world.generate()
		await Worlds.visit(world, HOME)
		var tunnel = range(-6, 7).map(func(x): return Vector2i(x, 0))
		check(world.dig_map_cells(tunnel))
		var is_straight = func():
			var path = path_of(world, tunnel[0], tunnel[-1])
			return arrives(world, tunnel[0], tunnel[-1]) and path[0].direction_to(path[1]).x > 0.99
		await Worlds.until(world, is_straight)
		check(not meets_wall(world, tunnel[0], 12))
		check_paths(world, HOME)
		world.free()


func test_a_teleport_loads_the_new_place_before_it_moves_the_player():
	for is_3d in [false, true]:
		var world = Worlds.make(self, is_3d)
		world.generate()
		await Worlds.visit(world, HOME)
		var before = world.follow.global_position
		var chunk = Vector2i(-40, 25)
		var on_ready = func(_chunk):
			check(world.follow.global_position == before and world.is_chunk_ready(HOME))
		world.chunk_ready.connect(on_ready)
		check(world.teleport(Vector2i(900, 900)) and world.teleport(world.chunk_to_cell(chunk)))
		var cell = await world.teleported
		check(world.is_walkable(cell) and world.cell_to_chunk(cell) == chunk)
		check_eq(world.global_to_cell(world.follow.global_position), cell)
		check(Worlds.around(chunk).all(world.is_chunk_ready))
		check_collision(world, chunk)
		await Worlds.until(world, func(): return not world.is_chunk_ready(HOME))
		expect_error("outside the world")
		check(not world.teleport(Vector2i.MAX))
		world.free()


func test_a_shift_of_the_origin_moves_everything_and_keeps_the_cells():
	for is_3d in [false, true]:
		var settings = {build_navigation = true, population = DungeonPopulation.new()}
		var world = Worlds.make(self, is_3d, settings.merged({origin_shift_distance = 2}))
		var offsets = []
		world.origin_shifted.connect(offsets.append)
		world.generate()
		await Worlds.visit(world, Vector2i(1, 0))
		var nodes = Worlds.spawns_of(world, Vector2i(1, 0))
		var cells = func():
			return nodes.map(func(it): return world.global_to_cell(it.global_position))
		var before = [cells.call(), world.cell_to_global(HOME)]
		await Worlds.visit(world, Vector2i(2, 0))
		check_eq([world.origin_chunk, offsets.size()], [Vector2i(2, 0), 1])
		check_eq([cells.call(), world.cell_to_global(HOME) - offsets[0]], before)
		check_eq(world.global_to_cell(world.follow.global_position), Vector2i(60, 12))
		check_paths(world, Vector2i(2, 0))
		check_collision(world, Vector2i(1, 0))

		var far = Vector2i(3_000_000, -2_000_000)
		check(world.teleport(world.chunk_to_cell(far)))
		var cell = await world.teleported
		check_eq(
			[world.origin_chunk, world.global_to_cell(world.follow.global_position)], [far, cell]
		)
		check(world.follow.global_position.length() < 1000)
		check_paths(world, far)
		check_collision(world, far)
		await frames()
		world.free()


func test_an_agent_that_is_too_wide_gets_a_warning():
	expect_warning("agent_radius 12 is too large")
	check(Worlds.make(self, false, {build_navigation = true, agent_radius = 12.0}).generate())
