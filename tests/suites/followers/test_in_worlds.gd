extends TestCase
## The fog, the minimap and the room tracker in an endless world.

const FAR := Vector2i(-2_000_000, 3_000_000)


func worlds():
	var population = Make.population({enemy_budget = 6})
	var settings = {layout = DungeonBspLayout.new(), population = population, seed = 2}
	return Worlds.both(self, settings.merged({chunk_size = Vector2i(32, 32)}))


func start(world):
	world.generate()
	await walk_to(world, world.start)


func follower(world, type, properties = {}):
	var links = {generator = world, follow = world.follow}
	return keep(Make.with(type.new(), properties.merged(links)))


func fog_of(world):
	return follower(world, DungeonFog2D if world is Node2D else DungeonFog3D)


func walk_to(world, cell):
	Worlds.put(world, world.follow, cell)
	var chunk = world.cell_to_chunk(cell)
	await Worlds.until(world, func(): return Worlds.around(chunk).all(world.is_chunk_ready))
	await frames(2)


func enemies_in(world, chunk, area):
	var is_own = func(node):
		var spawn = node.get_meta("dungeon_spawn")
		var kinds = range(DungeonMap.SPAWN_EASY_ENEMY, DungeonMap.SPAWN_DOOR_ENEMY + 1)
		return spawn.area == area and spawn.kind in kinds
	return Worlds.spawns_of(world, chunk).filter(is_own)


## Two neighbouring cells of one room, on both sides of a border of [param chunk].
func room_across_border(world, chunk):
	var map = world.make_chunk_map(chunk)
	var next = world.make_chunk_map(chunk + Vector2i.RIGHT)
	for cell in map.get_openings().filter(func(it): return it.x == map.size.x - 1):
		var cells = [map.get_cell(cell), next.get_cell(Vector2i(0, cell.y))]
		if cells == [DungeonMap.CELL_ROOM, DungeonMap.CELL_ROOM]:
			return [chunk * map.size + cell, chunk * map.size + cell + Vector2i.RIGHT]
	return room_across_border(world, chunk + Vector2i.DOWN)


func test_the_fog_sees_across_borders_and_remembers_unloaded_chunks():
	for world in worlds():
		var fog = fog_of(world)
		var minimap = keep(Make.with(DungeonMinimap.new(), {fog = fog}))
		await start(world)
		check(fog.is_in_sight(world.start))
		var cells = room_across_border(world, Vector2i(-1, -1))
		await walk_to(world, cells[0])
		check(fog.is_in_sight(cells[1]))
		await Worlds.visit(world, Vector2i(6, 0))
		check(not world.is_walkable(cells[1]) and fog.is_revealed(cells[1]))
		check_eq(minimap.get_revealed_cells(), fog.get_revealed_cells())
		world.generate()
		check(not fog.is_revealed(cells[1]), "a new world starts hidden")


func test_spawns_are_hidden_until_seen_even_far_out_after_a_shift():
	for world in worlds():
		var fog = fog_of(world)
		world.origin_shift_distance = 4
		await start(world)
		world.teleport(Worlds.floor_in(world, FAR))
		await world.teleported
		await Worlds.until(world, func(): return Worlds.around(FAR).all(world.is_chunk_ready))
		await frames(2)
		var nodes = Worlds.spawns_of(world, FAR + Vector2i.ONE)
		check(not nodes.is_empty() and nodes.all(fog.is_node_hidden))
		await walk_to(world, world.global_to_cell(nodes[0].global_position))
		check(not fog.is_node_hidden(nodes[0]))


func test_a_dug_cell_is_seen_at_once():
	var world = worlds()[0]
	var fog = fog_of(world)
	await start(world)
	var row = range(1, 9).map(func(x): return world.start + Vector2i(-x, 0))
	check(not fog.is_in_sight(row[-1]))
	check(world.dig_map_cells(row))
	check(fog.is_in_sight(row[-1]))


