extends TestCase
## Sight and distance fields, as scripts call them.

const HALL = """
	#########
	#<.:..#>#
	#.#####.#
	#.......#
	#########
"""

var generator


func hall():
	var settings = {layout = Make.drawn(HALL), generate_on_ready = false}
	generator = keep(Make.with(DungeonGenerator.new(), settings))
	return generator.generate()


func test_the_visible_cells_are_those_that_can_be_seen():
	var map = keep(Make.with(DungeonGenerator.new(), {layout = DungeonCaveLayout.new()})).generate()
	var blocked = [map.start + Vector2i.RIGHT]
	var cells = map.get_visible_cells(map.start, 0x7fffffffffffffff, blocked)
	check_eq(cells.get_typed_builtin(), TYPE_VECTOR2I)
	var expected = []
	for x in map.size.x:
		for y in map.size.y:
			if map.can_see(map.start, Vector2i(x, y), blocked):
				expected.append(Vector2i(x, y))
	cells.sort()
	check_eq(cells, expected)
	check(cells.size() > 9)
	check_eq(map.get_visible_cells(map.start, 0), [map.start])


func test_an_edit_changes_sight_and_distances_in_the_new_map_only():
	var old = hall()
	var field = old.make_distance_field([old.exit])
	check(generator.dig_map_cells([Vector2i(6, 1)]))
	var map = generator.get_map()
	check(map.can_see(map.start, map.exit) and not old.can_see(map.start, map.exit))
	check(map.exit in map.get_visible_cells(map.start, 6))
	check_eq(field.get_distance(map.start), 10)
	check_eq(map.make_distance_field([map.exit]).get_distance(map.start), 7, "shallows cost 2")


func test_a_field_takes_each_of_its_arguments():
	var map = hall()
	var monster = Vector2i(1, 3)
	var field = map.make_distance_field([map.start], [map.start, monster])
	check_eq(field.get_step_toward(monster), Vector2i(1, 2))
	check_eq(field.get_step_toward(monster, [Vector2i(1, 2)]), monster)
	check_eq(field.get_step_away(monster), Vector2i(2, 3))
	check_eq(field.get_distance(map.exit), -1)
	field = map.make_distance_field([map.start], [], 3, true)
	check_eq(field.get_distance(Vector2i(2, 3)), 3, "no corner is cut")
	check_eq(field.get_distance(Vector2i(3, 3)), -1)


func test_cells_outside_and_empty_lists_have_plain_answers():
	for map in [hall(), DungeonMap.new()]:
		for cell in [Vector2i.MIN, Vector2i.MAX, Vector2i.ZERO]:
			check_eq(map.get_visible_cells(cell, 5, [cell]), [])
			check(not map.can_see(cell, Vector2i.ONE))
			for goals in [[], [cell]]:
				var field = map.make_distance_field(goals)
				check_eq(field.get_distance(Vector2i.ONE), -1)
				check_eq([field.get_step_toward(cell), field.get_step_away(cell)], [cell, cell])


func test_mistakes_are_named():
	var map = hall()
	expect_error("get_visible_cells(): radius is -1. Pass 0 or more.")
	check_eq(map.get_visible_cells(map.start, -1), [])
	expect_error("get_visible_cells(): blocked holds something that is no cell")
	check_eq(map.get_visible_cells(map.start, 1, [Vector2.ONE]), [])
	expect_error("can_see(): blocked holds")
	check(not map.can_see(map.start, map.start, [null]))
	expect_error("make_distance_field(): goals holds")
	check_eq(map.make_distance_field([map.start, "a"]).get_distance(map.start), -1)
	expect_error("make_distance_field(): max_distance is -2")
	check_eq(map.make_distance_field([map.start], [], -2).get_distance(map.start), -1)
	expect_error("get_step_toward(): occupied holds")
	check_eq(map.make_distance_field([map.start]).get_step_toward(map.exit, [1]), map.exit)
