extends TestCase
## Roles on a generator: their rooms, their spawns and their errors.

const ADDON = "res://addons/dungeon_generator/"
const FOUR_ROOMS = """
	#####################
	#...###...###...#####
	#.<.+,+...+,+.>.#####
	#...###...###...#####
	########+############
	########,############
	########+############
	#######...###########
	#######...###########
	#####################
"""


func generator_with(properties, type = DungeonGenerator2D):
	return keep(Make.with(type.new(), properties.merged({generate_on_ready = false})))


func kinds_in(map, room):
	var spawns = map.get_spawns()
	return room.spawns.map(func(index): return spawns[index].kind)


func spawns_of(map, entry_id):
	return map.get_spawns().filter(func(spawn): return spawn.entry_id == entry_id)


func cells_of_lock(map, lock_id):
	var cells = []
	for lock in spawns_of(map, "@lock").filter(func(it): return it.lock_id == lock_id):
		for y in lock.footprint.y:
			for x in lock.footprint.x:
				cells.append(lock.cell + Vector2i(x, y))
	return cells


func check_ready_made(map, title):
	var rooms = {}
	for id in ["start", "boss", "shop", "treasure"]:
		if not check_eq(map.get_rooms_of(id).size(), 1, "%s: %s" % [title, id]):
			return
		rooms[id] = map.get_rooms_of(id)[0]
	check_eq(map.get_area_at(map.start).role_id, "start", title)
	check_eq(kinds_in(map, rooms.boss).count(DungeonMap.SPAWN_SPECIAL_ENEMY), 1, title)
	check_eq(kinds_in(map, rooms.shop).count(DungeonMap.SPAWN_ITEM), 3, title)
	check_eq(kinds_in(map, rooms.treasure).count(DungeonMap.SPAWN_TREASURE), 2, title)
	check_eq(map.find_path(map.start, map.exit, rooms.boss.get_cells()), [], title)
	var lock = spawns_of(map, "treasure/1")[0]
	check_eq(spawns_of(map, "treasure/2")[0].lock_id, lock.lock_id, title)
	check(not rooms.shop.on_main_path, title)


func test_the_ready_made_roles_suit_every_layout():
	for type in [
		DungeonBspLayout,
		DungeonCaveLayout,
		DungeonMazeLayout,
		DungeonRoomGridLayout,
		DungeonConnectorLayout,
	]:
		var settings = {layout = type.new(), room_roles = Make.ready_made_roles()}
		var generator = generator_with(settings, DungeonGenerator)
		generator.population = DungeonPopulation.new()
		for level_seed in 3:
			generator.seed = level_seed
			var map = generator.generate()
			var title = "%s %d" % [generator.layout.get_class(), level_seed]
			check_eq(Array(map.get_warnings()), [], title)
			check_ready_made(map, title)


func test_roles_show_placeholders_without_a_population_also_in_the_background():
	for type in [DungeonGenerator2D, DungeonGenerator3D]:
		var generator = generator_with({room_roles = Make.ready_made_roles()}, type)
		var text = generator.generate().to_json()
		var map = await generator.generate_async()
		await generator.level_ready
		check_eq(map.to_json(), text)
		check_eq(map.get_spawns().size(), 11)
		for spawn in map.get_spawns():
			check_contains(generator.get_spawn_node(spawn.index).get_class(), "DungeonPlaceholder")


func test_a_role_that_places_nothing_spawns_nothing():
	var generator = generator_with(
		{room_roles = [null, Make.role("inn", DungeonRole.LOCATION_ANY)]}
	)
	var map = generator.generate()
	check_eq([map.get_rooms_of("inn").size(), map.get_rooms_of("pub").size()], [1, 0])
	check_eq(generator.get_spawn_node(0), null)


func test_entries_get_their_scenes_and_can_be_shared():
	var scenes = {scene_2d = Make.scene(Sprite2D.new()), scene_3d = Make.scene(Sprite3D.new())}
	var unnamed = Make.entry(DungeonMap.SPAWN_ITEM, scenes)
	var shared = Make.entry(DungeonMap.SPAWN_TREASURE, scenes.merged({id = &"gold"}))
	for type in [DungeonGenerator2D, DungeonGenerator3D]:
		var role = Make.role("den", DungeonRole.LOCATION_SIDE, {entries = [null, unnamed, shared]})
		var population = Make.population({entries = [shared], treasure_count = 1})
		var generator = generator_with({room_roles = [role], population = population}, type)
		var map = generator.generate()
		var spawns = spawns_of(map, "den/1") + spawns_of(map, "gold")
		check_eq(spawns.size(), 3)
		for spawn in spawns:
			check_contains(generator.get_spawn_node(spawn.index).get_class(), "Sprite")
		role.entries = [Make.entry(DungeonMap.SPAWN_TREASURE, {id = &"gold"})]
		expect_error('DungeonRole "den": the entry id "gold" also belongs to an entry with another')
		check_eq(generator.generate(), null)


