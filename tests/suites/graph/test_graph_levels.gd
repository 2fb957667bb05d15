extends TestCase
## Graphs in 2D and 3D, together with the rest of the addon.

const TEXT = "start - hall - vault:treasure\nhall =red= boss - exit\nhall - well +red\nwell - start"
const TEMPLE = "res://addons/dungeon_generator/kits/temple/%s.tres"


func generators(properties = {}):
	var settings = {
		layout = Make.graph(TEXT), room_roles = Make.ready_made_roles(), generate_on_ready = false
	}
	settings.room_roles.remove_at(2)
	return [DungeonGenerator2D, DungeonGenerator3D].map(
		func(type): return keep(Make.with(type.new(), properties.merged(settings)))
	)


func labels_of(generator):
	var nodes = generator.get_target().find_children("*", "", true, false)
	return nodes.filter(func(node): return node is Label or node is Label3D)


func test_the_background_and_a_save_give_the_same_level_with_its_names():
	for generator in generators({population = DungeonPopulation.new()}):
		var json = generator.generate().to_json()
		var cells = Make.cells_of(generator.get_target())
		check_eq((await generator.generate_async()).to_json(), json)
		generator.layout = Make.graph("other - rooms")
		generator.generate()
		check(generator.apply(DungeonMap.from_json(json)))
		var map = await generator.level_ready
		check_eq(Make.cells_of(generator.get_target()), cells)
		var key = map.get_room_named("well").spawns.map(generator.get_spawn_node).filter(
			func(node): return node.get_meta("dungeon_spawn").lock_name == "red"
		)
		check_eq(key.size(), 1)


func test_locks_and_keys_get_nodes_without_a_population_and_scenes_with_one():
	var scenes = {scene_2d = Make.scene(Area2D.new()), scene_3d = Make.scene(Area3D.new())}
	var kinds = [DungeonMap.SPAWN_LOCK, DungeonMap.SPAWN_KEY]
	var entries = kinds.map(func(kind): return Make.entry(kind, scenes))
	for generator in generators({room_roles = []}):
		for case in [[null, "DungeonPlaceholder"], [Make.population({entries = entries}), "Area"]]:
			Make.with(generator, {layout = Make.graph("a - b = c"), population = case[0]})
			var spawns = generator.generate().get_spawns().filter(func(it): return it.kind in kinds)
			var nodes = spawns.map(func(spawn): return generator.get_spawn_node(spawn.index))
			check_eq(nodes.map(func(node): return node.get_class().left(-2)), [case[1], case[1]])
		Make.with(generator, {layout = Make.graph("a - b"), population = null}).generate()
		check_eq(generator.get_spawn_node(0), null, "a graph without a lock spawns nothing")


func test_navigation_the_minimap_and_the_tracker_reach_every_room():
	for generator in generators({build_navigation = true}):
		var is_flat = generator is Node2D
		var player = keep(Node2D.new() if is_flat else Node3D.new())
		var watching = {generator = generator, follow = player}
		var minimap = keep(Make.with(DungeonMinimap.new(), watching))
		var tracker = keep(Make.with(DungeonRoomTracker.new(), watching))
		generator.generate()
		var map = await generator.level_ready
		var server = NavigationServer2D if is_flat else NavigationServer3D
		var world = generator.get_world_2d() if is_flat else generator.get_world_3d()
		var start = generator.cell_to_global(map.start)
		for room in map.get_rooms():
			var goal = generator.cell_to_global(room.center)
			var path = server.map_get_path(world.navigation_map, start, goal, true)
			player.global_position = path[-1]
			await frames(2)
			await physics_frames(2)
			check(minimap.is_revealed(room.center), room.name)
			check_eq(tracker.get_room().name, room.name)


func test_the_scenes_of_pieces_are_placed_also_from_a_save():
	var names = ["gatehouse", "sanctum", "colonnade", "crossing", "cloister", "chapel", "vestry"]
	var pieces = names.map(func(it): return load(TEMPLE % it))
	var layout = Make.graph("start - a - b - exit\na - c = d", {pieces = pieces})
	for generator in generators({layout = layout, room_roles = []}):
		for level_seed in 4:
			var map = Make.with(generator, {seed = level_seed}).generate()
			check_eq(map.get_warnings(), PackedStringArray())
			check_eq(map.get_room_named("start").piece_id, "temple_gatehouse")
			await generator.level_ready
			check_eq(PieceKit.placed(generator.get_target()).size(), 6)
			var json = map.to_json()
			generator.clear()
			generator.apply(DungeonMap.from_json(json))
			await generator.level_ready
			check_eq(PieceKit.placed(generator.get_target()).size(), 6)


func test_a_room_takes_the_piece_of_its_role_and_other_rooms_are_generated():
	var chapel = Make.role("chapel", DungeonRole.LOCATION_ANY, {pieces = [load(TEMPLE % "chapel")]})
	var layout = Make.graph("start - hall - exit\nchapel1 - hall - chapel2")
	for generator in generators({layout = layout, room_roles = [chapel]}):
		var built = generator.generate().get_rooms().filter(func(room): return room.piece_id != "")
		check_eq(built.map(func(room): return room.role_id), [&"chapel", &"chapel"])
		await generator.level_ready
		check_eq(PieceKit.placed(generator.get_target()).size(), 2)


func test_seed_search_finds_the_maps_that_generate_makes():
	var generator = generators()[0]
	var length = generator.generate().get_stats().main_path_length
	var query = Make.with(DungeonQuery.new(), {main_path_length = Vector2i(length + 1, -1)})
	var seeds = generator.find_seeds(query, 3, 200)
	check_eq(seeds.size(), 3)
	for found in seeds:
		check(Make.with(generator, {seed = found}).generate().get_stats().main_path_length > length)


func test_a_floor_can_be_a_graph():
	var last = Make.with(DungeonFloor.new(), {min_depth = 3, layout = Make.graph("start - boss")})
	var generator = generators({layout = null, floors = [last], room_roles = []})[0]
	check_eq(generator.generate().get_room_named("boss"), null)
	check_eq(Make.with(generator, {depth = 3}).generate().get_room_named("boss").name, "boss")


func test_playback_shows_each_room_and_corridor():
	for generator in generators({overlays = DungeonGenerator2D.OVERLAY_NAMES}):
		generator.generate()
		var steps = generator.get_steps()
		check_eq([steps.count("Room"), steps.count("Corridor")], [6, 6])
		for index in steps.size():
			generator.show_step(index)
			await frames()
			check_eq([generator.get_current_step(), labels_of(generator)], [index, []])


func test_the_overlay_labels_rooms_locks_and_keys_where_they_are():
	for generator in generators({overlays = DungeonGenerator2D.OVERLAY_NAMES}):
		generator.layout = Make.graph(TEXT)
		generator.position.x = 30
		var map = generator.generate()
		await frames(2)
		var texts = labels_of(generator).map(func(label): return label.text)
		texts.sort()
		check_eq(texts, ["boss", "exit", "hall", "red", "red", "start", "vault:treasure", "well"])
		for label in labels_of(generator).filter(func(it): return it.text != "red"):
			var at = (
				label.get_global_rect().get_center() if label is Label else label.global_position
			)
			var room = map.get_room_named(label.text.get_slice(":", 0))
			check_eq(generator.global_to_cell(at), room.center + Vector2i.UP, label.text)
		generator.layout = null
		generator.generate()
		await frames()
		check_eq(labels_of(generator).size(), 3, "other layouts show their roles")
		generator.overlays = 0
		await frames()
		check_eq(labels_of(generator), [])
