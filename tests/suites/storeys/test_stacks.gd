extends TestCase
## What the map and both generators do with a level of several storeys.

const FIXTURE = "res://fixtures/saves/storeys_v2.json"


func both(properties = {}):
	return Storeys.both(properties.merged({population = DungeonPopulation.new()})).map(keep)


func plain(properties = {}):
	return keep(Storeys.generator(DungeonGenerator.new(), properties))


func check_same_cells(generator, other):
	var cells = [generator, other].map(func(it): return MapEdits.cells_below(it.get_target()))
	check(cells[0].size() >= 3)
	check_eq(MapEdits.difference(cells[0], cells[1]), "")


func test_each_storey_is_a_map_with_the_ids_of_the_whole():
	var map = plain({population = DungeonPopulation.new()}).generate()
	check_eq([map.get_storey_count(), map.exit_storey, map.size], [3, 2, Vector2i(28, 20)])
	check_eq(Storeys.floor_of(map), Storeys.floor_of(map.get_storey(0)))
	var counts = Vector3i.ZERO
	for index in 3:
		var storey = map.get_storey(index)
		check(not storey.find_path(storey.start, storey.exit).is_empty())
		for area in storey.get_areas():
			check_eq([area.storey, map.get_areas()[area.id].center], [index, area.center])
			check_eq(storey.get_area_at(area.center).id, area.id)
		for spawn in storey.get_spawns():
			check_eq([spawn.storey, map.get_spawns()[spawn.index].cell], [index, spawn.cell])
			check(storey.is_walkable(spawn.cell))
		check(storey.get_doors().all(func(door): return door.storey == index))
		counts += Vector3i(
			storey.get_areas().size(), storey.get_spawns().size(), storey.get_doors().size()
		)
	check_eq(
		counts, Vector3i(map.get_areas().size(), map.get_spawns().size(), map.get_doors().size())
	)


func test_a_path_takes_the_stairs():
	var map = plain().generate()
	var path = map.find_storey_path(
		Vector3i(map.start.x, 0, map.start.y), Vector3i(map.exit.x, 2, map.exit.y)
	)
	check_eq(path.size() - 1, map.get_storey(2).get_distance(map.exit))
	for stair in map.get_stairs():
		var at = path.find(Vector3i(stair.from.x, stair.storey, stair.from.y))
		check_eq(path[at + 1], Vector3i(stair.to.x, stair.storey + 1, stair.to.y))
		check_eq(
			[stair.cells[0], stair.cells[2]], [stair.from + stair.facing, stair.to - stair.facing]
		)
	check_eq(map.find_storey_path(path[0], path[0] + Vector3i.UP * 3), [])


func test_a_flat_map_is_its_own_only_storey():
	var map = plain({layout = DungeonBspLayout.new()}).generate()
	check_eq([map.get_storey_count(), map.exit_storey, map.get_stairs()], [1, 0, []])
	check_eq(map.get_storey(0).get_fingerprint(), map.get_fingerprint())
	expect_error("the map has only storey 0")
	check_eq(map.get_storey(1), null)


func test_wrong_settings_name_their_remedy():
	var endless = Storeys.layout()
	endless.layouts = [endless]
	for case in [
		[Storeys.layout({storey_count = 65}), "Lower it to 64 or less"],
		[Storeys.layout({layouts = [Storeys.layout()]}), "a stack cannot hold another stack"],
		[endless, "a stack cannot hold another stack"],
		[Storeys.layout({layouts = [null, Make.drawn("...")]}), "layouts[1]"],
		[Storeys.layout({size = Vector2i(30, 8)}), "Raise size to (11, 11)"],
	]:
		var generator = plain({layout = case[0]})
		expect_error(case[1])
		check_eq(generator.generate(), null)
		check(
			generator.get_last_error().begins_with("DungeonStackLayout"), generator.get_last_error()
		)
	endless.layouts = []


func test_a_storey_that_the_map_lacks_is_an_error():
	for generator in both():
		var map = generator.generate()
		expect_error("Pass one of the map's, from 0 to 2")
		check_eq(generator.get_storey_target(3), null)
		check(not generator.dig_map_cells([Vector2i(1, 1)], -1))
		expect_error("storey")
		generator.apply(map.get_storey(1))
		check_eq(generator.get_map(), map)


func test_a_level_in_the_background_equals_one_made_at_once():
	var others = both()
	for generator in both():
		var other = others.pop_front()
		other.generate()
		generator.generate_async()
		var map = await generator.level_ready
		check_eq(map.get_fingerprint(), other.get_map().get_fingerprint())
		check_same_cells(generator, other)
		check_eq(Storeys.spawn_nodes(generator).size(), Storeys.spawn_nodes(other).size())


func test_flat_and_stacked_levels_replace_each_other():
	for generator in both():
		var stack = generator.layout
		for layout in [stack, DungeonBspLayout.new(), stack]:
			generator.layout = layout
			generator.generate()
			await generator.level_ready
			await frames()
			check_eq(generator.get_target().get_used_cells().is_empty(), layout == stack)
			var paths = MapEdits.cells_below(generator.get_target()).keys()
			check_eq(paths.any(func(it): return "Storey" in it), layout == stack)
		generator.clear()
		await frames()
		check_eq(MapEdits.cells_below(generator.get_target()), {})


func test_an_edited_level_is_saved_and_painted_alike():
	var others = both()
	var random = RandomNumberGenerator.new()
	random.seed = 1
	for generator in both():
		generator.generate()
		var storeys = []
		generator.map_edited.connect(func(_cells): storeys.append(generator.get_edited_storey()))
		for step in 30:
			var cell = Vector2i(random.randi_range(1, 26), random.randi_range(1, 18))
			var storey = generator.get_map().get_storey(step % 3)
			if not storey.is_walkable(cell) and storey.get_surface(cell) == &"":
				check(generator.dig_map_cells([cell], step % 3))
				check(generator.get_map().get_storey(step % 3).is_walkable(cell))
				check_eq(storeys.pop_back(), step % 3)
		var other = others.pop_front()
		other.apply(DungeonMap.from_json(generator.get_map().to_json()))
		await frames(2)
		check_same_cells(generator, other)


func test_the_first_file_with_storeys_opens():
	var text = FileAccess.get_file_as_string(FIXTURE).strip_edges()
	var map = DungeonMap.from_json(text)
	check_eq([map.get_storey_count(), map.exit], [3, Vector2i(23, 14)])
	check_eq(ResourceSaver.save(map, "user://storeys.res"), OK)
	check_eq(
		ResourceLoader.load("user://storeys.res", "", ResourceLoader.CACHE_MODE_IGNORE).to_json(),
		text
	)
	DirAccess.remove_absolute("user://storeys.res")


func test_seed_search_counts_over_all_storeys():
	var generator = plain()
	var query = Make.with(DungeonQuery.new(), {rooms = Vector2i(8, -1)})
	var found = generator.find_seeds(query, 3, 200)
	check_eq(found.size(), 3)
	for seed_value in found:
		generator.seed = seed_value
		check(query.matches(generator.generate()))
		check(generator.get_map().get_storey(0).get_stats().rooms < 8)


func test_one_storey_fills_a_layer_of_its_own():
	var generator = plain()
	var storey = generator.generate().get_storey(1)
	var layer = keep(TileMapLayer.new())
	generator.fill_tile_map_layer(layer, null, 1)
	check(Make.cells_of(layer).has_all(Storeys.floor_of(storey)))
	check(layer.get_used_rect().end.y <= storey.size.y)
