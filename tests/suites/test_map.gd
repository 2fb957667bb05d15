extends TestCase

const TWO_ROOMS = """
	#####   #####
	#<..#####...#
	#...+,,,+..>#
	#####   #####
"""


func map_of(layout):
	return keep(Make.with(DungeonGenerator.new(), {layout = layout})).generate()


func test_cells_and_distances():
	var map = map_of(Make.drawn(TWO_ROOMS))
	check_eq([map.size, map.start, map.exit], [Vector2i(13, 4), Vector2i(1, 1), Vector2i(11, 2)])
	check_eq(map.get_cell(Vector2i(6, 3)), DungeonMap.CELL_WALL)
	check_eq(map.get_cell(Vector2i(-1, 99)), DungeonMap.CELL_SOLID)
	check_eq(map.get_cells()[2 * 13 + 4], DungeonMap.CELL_DOOR)
	check_eq([map.get_distance(map.exit), map.get_distance(Vector2i.ZERO)], [11, -1])
	check_eq(map.get_stats().main_path_length, 11)


func test_areas_doors_and_spawns_refer_to_each_other():
	var map = map_of(Make.drawn(TWO_ROOMS))
	var rooms = map.get_rooms()
	var corridor = map.get_area_at(Vector2i(6, 2))
	check_eq(rooms.map(func(room): return room.rect), [Rect2i(1, 1, 3, 2), Rect2i(9, 1, 3, 2)])
	check_eq(corridor.kind, DungeonMap.AREA_CORRIDOR)
	check_eq(corridor.neighbors, [rooms[0].id, rooms[1].id])
	check(corridor.on_main_path)
	check_eq(map.get_area_at(Vector2i.ZERO), null)
	var door = map.get_doors()[0]
	check_eq([door.cells, door.facing], [[Vector2i(4, 2)], Vector2i.RIGHT])
	check_eq(door.areas, [rooms[0].id, corridor.id])
	var ends = map.get_spawns().map(func(spawn): return [spawn.index, spawn.kind, spawn.area])
	check_eq(
		ends, [[0, DungeonMap.SPAWN_START, rooms[0].id], [1, DungeonMap.SPAWN_EXIT, rooms[1].id]]
	)


func test_getters_return_copies():
	var map = map_of(Make.drawn(TWO_ROOMS))
	map.get_rooms()[0].neighbors.clear()
	map.get_cells().fill(0)
	check_eq(map.get_rooms()[0].neighbors.size(), 1)
	check(map.is_walkable(map.start))


func test_its_text_draws_the_same_map_and_its_image_has_a_pixel_a_cell():
	var map = map_of(null)
	var again = map_of(Make.drawn(map.to_text()))
	# A drawing loses the blank margin around it.
	var moved = func(cell): return cell + map.start - again.start
	check_eq(moved.call(again.exit), map.exit)
	for kind in range(DungeonMap.CELL_WALL, DungeonMap.CELL_DOOR + 1):
		check_eq(again.get_cells_of(kind).map(moved), map.get_cells_of(kind))
	var image = map.to_image()
	check_eq(image.get_size(), map.size)
	check_ne(image.get_pixelv(map.start), image.get_pixelv(map.exit))


func test_each_leaf_of_the_default_layout_holds_one_room():
	var map = map_of(null)
	var leaves = map.get_partitions().filter(func(part): return part.is_leaf)
	check_eq(map.get_partitions()[0].depth, 0)
	check_eq(leaves.size(), map.get_rooms().size())
	for room in map.get_rooms():
		check(leaves.any(func(leaf): return leaf.rect.encloses(room.rect)))
