extends TestCase


func generator_with(properties):
	properties.generate_on_ready = false
	return keep(Make.with(DungeonGenerator.new(), properties))


func test_it_finds_the_seeds_that_generating_finds():
	var few = Make.with(DungeonPopulation.new(), {enemy_budget = 2})
	var floors = [
		Make.with(DungeonFloor.new(), {layout = DungeonCaveLayout.new(), population = few}),
		null,
		Make.with(DungeonFloor.new(), {layout = DungeonBspLayout.new()}),
		Make.with(DungeonFloor.new(), {population = DungeonPopulation.new(), min_depth = 4}),
	]
	var generator = generator_with({floors = floors, depth = 4})
	var query = Make.with(DungeonQuery.new(), {doors = Vector2i(1, -1), enemies = Vector2i(1, 2)})
	var expected = PackedInt64Array()
	for candidate in range(-10, 30):
		generator.seed = candidate
		if query.matches(generator.generate()):
			expected.append(candidate)
	check(expected.size() in range(4, 20), str(expected))
	var map = generator.get_map()
	generator.seed_text = "-10"
	for use_thread in [true, false]:
		generator.use_thread = use_thread
		check_eq(generator.find_seeds(query, 99, 40), expected)
		check_eq(generator.find_seeds(query, 3, 40), expected.slice(0, 3))
	check_eq([generator.get_map(), generator.seed, generator.get_last_error()], [map, 29, ""])


func test_each_range_asks_about_the_statistic_of_its_name():
	var population = Make.with(DungeonPopulation.new(), {item_count = 1, gate_count = 2})
	var map = generator_with({population = population}).generate()
	var stats = map.get_stats()
	check_eq([stats.enemies, stats.treasure, stats.gates, stats.profile], [14, 3, 2, ""])
	stats.erase("profile")
	for key in stats:
		check(Make.with(DungeonQuery.new(), {key: Vector2i.ONE * stats[key]}).matches(map), key)
		var above = Make.with(DungeonQuery.new(), {key: Vector2i(stats[key] + 1, -1)})
		check(not above.matches(map), key)
	check(not Make.with(DungeonQuery.new(), {required_piece = &"lair"}).matches(map))


func test_faults_are_errors():
	var generator = generator_with({layout = Make.drawn("#")})
	var causes = {
		null: "query is null",
		Make.with(DungeonQuery.new(), {rooms = Vector2i(9, 3)}): "rooms is (9, 3)",
		DungeonQuery.new(): "None of the first 256 seeds gives a map. DungeonDrawnLayout",
	}
	for query in causes:
		expect_error(causes[query])
		check(generator.find_seeds(query, 1, (1 << 63) - 1).is_empty())
		check_contains(generator.get_last_error(), causes[query])
	expect_error("map is null")
	check(not DungeonQuery.new().matches(null))
