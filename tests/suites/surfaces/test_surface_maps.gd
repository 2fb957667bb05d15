extends TestCase
## What a map tells about its surfaces.

const ALL = """
	###########
	#<..~~~...#
	#.^.===._.#
	#.::~~~;;>#
	###########
"""


func generator_of(text, properties = {}):
	properties.merge({layout = Make.drawn(text), generate_on_ready = false})
	return keep(Make.with(DungeonGenerator2D.new(), properties))


func test_each_built_in_surface_has_its_letter_and_its_nature():
	var map = generator_of(ALL).generate()
	check_eq(map.to_text(), ALL.dedent().strip_edges())
	var expected = {
		Vector2i(4, 1): [&"water", false, false],
		Vector2i(2, 2): [&"lava", false, false],
		Vector2i(8, 2): [&"pit", false, false],
		Vector2i(2, 3): [&"shallows", true, false],
		Vector2i(4, 2): [&"bridge", true, false],
		Vector2i(7, 3): [&"grass", true, true],
		Vector2i(2, 1): [&"", true, false],
	}
	for cell in expected:
		var found = [map.get_surface(cell), map.is_walkable(cell), map.blocks_sight(cell)]
		check_eq(found, expected[cell], str(cell))
		check(not map.is_rock(cell))
	check_eq(map.get_cell(Vector2i(4, 1)), DungeonMap.CELL_SOLID)
	check_eq(map.get_cell(Vector2i(5, 0)), DungeonMap.CELL_WALL)
	for cell in [Vector2i.ZERO, Vector2i.MIN, Vector2i.MAX]:
		check(map.is_rock(cell) and map.blocks_sight(cell) and map.get_surface(cell) == &"")
	check_eq(Array(map.get_surface_cells(&"shallows")), [Vector2i(2, 3), Vector2i(3, 3)])
	check_eq(map.get_surface_cells(&"ice").size(), 0)


func test_the_astar_grid_goes_around_water_and_weighs_costs():
	var mud = Make.surface(&"mud", "%", {cost = 9})
	var text = "#######\n#<%%%>#\n#.~~~.#\n#.....#\n#######"
	var generator = generator_of(text, {surface_types = [mud]})
	var map = generator.generate()
	var grid = map.make_astar_grid()
	check(grid.is_point_solid(Vector2i(3, 2)))
	check_eq(grid.get_point_weight_scale(Vector2i(3, 1)), 9.0)
	check_eq(grid.get_id_path(map.start, map.exit).size(), 9)
	mud.cost = 1
	check_eq(generator.generate().make_astar_grid().get_id_path(map.start, map.exit).size(), 5)


func test_a_faulty_surface_is_an_error_that_names_it():
	var cases = {
		"surface_types[1] has no id": Make.surface(&"", "%"),
		'"ice": letter is "ab"': Make.surface(&"ice", "ab"),
		'"ice": letter is ""': Make.surface(&"ice", ""),
		"letter '~' is taken": Make.surface(&"ice", "~"),
		"letter '$' is taken": Make.surface(&"ice", "$"),
		'"ice": cost': Make.surface(&"ice", "%", {cost = 0}),
	}
	for message in cases:
		var generator = generator_of(ALL, {surface_types = [null, cases[message]]})
		expect_error(message)
		check_eq(generator.generate(), null)


func test_a_saved_map_keeps_its_own_surfaces_and_is_painted_as_before():
	var acid = Make.surface(&"acid", "%", {is_walkable = false, color = Color.GREEN})
	var maker = generator_of(ALL.replace("^", "%"), {surface_types = [acid]})
	var map = maker.generate()
	check_eq(ResourceSaver.save(map, "user://surfaces.tres"), OK)
	var from_file = load("user://surfaces.tres")
	DirAccess.remove_absolute("user://surfaces.tres")
	for loaded in [DungeonMap.from_json(map.to_json()), from_file]:
		var other = generator_of("<.>")
		check(other.apply(loaded))
		check_eq(loaded.get_fingerprint(), map.get_fingerprint())
		check_eq(loaded.get_surface(Vector2i(2, 2)), &"acid")
		var art = [maker, other].map(func(it): return it.get_target().get_node("DungeonSurfaceArt"))
		check_eq(Make.cells_of(art[1]), Make.cells_of(art[0]))


func test_a_picture_shows_a_surface_in_its_colour():
	var ice = Make.surface(&"ice", "%", {color = Color.CYAN})
	var map = generator_of("#####\n#<%>#\n#####", {surface_types = [ice]}).generate()
	check_eq(map.to_image().get_pixel(2, 1), Color.CYAN)


func test_a_minimap_sees_across_water_but_not_through_grass():
	var generator = generator_of("###########\n#..;.<.~~.#\n####>####.#\n####......#\n###########")
	var map = generator.generate()
	var minimap = Make.with(DungeonMinimap.new(), {generator = generator, reveal_rooms = false})
	keep(minimap).reveal(map.start)
	var seen = [7, 9, 3, 2].map(func(x): return minimap.is_revealed(Vector2i(x, 1)))
	check_eq(seen, [true, true, true, false])
