extends TestCase


func fingerprint(properties):
	return keep(Make.with(DungeonGenerator.new(), properties)).generate().get_fingerprint()


func test_seeds_a_b_a_paint_the_first_level_again():
	for generator in [DungeonGenerator2D.new(), DungeonGenerator3D.new()]:
		keep(generator)
		var levels = []
		for value in [7, 8, 7]:
			generator.seed = value
			generator.generate()
			levels.append(Make.cells_of(generator.get_target()))
		check(levels[0] == levels[2] and levels[0] != levels[1])


func test_seed_text_replaces_the_seed():
	check_eq(fingerprint({seed = 1, seed_text = " 42\n"}), fingerprint({seed = 42}))
	check_eq(fingerprint({seed = 1, seed_text = "  "}), fingerprint({seed = 1}))
	check_ne(fingerprint({seed_text = "ab"}), fingerprint({seed_text = "bA"}))


func test_each_depth_is_another_floor():
	check_ne(fingerprint({depth = 2}), fingerprint({depth = 1}))


func test_a_random_seed_is_told_and_gives_its_map_again():
	var generator = keep(Make.with(DungeonGenerator.new(), {use_random_seed = true}))
	var map = generator.generate()
	check_ne(generator.generate().seed, map.seed)
	check(map.seed >= 0 and map.seed < 1 << 53)
	check_eq(fingerprint({seed = map.seed}), map.get_fingerprint())


func test_randomize_seed_clears_the_text():
	var generator = keep(Make.with(DungeonGenerator.new(), {seed_text = "old"}))
	var value = generator.randomize_seed()
	check_eq([generator.seed, generator.seed_text, generator.generate().seed], [value, "", value])


func test_the_global_random_generator_is_left_alone():
	seed(5)
	var expected = randi()
	seed(5)
	keep(Make.with(DungeonGenerator2D.new(), {use_random_seed = true})).generate()
	check_eq(randi(), expected)
