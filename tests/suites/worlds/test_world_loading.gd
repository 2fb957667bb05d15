extends TestCase
## Which chunks a world loads, when, and what it refuses.

const ORIGIN = Vector2i.ZERO


func listen(world, signal_name):
	var heard = []
	world.connect(signal_name, heard.append)
	return heard


func test_a_world_starts_by_itself_and_loads_around_the_player():
	for is_3d in [false, true]:
		var world = Worlds.make(self, is_3d, {generate_on_ready = true, seed = 3})
		var ready_chunks = listen(world, "chunk_ready")
		var position = world.cell_to_global(world.start)
		world.follow.global_position = position
		check_eq(world.get_loaded_chunks(), [])
		await world.generated
		check_eq(world.get_loaded_chunks(), Worlds.around(ORIGIN))
		check(world.is_walkable(world.start) and not world.is_chunk_ready(ORIGIN))
		check_eq(world.cell_to_global(world.start), position, "as before it ran")
		check_eq(world.global_to_cell(position), world.start)
		await Worlds.visit(world, ORIGIN)
		check_eq([ready_chunks.size(), ready_chunks[0]], [9, ORIGIN])
		check_eq(world.get_children(), [])


func test_chunks_come_nearest_first_and_go_with_or_without_a_thread():
	for use_thread in [true, false]:
		for world in Worlds.both(self, {use_thread = use_thread}):
			world.generate()
			await Worlds.visit(world, ORIGIN)
			var came = listen(world, "chunk_ready")
			var went = listen(world, "chunk_unloaded")
			var old = world.get_chunk_target(ORIGIN)
			await Worlds.visit(world, Vector2i(-7, 3))
			check_eq([came.size(), came[0], went.size()], [9, Vector2i(-7, 3), 9])
			check(not world.is_walkable(world.start) and world.is_rock(world.start))
			check_eq(world.get_chunk_target(ORIGIN), null)
			var id = old.get_instance_id() if is_instance_valid(old) else 0
			await Worlds.until(world, func(): return not is_instance_id_valid(id))
			world.free()


func test_without_a_thread_a_frame_runs_one_stage_of_one_chunk():
	var world = Worlds.make(self, false, {use_thread = false, frame_budget_ms = 60_000.0})
	world.generate()
	await Worlds.visit(world, ORIGIN)
	var began = Engine.get_process_frames()
	await Worlds.visit(world, Vector2i(-7, 3))
	check(Engine.get_process_frames() - began >= 25 * 4, "four stages for each of 5 by 5 maps")


func test_walking_along_a_border_loads_nothing_twice():
	var world = Worlds.make(self, false)
	world.generate()
	await Worlds.visit(world, ORIGIN)
	var came = listen(world, "chunk_ready")
	var went = listen(world, "chunk_unloaded")
	for step in 12:
		Worlds.put(world, world.follow, Vector2i(Worlds.SIDE + (3 if step % 2 else -4), 12))
		await physics_frames(3)
	await Worlds.until(world, func(): return came.size() >= 3)
	check_eq([came.size(), went.size()], [3, 0])


func test_a_budget_of_zero_and_a_paused_game_still_get_their_chunks():
	var world = Worlds.make(self, false, {frame_budget_ms = 0.0})
	world.generate()
	get_tree().paused = true
	await Worlds.visit(world, Vector2i(1, 0))
	get_tree().paused = false
	check(world.is_chunk_ready(Vector2i(2, 1)))


func test_a_chunks_map_is_the_same_loaded_or_not_and_in_the_tree_or_not():
	var settings = {seed = 9, population = DungeonPopulation.new()}
	var world = Worlds.make(self, true, settings)
	var outside = Make.with(DungeonWorld2D.new(), settings.merged({chunk_size = world.chunk_size}))
	world.generate()
	for chunk in [ORIGIN, Vector2i(-1, -1), Vector2i(1_500_000, -1_200_000)]:
		var map = outside.make_chunk_map(chunk)
		check_eq(map.get_fingerprint(), world.make_chunk_map(chunk).get_fingerprint())
		check(map.get_openings().size() >= 4 and map.get_openings().all(map.is_walkable))
		check_eq(map.start, world.start if chunk == ORIGIN else -Vector2i.ONE)
		check_eq(map.exit, -Vector2i.ONE)
		check_eq(
			world.cell_to_chunk(world.chunk_to_cell(chunk) - Vector2i.ONE), chunk - Vector2i.ONE
		)
	check(outside.generate() and Worlds.spawns_of(outside, ORIGIN).size() > 0)
	expect_error("a chunk of a world")
	check(not keep(DungeonGenerator2D.new()).apply(outside.make_chunk_map(ORIGIN)))
	outside.free()


func test_floors_are_rings_with_their_own_looks():
	var moss = load("res://addons/dungeon_generator/themes/moss_2d.tres")
	var ring = {min_depth = 2, layout = DungeonCaveLayout.new(), theme_2d = moss}
	var floors = [Make.with(DungeonFloor.new(), ring)]
	var world = Worlds.make(self, false, {floors = floors, chunks_per_depth = 1})
	check(world.generate())
	check_eq([0, 1, -5].map(func(x): return world.make_chunk_map(Vector2i(x, 0)).depth), [1, 2, 6])
	check_eq(world.get_chunk_target(Vector2i(1, 0)).tile_set, moss.tile_set)
	check_ne(world.get_chunk_target(ORIGIN).tile_set, moss.tile_set)
	check(world.find_path(world.start, Worlds.floor_in(world, Vector2i(-1, 0))).size() > 0)


