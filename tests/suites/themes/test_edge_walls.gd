extends TestCase
## Wall panels on the edges of cells. They are judged by rays and by where their meshes end up.

const WAYS = [Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT, Vector2i.UP]
const BARE = {floor = [BoxKit.FLOOR], edge_wall = [BoxKit.WALL]}


func built(theme, properties = {}):
	var generator = keep(BoxKit.generator(theme, properties))
	generator.generate()
	await generator.level_ready
	await frames(1)
	return generator


func edges_of(generator):
	return generator.get_target().get_node("DungeonEdges")


## Checks that each side that faces rock has one panel, with its front that far from the middle.
func check_closed(generator, front = 1.6, message = ""):
	var map = generator.get_map()
	var sides = 0
	var flaws = []
	for index in map.size.x * map.size.y:
		var cell = Vector2i(index % map.size.x, index / map.size.x)
		for way in WAYS if map.is_walkable(cell) else []:
			var free = BoxKit.free_way(generator, cell, Vector3(way.x, 0, way.y) * 3)
			var is_wall = map.is_rock(cell + way)
			sides += int(is_wall)
			if (absf(free - front) > 0.02) if is_wall else (free != INF):
				flaws.append([cell, way, free])
	check_eq(flaws.slice(0, 3), [], message)
	check_eq(BoxKit.bounds_in(edges_of(generator), "edge_wall").size(), sides, message)


## Checks that no two meshes have sides that look the same way from the same place.
func check_no_flicker(boxes):
	var pairs = []
	for index in boxes.size():
		for other in boxes.slice(0, index).filter(boxes[index].grow(-0.0005).intersects):
			for gap in [boxes[index].position - other.position, boxes[index].end - other.end]:
				if gap.abs()[gap.abs().min_axis_index()] < 0.0005:
					pairs.append([boxes[index], other])
	check_eq(pairs.slice(0, 1), [])


func test_a_floor_and_one_panel_close_every_layout_without_a_theme():
	var library = BoxKit.library(BARE)
	var grid = keep(Make.with(GridMap.new(), {mesh_library = library, cell_size = BoxKit.CELL}))
	var generator = keep(BoxKit.generator(null, {grid_map = grid}))
	for layout in [DungeonBspLayout.new(), DungeonCaveLayout.new(), DungeonMazeLayout.new()]:
		generator.layout = Make.with(layout, {size = Vector2i(31, 25)})
		generator.generate_async()
		var map = await generator.level_ready
		check_closed(generator)
		check_eq(grid.get_used_cells().size(), map.get_stats().walkable_cells, "only floor")
		check_eq(edges_of(generator).mesh_library, library, "no item needs moving")


func test_the_origin_may_be_anywhere_and_nothing_flickers():
	var fronts = {
		Vector3.ZERO: 1.6,
		Vector3(2, 0, 0): 1.6,
		Vector3(-0.9, 0, 0): 1.6,
		Vector3(0, 0, -2): 1.6,
		Vector3(2, 0, -0.4): 1.984,
		Vector3(0, 0, -1.6): 1.216,
	}
	for shift in fronts:
		var wall = AABB(BoxKit.WALL.position + shift, BoxKit.WALL.size)
		var generator = await built(BoxKit.theme(BARE.merged({edge_wall = [wall]}, true)))
		check_closed(generator, fronts[shift], str(shift))
		check_no_flicker(BoxKit.bounds_in(edges_of(generator)))
		check_eq(generator.theme.mesh_library.get_item_list().size(), 2, "the library is as it was")
		generator.free()


func test_quarter_turns_and_offset_place_a_panel():
	var along_z = AABB(Vector3(-0.4, 0, 0), Vector3(0.8, 3, 4))
	var theme = BoxKit.theme(BARE.merged({edge_wall = [along_z]}, true))
	Make.with(theme, {floor_brush = Make.item_brush(0), edge_wall_brush = Make.item_brush(1)})
	theme.wall_placement = DungeonTheme3D.WALLS_ON_EDGES
	expect_warning("must run along the X axis. Set its brush's quarter_turns")
	(await built(theme)).free()
	Make.with(theme.edge_wall_brush, {quarter_turns = 1, offset = Vector3(0, 0, 0.25)})
	theme.floor_brush.offset = Vector3(0, 0.5, 0)
	var generator = await built(theme)
	check_closed(generator, 1.35)
	check(is_equal_approx(generator.cell_to_global(Vector2i(1, 1)).y, 2.0), "the floor is raised")