func test_areas_know_their_neighbours_doors_and_spawns_without_roles():
	var map = generator_with({layout = Make.drawn(FOUR_ROOMS)}).generate()
	var rooms = [map.start, Vector2i(8, 2), map.exit, Vector2i(8, 7)].map(map.get_area_at)
	var others = [rooms[0].id, rooms[2].id, rooms[3].id]
	others.sort()
	check_eq(rooms[1].room_neighbors, others)
	check_eq([rooms[0].room_neighbors, rooms[0].role_id], [[rooms[1].id], &""])
	var cells = rooms[1].doors.map(func(index): return map.get_doors()[index].cells[0])
	check_eq(cells, [Vector2i(6, 2), Vector2i(10, 2), Vector2i(8, 4)])
	check_eq(rooms.map(func(room): return Array(room.spawns)), [[0], [], [1], []])
	check_eq([rooms[0].progress, rooms[2].progress], [0.0, 1.0])
	check(rooms[1].progress > 0.3 and rooms[1].progress < 0.6)


func test_the_roles_of_a_floor_replace_the_generators_in_seed_search_too():
	var crypt = {min_count = 0, min_size = Vector2i(11, 8)}
	crypt = Make.role("crypt", DungeonRole.LOCATION_LEAF, crypt)
	var floors = [
		Make.with(DungeonFloor.new(), {room_roles = [null]}),
		Make.with(DungeonFloor.new(), {min_depth = 2, room_roles = [crypt]}),
	]
	var roles = [Make.role("inn", DungeonRole.LOCATION_ANY)]
	var generator = generator_with({room_roles = roles, floors = floors}, DungeonGenerator)
	check_eq(generator.generate().get_rooms_of("inn").size(), 1)
	generator.depth = 2
	var expected = PackedInt64Array()
	for candidate in 40:
		generator.seed = candidate
		var map = generator.generate()
		check_eq(map.get_rooms_of("inn"), [])
		if map.get_rooms_of("crypt"):
			expected.append(candidate)
	check(expected.size() in range(1, 39), str(expected))
	generator.seed = 0
	var query = Make.with(DungeonQuery.new(), {required_role = &"crypt"})
	check_eq(generator.find_seeds(query, 99, 40), expected)


func test_a_saved_map_keeps_its_roles_and_needs_their_entries():
	for type in [DungeonGenerator2D, DungeonGenerator3D]:
		var text = generator_with({room_roles = Make.ready_made_roles()}).generate().to_json()
		check_eq(JSON.parse_string(text).format_version, 2)
		var map = DungeonMap.from_json(JSON.stringify(JSON.parse_string(text)))
		check_ready_made(map, "loaded")
		var generator = generator_with({room_roles = Make.ready_made_roles(), seed = 9}, type)
		var boss = spawns_of(map, "boss/0")[0].index
		check(generator.apply(map, [boss]))
		check(generator.get_spawn_node(boss) == null and generator.get_spawn_node(0) != null)
		generator.room_roles = []
		expect_error("to the population or to a role")
		check(not generator.apply(map))


func test_impossible_roles_are_refused_with_the_remedy():
	var start = DungeonRole.LOCATION_START
	var causes = {
		"Remove one of them": [Make.role("a", start), Make.role("b", start)],
		"Lower min_size": [Make.role("a", start, {min_size = Vector2i(60, 60)})],
		"an id of its own": [Make.role("a", start), Make.role("a", DungeonRole.LOCATION_ANY)],
		"room_roles[1] has no id": [null, DungeonRole.new()],
		'DungeonRole "a": location is 9': [Make.role("a", 9)],
		'DungeonRole "a": entries[0]: kind': [Make.role("a", 0, {entries = [Make.entry(99, {})]})],
		'DungeonRole "a": piece "a/0": it has no shape':
		[Make.role("a", 0, {pieces = [DungeonPiece.new()]})],
	}
	var generator = generator_with({})
	for cause in causes:
		generator.room_roles = causes[cause]
		expect_error(cause)
		check_eq(generator.generate(), null)
		check_eq(await generator.generate_async(), null)
		check_contains(generator.get_last_error(), cause)


func test_entries_and_enemies_follow_the_depth():
	var rat = {id = &"rat", weight = 2.0, weight_per_depth = -1.0, group_size = Vector2i.ONE}
	var ogre = {id = &"ogre", min_depth = 3, max_depth = 4}
	var entries = [
		Make.entry(DungeonMap.SPAWN_EASY_ENEMY, rat), Make.entry(DungeonMap.SPAWN_HARD_ENEMY, ogre)
	]
	var population = Make.population({entries = entries, enemy_budget = 4, enemies_per_depth = 1.5})
	var generator = generator_with({population = population}, DungeonGenerator)
	var counts = []
	for depth in range(1, 6):
		generator.depth = depth
		var map = generator.generate()
		counts.append([spawns_of(map, "rat").size(), spawns_of(map, "ogre").size()])
	check_eq(counts, [[4, 0], [5, 0], [0, 7], [0, 8], [0, 0]])


