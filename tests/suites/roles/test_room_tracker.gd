extends TestCase

## Two enemies in the middle room, and one in the last.
const ROOMS = """
	#################
	#...###h..###h..#
	#.<.+,+...+,+.>.#
	#...###..h###...#
	#################
"""
const MIDDLE = Vector2i(8, 2)

var generator
var player
var tracker
## Each signal, with the x of its room's centre.
var events = []


func build(generator_type = DungeonGenerator2D, player_type = Node2D):
	var entries = [Make.entry(DungeonMap.SPAWN_HARD_ENEMY, {})]
	var settings = {layout = Make.drawn(ROOMS), generate_on_ready = false, frame_budget_ms = 0.0}
	settings.population = Make.population({entries = entries, enemy_budget = 3})
	generator = keep(Make.with(generator_type.new(), settings))
	player = keep(player_type.new())
	tracker = add_tracker()
	generator.generated.connect(func(map): move_to(map.start))
	var map = generator.generate()
	await settle()
	check_eq(take_events(), ["entered 2"])
	return map


func add_tracker():
	var node = keep(Make.with(DungeonRoomTracker.new(), {generator = generator, follow = player}))
	for what in ["entered", "exited", "cleared"]:
		node.connect("room_" + what, func(area): events.append("%s %d" % [what, area.center.x]))
	return node


func settle():
	await generator.level_ready
	await frames(2)


func take_events():
	var taken = events.duplicate()
	events.clear()
	return taken


func move_to(cell):
	player.global_position = generator.cell_to_global(cell)


func walk_to(cell):
	move_to(cell)
	await frames(2)
	return take_events()


func enemy_indexes(cell):
	var map = generator.get_map()
	var is_enemy = func(index): return map.get_spawns()[index].kind == DungeonMap.SPAWN_HARD_ENEMY
	return map.get_area_at(cell).spawns.filter(is_enemy)


func enemies_at(cell):
	return Array(enemy_indexes(cell)).map(func(index): return generator.get_spawn_node(index))


func is_cleared(cell):
	return tracker.is_room_cleared(generator.get_map().get_area_at(cell).id)


func test_a_room_is_entered_past_its_door_and_left_past_it():
	for types in [[DungeonGenerator2D, Node2D], [DungeonGenerator3D, Node3D]]:
		var map = await build(types[0], types[1])
		check_eq(await walk_to(Vector2i(4, 2)), [], "the doorway")
		check_eq(await walk_to(Vector2i(5, 2)), ["exited 2"])
		check_eq([await walk_to(Vector2i(6, 2)), tracker.get_room()], [[], null])
		check_eq(await walk_to(Vector2i(7, 2)), ["entered 8"])
		check_eq(await walk_to(Vector2i(7, 0)), [], "the wall")
		check_eq(tracker.get_room().center, MIDDLE)
		check_eq(await walk_to(map.exit), ["exited 8", "entered 14"])
		check_eq(await walk_to(Vector2i(-50, 900)), ["exited 14"])


func test_a_room_is_cleared_once_when_its_last_enemy_is_freed():
	var map = await build()
	var enemies = enemies_at(MIDDLE)
	check_eq([enemies.size(), is_cleared(MIDDLE), is_cleared(map.start)], [2, false, true])
	enemies[0].free()
	enemies[1].reparent(player)
	enemies[1].name = "Renamed"
	player.remove_child(enemies[1])
	await frames(2)
	check_eq([take_events(), is_cleared(MIDDLE)], [[], false], "it is moved, and not freed")
	enemies[1].queue_free()
	check(is_cleared(MIDDLE) and not is_cleared(map.exit))
	await frames(3)
	check_eq(take_events(), ["cleared 8"])
	for id in [-1, 1 << 40, map.get_areas().size(), map.get_area_at(Vector2i(5, 2)).id]:
		check(not tracker.is_room_cleared(id), "%d is no room" % id)


func test_enemies_that_are_freed_together_or_at_once_clear_their_room_once():
	await build()
	generator.generate()
	await generator.level_ready
	for enemy in enemies_at(MIDDLE):
		enemy.free()
	await frames(2)
	check_eq(take_events(), ["exited 2", "cleared 8", "entered 2"])


func test_a_change_of_level_clears_no_room():
	var map = await build()
	generator.generate()
	await settle()
	generator.apply(generator.get_map())
	await settle()
	generator.generate_async()
	while generator.is_generating():
		check(not is_cleared(MIDDLE))
		await frames()
	await settle()
	check_eq(
		take_events(), ["exited 2", "entered 2", "exited 2", "entered 2", "exited 2", "entered 2"]
	)
	enemies_at(map.exit)[0].free()
	await frames(2)
	generator.clear()
	await frames(3)
	check_eq([take_events(), tracker.get_room()], [["cleared 14", "exited 2"], null])


func test_a_loaded_game_knows_its_cleared_rooms_at_once():
	var map = await build()
	var skipped = enemy_indexes(map.exit) + enemy_indexes(MIDDLE).slice(1)
	generator.apply(DungeonMap.from_json(map.to_json()), skipped)
	check_eq([is_cleared(map.exit), is_cleared(MIDDLE)], [true, false])
	await settle()
	check_eq([is_cleared(map.exit), is_cleared(MIDDLE)], [true, false])
	enemies_at(MIDDLE)[0].free()
	await frames(2)
	check_eq(take_events(), ["exited 2", "entered 2", "cleared 8"])


func test_a_tracker_that_comes_late_reports_only_what_happens_then():
	var map = await build()
	tracker.free()
	enemies_at(map.exit)[0].free()
	tracker = add_tracker()
	tracker.follow = null
	await frames(2)
	enemies_at(MIDDLE).map(func(enemy): enemy.free())
	await frames(2)
	check_eq(take_events(), ["cleared 8"])


func test_connected_functions_may_use_the_tracker_and_the_generator():
	var map = await build()
	var descend = func(area):
		check(tracker.get_room().id == area.id and not tracker.is_room_cleared(area.id))
		generator.generate()
	tracker.room_entered.connect(descend, CONNECT_ONE_SHOT)
	move_to(MIDDLE)
	await settle()
	check_eq(take_events(), ["exited 2", "entered 8", "exited 8", "entered 2"])
	tracker.room_entered.connect(func(area): move_to(map.exit if area.center == MIDDLE else MIDDLE))
	check((await walk_to(MIDDLE)).size() < 12, "two teleporters do not hang the game")


func test_freed_nodes_do_no_harm_and_wrong_ones_are_errors():
	await build()
	player.free()
	await frames(2)
	check_eq(take_events(), ["exited 2"])
	expect_error("follow is a Node3D and generator a DungeonGenerator2D")
	tracker.follow = keep(Node3D.new())
	await frames(2)
	generator.free()
	await frames(2)
	check_eq([take_events(), tracker.get_room(), tracker.is_room_cleared(0)], [[], null, false])
	expect_error("generator is a DungeonGenerator, which shows no level")
	tracker.generator = keep(DungeonGenerator.new())
	await frames(2)
