extends TestCase
## What a graph's text and settings give.

const KEEP = """# A keep.
start - fight1 - hub - fight2 =red= boss - exit
hub - shop
hub = vault:treasure  # behind a lock of its own
fight1 - fight2
vault +red
"""
const KEEP_LINKS = [
	"boss exit",
	"boss fight2",
	"fight1 fight2",
	"fight1 hub",
	"fight1 start",
	"fight2 hub",
	"hub shop",
	"hub vault",
]


func generator_of(text, properties = {}, roles = []):
	var settings = {layout = Make.graph(text, properties), room_roles = roles}
	return keep(Make.with(DungeonGenerator.new(), settings.merged({generate_on_ready = false})))


func links_of(map):
	var links = []
	var areas = map.get_areas()
	for room in map.get_rooms():
		for other in room.room_neighbors:
			if String(room.name) < String(areas[other].name):
				links.append("%s %s" % [room.name, areas[other].name])
	links.sort()
	return links


func spawns_of(map, kind):
	return map.get_spawns().filter(func(spawn): return spawn.kind == kind)


func test_the_rooms_links_roles_and_keys_are_those_of_the_text():
	var roles = Make.ready_made_roles() + [Make.role("fight", DungeonRole.LOCATION_ANY)]
	var generator = generator_of(KEEP, {}, roles)
	for level_seed in 12:
		generator.population = DungeonPopulation.new() if level_seed % 2 else null
		var map = Make.with(generator, {seed = level_seed}).generate()
		check_eq([links_of(map), map.get_rooms().size()], [KEEP_LINKS, 8])
		var names = ["start", "fight1", "fight2", "boss", "shop", "vault", "hub"]
		var ids = names.map(func(it): return String(map.get_room_named(it).role_id))
		check_eq(ids, ["start", "fight", "fight", "boss", "shop", "treasure", ""])
		check_eq(map.get_area_at(map.start).name, "start")
		check_eq(map.get_area_at(map.exit).name, "exit")
		var red = map.get_spawns().filter(func(spawn): return spawn.lock_name == "red")
		var key = red.filter(func(spawn): return spawn.kind == DungeonMap.SPAWN_KEY)[0]
		check_eq(red.map(func(spawn): return spawn.lock_id), [key.lock_id, key.lock_id])
		check_eq(key.area, map.get_room_named("vault").id)
		var locks = spawns_of(map, DungeonMap.SPAWN_LOCK).map(func(spawn): return spawn.cell)
		check_eq(map.find_path(map.start, map.exit, locks), [])


func test_only_the_rooms_of_a_graph_have_names():
	var generator = generator_of("入口 - зал_2")
	var map = generator.generate()
	check_eq(map.get_area_at(map.start).name, "入口")
	check_eq(map.get_area_at(map.exit).name, "зал_2")
	check_eq(map.get_areas().filter(func(area): return area.name == "").size(), 1, "the corridor")
	check_eq([map.get_room_named("cellar"), map.get_room_named("")], [null, null])
	map = Make.with(generator, {layout = null}).generate()
	check(map.get_areas().all(func(area): return area.name == ""))
	check_eq(map.get_room_named(""), null)


func test_text_as_it_is_typed_or_saved_gives_the_same_map():
	var generator = generator_of(KEEP, {}, Make.ready_made_roles())
	var clean = generator.generate().to_json()
	for text in [
		KEEP.replace("\n", "\r\n"),
		KEEP.replace("\n", "\r"),
		char(0xFEFF) + KEEP,
		"\n\n" + KEEP.indent("\t").replace("\n", "  \n\n"),
		KEEP.replace(" - ", "--").replace(" +", "\t+").strip_edges(),
		KEEP + "shop - hub\n",
	]:
		generator.layout.text = text
		check_eq(generator.generate().to_json(), clean, text.c_escape())
		ResourceSaver.save(generator.layout, "user://graph.tres")
		var loaded = ResourceLoader.load("user://graph.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
		check_eq(Make.with(generator, {layout = loaded}).generate().to_json(), clean)
	DirAccess.remove_absolute("user://graph.tres")


func test_a_bad_graph_is_named_and_the_old_level_stays():
	var generator = generator_of("a - b")
	var map = generator.generate()
	var errors = {
		"": "text has no rooms",
		"a - b\nb - ?": "line 2, column 5",
		"a - b\nc - d": "from a (line 1) to c (line 2)",
		"a - b - c - d - e - a - c - e - b - d - a": "Drop one link",
		"a - a": "to itself",
		"a - b:lair": "unknown role lair",
		"a =red= b +red": "cannot be reached before its lock",
		"a -> b": "line 1, column 3",
		" - ".join(range(1001)): "more than 1000 rooms",
	}
	for text in errors:
		generator.layout.text = text
		expect_error(errors[text])
		check_eq([generator.generate(), generator.get_map()], [null, map])
		check(generator.get_last_error().begins_with("DungeonGraphLayout: "))


func test_each_setting_reaches_the_map():
	var settings = {
		min_room_size = Vector2i(7, 7),
		max_room_size = Vector2i(7, 7),
		shaped_room_chance = 0.0,
		corridor_length = Vector2i(6, 6),
		corridor_width = 3,
		doors = false,
		border = 4,
	}
	var generator = generator_of("a - b", settings)
	var map = generator.generate()
	check_eq(map.get_cells_of(DungeonMap.CELL_ROOM).size(), 2 * 7 * 7)
	check_eq([map.get_cells_of(DungeonMap.CELL_CORRIDOR).size(), map.get_doors()], [6 * 3, []])
	var rooms = map.get_rooms()
	check_eq(rooms[0].rect.merge(rooms[1].rect).grow(4), Rect2i(Vector2i.ZERO, map.size))
	generator.layout.min_wall_thickness = 5
	rooms = generator.generate().get_rooms()
	check_eq(rooms[0].rect.merge(rooms[1].rect).position, Vector2i(5, 5))
	generator.layout.max_size = Vector2i(18, 18)
	expect_error("max_size (18, 18)")
	check_eq(generator.generate(), null)


func test_a_piece_with_too_few_connectors_is_an_error():
	var cell = Make.with(DungeonPiece.new(), {id = "cell", text = "#####\n#...#\n#...#\n##+##"})
	var generator = generator_of("a - b", {pieces = [null, cell]})
	check_eq(generator.generate().get_rooms().map(func(it): return it.piece_id), [&"cell", &"cell"])
	generator.layout.text = "a - hub - b"
	expect_error("hub")
	check_eq(generator.generate(), null)
	check_contains(generator.get_last_error(), "connector")