func test_counts_can_scale_with_the_area():
	var population = Make.population({enemy_budget = 10, scale_with_area = true})
	var layout = Make.with(DungeonBspLayout.new(), {size = Vector2i(128, 96)})
	var generator = generator_with({population = population, layout = layout}, DungeonGenerator)
	var stats = generator.generate().get_stats()
	check_eq(stats.enemies, roundi(stats.walkable_cells / 100.0))


func test_with_lock_exit_each_key_is_needed_for_the_exit_of_every_preset():
	var population = Make.population({lock_count = 2, lock_exit = true})
	var generator = generator_with({population = population}, DungeonGenerator)
	for preset in DirAccess.get_files_at(ADDON + "presets"):
		if not preset.ends_with(".tres"):
			continue
		generator.layout = load(ADDON + "presets/" + preset)
		for level_seed in 5:
			generator.seed = level_seed
			var map = generator.generate()
			# The locks that a graph names stand where its designer wants them.
			var is_added = func(it): return it.kind == DungeonMap.SPAWN_KEY and it.lock_name == ""
			var keys = map.get_spawns().filter(is_added)
			check_eq(keys.size(), 2, "%s %d" % [preset, level_seed])
			# find_path() stays on one storey. The core's contract test also walks the stairs.
			for key in keys if map.get_storey_count() == 1 else []:
				var path = map.find_path(map.start, map.exit, cells_of_lock(map, key.lock_id))
				check_eq(path, [], "%s %d" % [preset, level_seed])


func test_the_drawing_of_a_map_keeps_its_roles_and_their_scenes():
	var scene = {scene_2d = Make.scene(Sprite2D.new())}
	var entries = [Make.entry(DungeonMap.SPAWN_ITEM, scene)]
	var shop = Make.role("shop", DungeonRole.LOCATION_SIDE, {entries = entries})
	var generator = generator_with({room_roles = [shop]})
	var map = generator.generate()
	Make.with(generator, {layout = Make.drawn(map.to_drawing()), seed = 99})
	var copy = generator.generate()
	check_eq(copy.get_fingerprint(), map.get_fingerprint())
	check(generator.get_spawn_node(copy.get_rooms_of("shop")[0].spawns[0]) is Sprite2D)


func test_a_room_grid_grows_its_room_count():
	var layout = Make.with(DungeonRoomGridLayout.new(), {room_count = Vector2i(9, 9)})
	var generator = generator_with({layout = layout, room_roles = Make.ready_made_roles()})
	var map = generator.generate()
	check_eq([map.get_rooms().size(), map.get_stats().loops], [9, 0])
	check_ready_made(map, "room_count")


func test_roles_show_in_the_overlay_the_playback_and_the_image():
	var red = Make.role("red", DungeonRole.LOCATION_SIDE, {color = Color.RED})
	for type in [DungeonGenerator2D, DungeonGenerator3D]:
		var generator = generator_with({room_roles = [red], overlays = type.OVERLAY_ROLES}, type)
		var map = generator.generate()
		await generator.level_ready
		check(generator.get_target().has_node("DungeonOverlay2"), "a tint and an outline")
		check("Roles" in generator.get_steps())
		var tinted = map.to_image().get_pixelv(map.get_rooms_of("red")[0].center)
		check(tinted.r > 0.9 and tinted.g < 0.5, str(tinted))


func test_navigation_leads_around_the_obstacles_of_a_role():
	var rock = Make.entry(DungeonMap.SPAWN_PROP, {id = &"rock", is_obstacle = true, min_count = 3})
	var role = Make.role("quarry", DungeonRole.LOCATION_BEFORE_EXIT, {entries = [rock]})
	var generator = generator_with({room_roles = [role], build_navigation = true})
	var map = generator.generate()
	await generator.level_ready
	var navigation = generator.get_navigation_region().get_navigation_map()
	var ends = [map.start, map.exit].map(generator.cell_to_global)
	var path = NavigationServer2D.map_get_path(navigation, ends[0], ends[1], true)
	check_eq(generator.global_to_cell(path[-1]), map.exit)
	check_eq(spawns_of(map, "rock").size(), 3)
	for spawn in spawns_of(map, "rock"):
		var at = generator.cell_to_global(spawn.cell)
		check(NavigationServer2D.map_get_closest_point(navigation, at).distance_to(at) >= 8.0)
