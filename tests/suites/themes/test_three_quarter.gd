extends TestCase
## Walls with high faces, and the built-in theme that has them.

const THEME = "res://addons/dungeon_generator/themes/three_quarter_2d.tres"
const WALL = 3
const FACE = 4


func generator_of(properties = {}):
	var settings = {theme = load(THEME), generate_on_ready = false}
	return Make.with(DungeonGenerator2D.new(), properties.merged(settings))


func walls_of(generator):
	return generator.get_target().get_node("DungeonWalls")


func terrain_at(layer, cell):
	var data = layer.get_cell_tile_data(cell)
	return data.terrain if data else -1


func test_the_built_in_theme_has_a_tile_for_every_wall_and_blocks_no_floor():
	for kind in ["Bsp", "Cave", "Maze", "RoomGrid", "Connector"]:
		for height in [1, 2, 3]:
			var generator = keep(generator_of({seed = height}))
			generator.layout = ClassDB.instantiate("Dungeon%sLayout" % kind)
			generator.theme = Make.with(generator.theme.duplicate(), {wall_face_height = height})
			var map = generator.generate()
			var walls = walls_of(generator)
			var blocks = func(cell):
				var data = walls.get_cell_tile_data(cell)
				return data != null and data.get_collision_polygons_count(0) > 0
			check(Array(map.get_cells_of(DungeonMap.CELL_WALL)).all(blocks), kind)
			check(not walls.get_used_cells().filter(map.is_walkable).any(blocks), kind)
			generator.free()


func test_walls_are_sorted_with_the_player_and_the_floor_is_behind():
	var generator = keep(generator_of({layout_modifiers = [Make.lake(&"shallows")]}))
	generator.generate()
	var ground = generator.get_target()
	check(generator.y_sort_enabled and ground.y_sort_enabled and ground.y_sort_origin < -500)
	for name in ["DungeonWalls", "DungeonDecoration"]:
		check(ground.get_node(name).y_sort_enabled and ground.get_node(name).y_sort_origin == 0)
	var surfaces = ground.get_node("DungeonSurfaceArt")
	check(surfaces.y_sort_enabled and surfaces.y_sort_origin == ground.y_sort_origin)


func test_a_flat_theme_gives_a_layer_its_own_sorting_back():
	var ground = keep(Make.with(TileMapLayer.new(), {y_sort_origin = 3}))
	var generator = generator_of()
	ground.add_child(generator)
	for repeat in 2:
		generator.generate()
		check_eq([ground.y_sort_origin, walls_of(generator).y_sort_origin], [3 - 1024, 3])
	generator.theme = null
	generator.generate()
	check_eq([ground.y_sort_enabled, ground.y_sort_origin], [false, 3])


func test_a_role_paints_the_faces_above_its_room():
	var camp = Make.role(&"camp", DungeonRole.LOCATION_START, {theme_2d = DungeonTheme2D.new()})
	camp.theme_2d.wall_face_brush = Make.tile_brush(1)
	camp.theme_2d.wall_brush = Make.tile_brush(2)
	var layout = Make.with(DungeonBspLayout.new(), {border = 3, min_wall_thickness = 3})
	var generator = keep(generator_of({layout = layout, room_roles = [camp]}))
	var map = generator.generate()
	var corner = map.get_rooms_of(&"camp")[0].rect.position
	var column = [1, 2, 3].map(func(up): return corner + Vector2i.UP * up)
	var tiles = column.map(walls_of(generator).get_cell_atlas_coords)
	check_eq(tiles, [Vector2i(1, 0), Vector2i(1, 0), Vector2i(2, 0)])


func test_a_piece_in_the_themes_terrain_rises_and_one_in_other_art_does_not():
	for art in ["_three_quarter", "_moss"]:
		var root = PieceKit.paint(false, PieceKit.ROOM, art)
		if art == "_three_quarter":
			for cell in root.get_node("Walls").get_used_cells():
				root.get_node("Walls").set_cell(cell, 1, Vector2i.ZERO)
		var layout = PieceKit.layout(
			[PieceKit.piece(root)], {border = 3, room_count = Vector2i.ONE}
		)
		var generator = keep(generator_of({layout = layout}))
		var map = generator.generate()
		await generator.level_ready
		var walls = walls_of(generator)
		var rect = map.get_pieces()[0].rect
		var row = range(rect.position.x, rect.end.x).map(
			func(x): return Vector2i(x, rect.position.y)
		)
		var feet = row.filter(
			func(cell): return map.is_rock(cell) and map.is_walkable(cell + Vector2i.DOWN)
		)
		check(feet.size() > 0)
		for foot in feet:
			var column = [0, 1, 2].map(func(up): return terrain_at(walls, foot + Vector2i.UP * up))
			if art == "_moss":
				check(FACE not in column, str(column))
			else:
				check_eq(column, [FACE, FACE, WALL])
		if art == "_moss":
			var own_floor = PieceKit.placed(generator.get_target())[0].get_node("Floor")
			check_eq(own_floor.y_sort_origin, generator.get_target().y_sort_origin)


func test_heights_that_cannot_work_are_named():
	var generator = keep(generator_of({theme = DungeonTheme2D.new()}))
	generator.theme.wall_face_height = 4
	expect_error("wall_face_height is 4")
	check_eq(generator.generate(), null)
	generator.theme.wall_face_height = 2
	expect_warning("no tiles for faces")
	check(generator.generate() != null)
	generator.theme = Make.with(load(THEME).duplicate(), {wall_face_height = 0})
	expect_warning("paint nothing, because its wall_face_height is 0")
	check(generator.generate() != null)


func test_the_wall_over_a_secret_passage_has_no_collision_and_goes_when_the_door_is_dug():
	var text = "#######\n###,###\n###,###\n###,###\n###S###\n#.....#\n#<...>#\n#######"
	var generator = keep(generator_of({layout = Make.drawn(text)}))
	generator.generate()
	var cover = generator.get_target().get_node("DungeonPassageCover")
	check(cover.y_sort_enabled and not cover.collision_enabled)
	check_eq([2, 3].map(func(y): return terrain_at(cover, Vector2i(3, y))), [WALL, FACE])
	check_eq(terrain_at(walls_of(generator), Vector2i(3, 4)), FACE)
	check(generator.dig_map_cells([Vector2i(3, 4)]))
	check_eq(cover.get_used_cells(), [])