func test_one_sided_panels_face_the_floor_and_doors_get_a_back():
	var theme = BoxKit.theme(BARE.merged({edge_door = [BoxKit.WALL]}))
	var sheet = Make.with(
		QuadMesh.new(), {size = Vector2(4, 3), center_offset = Vector3(0, 1.5, 0.3)}
	)
	for item in [1, 2]:
		theme.mesh_library.set_item_mesh(item, sheet)
		theme.mesh_library.set_item_shapes(item, [])
	theme.mesh_library.set_item_shapes(1, [sheet.create_trimesh_shape(), Transform3D()])
	var generator = await built(theme)
	check_closed(generator, 2.0)
	var doors = generator.get_map().get_cells_of(DungeonMap.CELL_DOOR)
	check_eq(BoxKit.bounds_in(edges_of(generator), "edge_door").size(), 2 * doors.size())


func test_doors_pillars_and_higher_walls_reach_the_ceiling():
	var ceiling = {ceiling = [AABB(Vector3(-2, 0, -2), Vector3(4, 0.2, 4))]}
	var theme = BoxKit.theme(BoxKit.EDGES.merged(ceiling), {wall_height = 3})
	theme.ceiling_brush = Make.item_brush(4)
	var layout = Make.drawn("#########\n#<..#####\n#...+,,>#\n#...+,,,#\n#########")
	var generator = await built(theme, {layout = layout})
	var edges = edges_of(generator)
	check_eq(BoxKit.bounds_in(edges, "edge_pillar").size(), 3 * 6)
	var room_side = generator.cell_to_global(Vector2i(4, 2)).x - 2
	var doors = BoxKit.bounds_in(edges, "edge_door")
	check_eq(doors.map(func(door): return roundi(door.get_center().x - room_side)), [0, 0])
	for height in [2.7, 4.0, 8.9]:
		var free = BoxKit.free_way(generator, Vector2i(3, 2), Vector3.RIGHT * 3, height)
		check(absf(free - 1.6) < 0.01, "a wall stands above the door")
	check(absf(BoxKit.free_way(generator, Vector2i(4, 2), Vector3.UP * 20) - 8) < 0.01)
	check_no_flicker(BoxKit.bounds_in(edges))


func test_a_role_brings_its_own_panels():
	var thick = AABB(Vector3(0, 0, -1), Vector3(4, 3, 2))
	var own = Make.with(DungeonTheme3D.new(), {edge_wall_brush = Make.item_brush(2)})
	var role = Make.role(&"camp", DungeonRole.LOCATION_START, {theme_3d = own})
	var layout = Make.drawn("###########\n#<..###...#\n#...+,+..>#\n#...###...#\n###########")
	var theme = BoxKit.theme(BARE.merged({thick = [thick]}))
	var generator = await built(theme, {room_roles = [role], layout = layout})
	var free = func(x): return BoxKit.free_way(generator, Vector2i(x, 1), Vector3.FORWARD * 3)
	check_eq([2, 5 + 3].map(func(x): return roundi(free.call(x) * 10)), [10, 16])
	Make.with(own, {edge_wall_brush = null, wall_brush = Make.item_brush(0)})
	expect_warning("wall_brush is not used, because the level has edge walls")
	generator.generate()


func test_walls_follow_digging_and_stand_around_water():
	var generator = await built(BoxKit.theme(BARE))
	check(generator.dig_map_cells([Vector2i(4, 1), Vector2i(5, 4)]))
	check(generator.fill_map_cells([Vector2i(6, 2), Vector2i(2, 4)]))
	await physics_frames(3)
	check_closed(generator)
	var panels = Make.cells_of(edges_of(generator))
	check(generator.set_map_surface([Vector2i(11, 1), Vector2i(11, 2)], &"water"))
	check(Make.cells_of(edges_of(generator)) == panels, "water is no wall")


