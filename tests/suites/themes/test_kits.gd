extends TestCase
## Modular kits in a GridMap. Meshes are judged by where the engine turns their sides.

const WAYS = [Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT, Vector2i.UP]
## Where each unturned mesh has a wall, as the theme's help says.
const WALL_KIT = {
	wall_straight = [Vector3.LEFT, Vector3.RIGHT],
	wall_corner = [Vector3.LEFT, Vector3.BACK],
	wall_t = [Vector3.LEFT, Vector3.RIGHT, Vector3.BACK],
	wall_cross = [Vector3.LEFT, Vector3.RIGHT, Vector3.BACK, Vector3.FORWARD],
	wall_end = [Vector3.LEFT],
	wall_pillar = [],
	door = [Vector3.LEFT, Vector3.RIGHT],
}
const FLOOR_KIT = {
	floor_open = [],
	floor_one_wall = [Vector3.FORWARD],
	floor_corner = [Vector3.FORWARD, Vector3.LEFT],
	floor_corridor = [Vector3.LEFT, Vector3.RIGHT],
	floor_dead_end = [Vector3.LEFT, Vector3.FORWARD, Vector3.RIGHT],
}
const EVERY_PIECE = """
#############
#<..#.......#
#...+...#...#
#...#.......#
##+####..##+#
#...#....##,#
#...+...>####
#########
"""


func generator_of(names, layout = Make.drawn(EVERY_PIECE)):
	var theme = Make.with(DungeonTheme3D.new(), {mesh_library = Make.mesh_library(names)})
	var settings = {theme = theme, layout = layout, generate_on_ready = false}
	settings.merge({grid_map = keep(GridMap.new()), wall_grid_map = keep(GridMap.new())})
	return keep(Make.with(DungeonGenerator3D.new(), settings))


func name_at(grid, cell, level = 0):
	var item = grid.get_cell_item(Vector3i(cell.x, level, cell.y))
	return "" if item < 0 else grid.mesh_library.get_item_name(item)


func turned(grid, cell, side):
	var way = (grid.get_cell_item_basis(Vector3i(cell.x, 0, cell.y)) * side).round()
	return Vector2i(way.x, way.z)


func sides(grid, cell, kit):
	return kit.get(name_at(grid, cell), []).map(func(side): return turned(grid, cell, side))


func test_thin_walls_meet_end_to_end_and_stand_on_floor():
	var used = {}
	var with_end = Make.drawn(EVERY_PIECE.replace("#...#.......#\n##+", "#...#.....#.#\n##+"))
	for layout in [with_end, DungeonBspLayout.new(), DungeonCaveLayout.new()]:
		var generator = generator_of(["floor"] + WALL_KIT.keys(), layout)
		var map = generator.generate()
		var walls = generator.wall_grid_map
		for cell in map.get_cells_of(DungeonMap.CELL_WALL) + map.get_cells_of(DungeonMap.CELL_DOOR):
			used[name_at(walls, cell)] = true
			check_eq(name_at(generator.grid_map, cell), "floor")
			var ours = sides(walls, cell, WALL_KIT)
			for way in ours:
				check(-way in sides(walls, cell + way, WALL_KIT), "a loose end at %s" % cell)
			for way in WAYS:
				var is_along_floor = map.is_walkable(cell + Vector2i(way.y, way.x))
				if is_along_floor and not map.is_walkable(cell) and not map.is_walkable(cell + way):
					check(way in ours, "a gap at %s" % cell)
	check(used.has_all(WALL_KIT.keys()) and used.size() == WALL_KIT.size(), str(used))


func test_floor_pieces_carry_a_wall_on_each_closed_side_even_under_a_door():
	var generator = generator_of(FLOOR_KIT.keys() + ["door"])
	generator.wall_grid_map = null
	var map = generator.generate()
	var used = {}
	for area in map.get_areas():
		for cell in area.get_cells():
			used[name_at(generator.grid_map, cell)] = true
			var ours = sides(generator.grid_map, cell, FLOOR_KIT)
			for way in WAYS:
				check_eq(way in ours, not map.is_walkable(cell + way), str(cell))
	check(used.has_all(FLOOR_KIT.keys()))
	check_eq(generator.grid_map.get_used_cells().size(), map.get_stats().walkable_cells)
	check_eq(generator.grid_map.get_children(true)[0].get_used_cells().size(), 4, "the doors")