func test_the_minimap_reveals_saves_and_restores():
	for world in worlds():
		var minimap = follower(world, DungeonMinimap, {size = Vector2(200, 200)})
		await start(world)
		var cells = room_across_border(world, Vector2i(4, -3))
		await walk_to(world, cells[0])
		check(minimap.is_revealed(world.start) and minimap.is_revealed(cells[1]))
		check_eq(minimap.cell_to_local(cells[1]), Vector2(104, 100))
		var revealed = minimap.get_revealed_cells()
		var text = minimap.save_revealed()
		check(world.load_changes(world.save_changes()))
		check(not minimap.is_revealed(world.start))
		check(minimap.restore_revealed(text))
		check_eq(minimap.get_revealed_cells(), revealed)
		world.seed += 1
		world.generate()
		expect_error("belong to a world with another seed")
		check(not minimap.restore_revealed(text))
		expect_error("a world has only storey 0")
		minimap.reveal(Vector2i.ZERO, 1)
		minimap.reveal(Vector2i.MAX)
		await frames(2)


func test_a_room_across_a_border_is_one_room_for_the_tracker():
	for world in worlds():
		var tracker = follower(world, DungeonRoomTracker)
		await start(world)
		var cells = room_across_border(world, Vector2i(1, 1))
		await walk_to(world, cells[0])
		var chunk = world.cell_to_chunk(cells[0])
		check_eq(tracker.get_room().chunk, chunk)
		var events = []
		tracker.room_exited.connect(events.append)
		await walk_to(world, cells[1])
		check_eq([events, tracker.get_room().chunk], [[], chunk])


func test_a_room_is_cleared_by_the_game_and_never_by_unloading():
	for world in worlds():
		var tracker = follower(world, DungeonRoomTracker)
		var cleared = []
		tracker.room_cleared.connect(func(area): cleared.append([area.chunk, area.id]))
		await start(world)
		var chunk = Vector2i(1, 0)
		var map = world.make_chunk_map(chunk)
		var is_inner = func(it): return Rect2i(Vector2i.ZERO, map.size).grow(-1).encloses(it.rect)
		var has_enemies = func(it): return not enemies_in(world, chunk, it.id).is_empty()
		var room = map.get_rooms().filter(is_inner).filter(has_enemies)[0]
		check(not tracker.is_room_cleared(room.id, chunk))
		await Worlds.visit(world, Vector2i(6, 0))
		await Worlds.visit(world, chunk)
		check_eq(cleared, [])
		enemies_in(world, chunk, room.id).map(func(it): it.queue_free())
		check(tracker.is_room_cleared(room.id, chunk))
		await frames(3)
		await Worlds.visit(world, Vector2i(6, 0))
		check(not tracker.is_room_cleared(room.id, chunk), "its chunk is not loaded")
		await Worlds.visit(world, chunk)
		check(tracker.is_room_cleared(room.id, chunk))
		check_eq(cleared, [[chunk, room.id]])


func test_an_enemy_that_is_left_in_an_unloaded_chunk_goes_home():
	for world in worlds():
		await start(world)
		var node = Worlds.spawns_of(world, Vector2i.RIGHT)[-1]
		var home = node.global_position
		Worlds.put(world, node, Vector2i(-20, 10))
		await Worlds.visit(world, Vector2i(2, 0))
		check(is_instance_valid(node) and node.global_position.is_equal_approx(home))


func test_a_loaded_game_reveals_nothing_where_the_player_stood_before():
	for world in worlds():
		var followers = [fog_of(world), follower(world, DungeonMinimap)]
		var tracker = follower(world, DungeonRoomTracker)
		await start(world)
		var entered = []
		tracker.room_entered.connect(func(area): entered.append(area.chunk))
		check(world.load_changes(world.save_changes()))
		world.teleport(Worlds.floor_in(world, Vector2i(5, 5)))
		await world.teleported
		check(not followers.any(func(it): return it.is_revealed(world.start)))
		check_eq(entered, [])


func test_a_fog_names_a_generator_of_the_wrong_class():
	expect_error("DungeonFog2D: generator is a Node2D, which shows no level")
	keep(Make.with(DungeonFog2D.new(), {generator = keep(Node2D.new())}))
	await frames(2)
