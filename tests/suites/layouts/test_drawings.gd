extends TestCase
## Editing a generated map as text, and what a drawing's author is told.

const PRESETS = "res://addons/dungeon_generator/presets/"


func map_of(layout, population = null, seed_value = 0):
	var settings = {layout = layout, population = population, seed = seed_value}
	settings.generate_on_ready = false
	return keep(Make.with(DungeonGenerator.new(), settings)).generate()


func describe(map):
	var areas = map.get_areas().map(func(area): return [area.kind, area.rect, area.distance])
	return [map.size, map.get_fingerprint(), map.get_stats().doors, areas]


func test_every_preset_comes_back_from_its_drawing():
	var population = Make.with(DungeonPopulation.new(), {gate_count = 2, lock_count = 1})
	for file in DirAccess.get_files_at(PRESETS):
		if not file.ends_with(".tres"):
			continue
		var map = map_of(load(PRESETS + file), population, 3)
		if map.get_storey_count() > 1:
			expect_error("storeys")
			check_eq(map.to_drawing(), "")
			continue
		var copy = map_of(Make.drawn(map.to_drawing()), population, 99)
		check_eq(describe(copy), describe(map), file)
		check_eq(Array(copy.get_warnings()), [], file)


func test_a_listed_spawn_gets_the_scene_of_its_entry():
	var barrel = {id = &"barrel", scene_2d = Make.scene(Marker2D.new())}
	var population = Make.population({entries = [Make.entry(DungeonMap.SPAWN_PROP, barrel)]})
	var text = Manual.read("layouts/drawn.md").split("```text\n")[2].get_slice("```", 0)
	var roles = [Make.role("shop", DungeonRole.LOCATION_ANY)]
	var settings = {layout = Make.drawn(text), population = population, room_roles = roles}
	var generator = keep(Make.with(DungeonGenerator2D.new(), settings))
	var map = await generator.level_ready
	check_eq(map.to_drawing(), text)
	check(generator.get_spawn_node(4) is Marker2D)
	check_eq(Array(generator.get_obstacle_cells()), [Vector2i(9, 2)])


func test_a_breached_wall_has_a_warning():
	var map = map_of(Make.drawn("#######\n#<.#.>#\n#######"))
	check_contains(map.get_warnings()[0], "opened to reach it, the first at (3, 1)")


func test_one_treasure_spot_for_six_treasures_is_explained():
	var map = map_of(Make.drawn("<....$.......>"), Make.population({treasure_count = 6}))
	check_contains("".join(map.get_warnings()), "text has only 1 treasure spot(s) ($)")


func test_preferred_spots_of_a_piece_are_always_used():
	var vault = {text = "#####\n#$.>#\n#...#\n##+##", min_count = 1, max_count = 1}
	var settings = {pieces = [Make.with(DungeonPiece.new(), vault)], procedural_share = 0.5}
	var layout = Make.with(DungeonConnectorLayout.new(), settings)
	var uses_both = func(seed_value):
		var map = map_of(layout, Make.population({treasure_count = 1}), seed_value)
		var rect = map.get_pieces().filter(func(piece): return piece.is_authored)[0].rect
		return map.get_spawns().slice(1).all(func(spawn): return rect.has_point(spawn.cell))
	check(not range(20).all(uses_both))
	layout.prefer_marked_spots = true
	check(range(20).all(uses_both))