func test_quarter_turns_suit_a_mesh_that_faces_another_way():
	var generator = generator_of(["floor"] + WALL_KIT.keys())
	for item in 8:
		var slot = generator.theme.mesh_library.get_item_name(item) + "_brush"
		generator.theme.set(slot, Make.item_brush(item))
	for turns in range(-1, 5):
		generator.theme.wall_corner_brush.quarter_turns = turns
		generator.generate()
		var modelled = WALL_KIT.wall_corner.map(
			func(side): return side.rotated(Vector3.UP, -turns * PI / 2)
		)
		var top_left = sides(generator.wall_grid_map, Vector2i.ZERO, {wall_corner = modelled})
		check(Vector2i.RIGHT in top_left and Vector2i.DOWN in top_left, str(turns))


func test_doors_face_along_their_passage():
	var generator = generator_of(["floor", "wall", "door"])
	var doors = generator.generate().get_doors()
	check_eq(doors.size(), 4)
	for door in doors:
		check_eq(name_at(generator.grid_map, door.cells[0]), "door")
		check_eq(turned(generator.grid_map, door.cells[0], Vector3.BACK), door.facing)


func test_walls_stack_over_doors_and_up_to_the_ceiling():
	var generator = generator_of(["floor", "wall", "door", "ceiling"])
	Make.with(generator.theme, {wall_height = 3, ceiling_brush = Make.item_brush(3)})
	generator.wall_grid_map = null
	generator.generate()
	var column = func(cell):
		return range(5).map(func(level): return name_at(generator.grid_map, cell, level))
	check_eq(column.call(Vector2i(0, 0)), ["wall", "wall", "wall", "", ""])
	check_eq(column.call(Vector2i(1, 1)), ["floor", "", "", "ceiling", ""])
	check_eq(column.call(Vector2i(4, 2)), ["door", "wall", "wall", "ceiling", ""])
	generator.theme.wall_height = 0
	expect_error("wall_height is 0")
	check_eq(generator.generate(), null)


func test_items_are_picked_by_weight():
	var generator = generator_of(["a", "b", "c"], Make.drawn((".".repeat(50) + "\n").repeat(40)))
	var brush = Make.with(DungeonBrush3D.new(), {items = [0, 1, 2], weights = [3, 0]})
	generator.theme.floor_brush = brush
	generator.generate()
	check(absi(generator.grid_map.get_used_cells_by_item(0).size() - 1500) < 80)
	check_eq(generator.grid_map.get_used_cells_by_item(1), [])
	brush.weights = [0, 0, 0]
	expect_error("floor_brush: every weight of items is 0")
	check_eq(generator.generate(), null)


func test_an_empty_slot_that_the_map_needs_is_named():
	var generator = generator_of(["Floor", "Wall", "Wall Corner"])
	expect_warning("needs wall_t_brush, wall_cross_brush.")
	check_eq(generator.generate().get_warnings().size(), 1)


func test_decoration_turns_its_back_to_the_wall():
	var generator = generator_of(["floor", "shelf"], Make.drawn("<....\n.....\n....>"))
	var rule = {brush = Make.item_brush(1), density = 1}
	rule.places = DungeonDecoration3D.PLACE_ALONG_WALLS
	generator.theme.decorations = [Make.with(DungeonDecoration3D.new(), rule)]
	var grid = keep(GridMap.new())
	generator.decoration_grid_map = grid
	var map = generator.generate()
	check_eq(grid.get_used_cells_by_item(1).size(), 10)
	for at in grid.get_used_cells():
		var cell = Vector2i(at.x, at.z)
		check(not map.is_walkable(cell + turned(grid, cell, Vector3.FORWARD)), str(cell))
