extends TestCase

const RING = """
	#####
	#<.>#
	#.#.#
	#...#
	#####
"""


func map_of(layout):
	return keep(Make.with(DungeonGenerator.new(), {layout = layout})).generate()


func test_a_path_goes_round_what_is_blocked():
	var map: DungeonMap = map_of(Make.drawn(RING))
	var typed: Array[Vector2i] = [Vector2i(2, 1), map.start]
	var untyped: Array = [Vector2i(2, 1), Vector2i(-5, 1 << 30)]
	check_eq(map.find_path(map.start, map.exit), [map.start, Vector2i(2, 1), map.exit])
	check_eq(map.find_path(map.start, map.exit, typed).size(), 7)
	check_eq(map.find_path(map.start, map.exit, untyped).size(), 7)
	check_eq(map.call("find_path", map.start, map.exit, untyped).size(), 7)
	check_eq(map.find_path(map.start, map.start), [map.start])


func test_no_way_gives_an_empty_path():
	var map = map_of(Make.drawn(RING))
	check_eq(map.find_path(map.start, map.exit, [Vector2i(2, 1), Vector2i(2, 3)]), [])
	check_eq(map.find_path(map.start, map.exit, [map.exit]), [])
	check_eq(map.find_path(Vector2i.MIN, Vector2i.MAX), [])
	expect_error("blocked holds something that is no cell")
	check_eq(map.find_path(map.start, map.exit, [Vector2(2, 1)]), [])


func test_the_engines_grid_agrees():
	var map = map_of(DungeonCaveLayout.new())
	var grid = map.make_astar_grid()
	for room in map.get_rooms():
		var length = map.find_path(map.exit, room.center).size()
		check(length > 0)
		check_eq(grid.get_id_path(map.exit, room.center).size(), length)
	check(map.get_cells_of(DungeonMap.CELL_WALL).all(grid.is_point_solid))