func test_a_random_seed_is_drawn_once_for_each_world():
	var world = Worlds.make(self, false, {use_random_seed = true})
	var first = [world.get_world_seed(), world.start]
	world.generate()
	check_eq([world.get_world_seed(), world.start], first)
	check(world.load_changes(world.save_changes()))
	check_eq(world.get_world_seed(), first[0])
	world.generate()
	check_ne(world.get_world_seed(), first[0])


func test_bad_settings_are_refused_and_the_old_world_stays():
	var large = Make.with(Make.tile_set(1), {tile_size = Vector2i(32, 32)})
	var other = Make.with(
		DungeonTheme2D.new(), {tile_set = large, floor_brush = Make.tile_brush(0)}
	)
	var hexagons = Make.with(other.duplicate(), {tile_set = Make.tile_set(1)})
	hexagons.tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	var far = func(parts): return [Make.with(DungeonFloor.new(), parts.merged({min_depth = 40}))]
	var world = Worlds.make(self, false)
	var failures = listen(world, "generation_failed")
	world.generate()
	var target = world.get_chunk_target(ORIGIN)
	for bad in [
		["layout", Make.drawn("#####\n#<.>#\n#####"), "cannot make chunks"],
		["floors", far.call({layout = Make.graph("a - b")}), "At depth 40"],
		["floors", far.call({theme_2d = other}), "the same tile_size"],
		["theme", hexagons, "square or isometric"],
		["room_roles", Make.ready_made_roles(), "a world has no exit"],
		["chunk_size", Vector2i(0, 48), "chunk_size"],
		["opening_count", Vector2i(3, 1), "opening_count"],
		["load_radius", 0, "load_radius"],
		["chunks_per_depth", 1 << 40, "chunks_per_depth"],
	]:
		var before = world.get(bad[0])
		world.set(bad[0], bad[1])
		expect_error(bad[2])
		check(not world.generate(), bad[0])
		check_contains(world.get_last_error(), bad[2])
		check_eq(failures.pop_back(), world.get_last_error())
		await frames()
		world.set(bad[0], before)
	check_eq(world.get_chunk_target(ORIGIN), target)


func test_script_modifiers_run_on_the_main_thread_and_cannot_restart_their_world():
	var world = Worlds.make(self, false)
	var threads = {}
	var note = func(_draft):
		if threads.is_empty():
			check(not world.generate())
		threads[OS.get_thread_caller_id()] = true
	world.layout_modifiers = [Make.step(note)]
	expect_error("from a script that is making a chunk")
	check(world.generate())
	await Worlds.visit(world, Vector2i(3, 0))
	check_eq(threads.keys(), [OS.get_main_thread_id()])


func test_a_handler_may_restart_clear_or_free_the_world():
	for signal_name in ["generated", "spawned", "chunk_ready", "chunk_unloaded"]:
		for method in ["generate", "clear", "queue_free"]:
			var world = Worlds.make(self, false, {population = DungeonPopulation.new()})
			var player = world.follow
			var calls = []
			var handler = func(_a = null, _b = null, _c = null):
				calls.append(true)
				world.call(method)
			world.connect(signal_name, handler, CONNECT_ONE_SHOT)
			world.generate()
			if signal_name == "chunk_unloaded":
				await Worlds.visit(world, ORIGIN)
				player.position.x += 5000
			await Worlds.until(self, func(): return not calls.is_empty())
			await frames(2)
			if method != "queue_free":
				check_eq(world.get_loaded_chunks().size(), 0 if method == "clear" else 9)
				world.free()


func test_a_world_follows_the_camera_and_goes_on_after_leaving_the_tree():
	var world = Worlds.make(self, false, {follow = null})
	var camera = keep(Camera2D.new())
	world.generate()
	remove_child(world)
	await frames(2)
	add_child(world)
	Worlds.put(world, camera, Vector2i(100, 0))
	await Worlds.until(world, world.is_chunk_ready.bind(Vector2i(4, 0)))
	var lonely = keep(Make.with(DungeonWorld3D.new(), {chunk_size = Vector2i(16, 16)}))
	await frames(3)
	check(lonely.is_ancestor_of(get_viewport().get_camera_3d()))
	check_eq(lonely.get_loaded_chunks(), Worlds.around(ORIGIN))


func test_each_chunk_copies_the_users_layer_and_leaves_it_empty():
	var grid = keep(Make.with(GridMap.new(), {cell_size = Vector3(3, 3, 3), collision_layer = 4}))
	grid.mesh_library = Make.mesh_library(["floor", "wall", "door"])
	var world = Worlds.make(self, true, {grid_map = grid, position = Vector3(5, 1, 0)})
	world.generate()
	var target = world.get_chunk_target(Vector2i(-1, 0))
	check_eq([target.mesh_library, target.collision_layer], [grid.mesh_library, 4])
	var expected = target.to_global(target.map_to_local(Vector3i(2, 0, 3))) + Vector3.UP * 0.5
	check_eq(world.cell_to_global(Vector2i(2 - Worlds.SIDE, 3)), expected)
	check_eq(grid.get_used_cells(), [])