func test_a_pieces_own_walls_replace_the_panels():
	for has_walls in [true, false]:
		var root = PieceKit.paint(true)
		if not has_walls:
			root.get_node("Walls").free()
		var theme = Make.with(DungeonTheme3D.new(), {wall_placement = 1})
		var layout = PieceKit.layout([PieceKit.piece(root)], {room_count = Vector2i(3, 3)})
		var generator = await built(theme, {layout = layout})
		var map = generator.get_map()
		var distances = {}
		for area in map.get_areas():
			for cell in area.get_cells():
				for way in WAYS.filter(func(it): return map.is_rock(cell + it)):
					var free = BoxKit.free_way(generator, cell, Vector3(way.x, 0, way.y) * 2)
					distances[snappedf(free, 0.125)] = true
		check_eq(distances, {1.0: true, 0.875: true} if has_walls else {0.875: true})
		generator.free()


func test_filling_copying_and_clearing_include_the_edges():
	var generator = await built(BoxKit.theme(BoxKit.EDGES))
	var cells = MapEdits.cells_below(generator.get_target())
	var plain = keep(DungeonGenerator.new())
	plain.apply(generator.get_map())
	var grid = keep(GridMap.new())
	check(plain.fill_grid_map(grid, generator.theme))
	check_eq(MapEdits.difference(cells, MapEdits.cells_below(grid)), "")
	check_eq(BoxKit.bounds_in(grid.get_node("DungeonEdges")), BoxKit.bounds_in(edges_of(generator)))
	var copy = keep(generator.duplicate())
	copy.generate()
	check_eq(MapEdits.difference(cells, MapEdits.cells_below(copy.get_target())), "")
	generator.clear()
	check_eq(MapEdits.cells_below(generator.get_target()), {})


func test_a_themes_cell_size_lasts_as_long_as_the_theme():
	var grids = [GridMap.new(), GridMap.new()].map(keep)
	grids[0].cell_size = Vector3(1, 5, 1)
	grids[1].collision_layer = 4
	var theme = BoxKit.theme(BARE, {cell_size = Vector3(4, 0, 4)})
	var generator = await built(theme, {grid_map = grids[0], wall_grid_map = grids[1]})
	check_eq([grids[0].cell_size, grids[1].cell_size], [Vector3(4, 5, 4), Vector3(4, 5, 4)])
	check_eq(edges_of(generator).collision_layer, 4, "edges collide like walls")
	generator.theme = null
	generator.generate()
	check_eq([grids[0].cell_size, grids[1].cell_size], [Vector3(1, 5, 1), Vector3(2, 2, 2)])
	check_eq(edges_of(generator).get_used_cells(), [])


func test_mistakes_are_named():
	var flaws = {
		"cell_size.x is -1": {cell_size = Vector3(-1, 0, 0)},
		"edge walls need square cells": {cell_size = Vector3(4, 3, 5)},
		"wall_thickness is -1": {wall_thickness = -1},
		"wall_placement is 2": {wall_placement = 2},
		"there is no wall panel": {wall_placement = 1, floor_brush = Make.item_brush(0)},
		"floor_brush: offset.x is NaN":
		{floor_brush = Make.with(Make.item_brush(0), {offset = Vector3(NAN, 0, 0)})},
	}
	for part in flaws:
		expect_error(part)
		check_eq(keep(BoxKit.generator(BoxKit.theme(BARE, flaws[part]))).generate(), null)
	expect_warning("edge_wall is 4.00 wide, but a cell is 2.00. Set cell_size")
	await built(BoxKit.theme(BARE, {cell_size = Vector3.ZERO}))
	expect_warning("edge_wall_brush is not used. Set wall_placement")
	await built(BoxKit.theme(BARE, {edge_wall_brush = Make.item_brush(1)}))
