extends TestCase

const EARTH = preload("res://addons/dungeon_generator/art/tile_set_earth.tres")


func run():
	var caves = {max_depth = 3, layout = DungeonCaveLayout.new()}
	caves.theme_2d = Make.with(DungeonTheme2D.new(), {tile_set = EARTH})
	var crowded = {min_depth = 3, population = DungeonPopulation.new()}
	var floors = [
		Make.with(DungeonFloor.new(), caves), null, Make.with(DungeonFloor.new(), crowded)
	]
	return keep(Make.with(DungeonGenerator2D.new(), {floors = floors}))


func test_each_depth_takes_what_its_floors_set_and_the_rest_from_the_node():
	var generator = run()
	var seen = []
	for _floor in 4:
		var map = generator.generate()
		var is_earth = generator.get_target().tile_set == EARTH
		seen.append([map.get_partitions().is_empty(), is_earth, map.get_spawns().size() > 2])
		generator.depth += 1
	check_eq(
		seen, [[true, true, false], [true, true, false], [true, true, true], [false, false, true]]
	)


func test_a_floor_does_not_depend_on_those_before_it():
	var walked = run()
	for depth in range(1, 8):
		walked.depth = depth
		walked.generate()
	var jumped = Make.with(run(), {depth = 7})
	check_eq(jumped.generate().get_fingerprint(), walked.get_map().get_fingerprint())
	check(Make.cells_of(jumped.get_target()) == Make.cells_of(walked.get_target()))


func test_apply_uses_the_settings_of_the_maps_depth():
	var generator = Make.with(run(), {depth = 9})
	generator.apply(run().generate())
	check_eq(generator.get_target().tile_set, EARTH)
