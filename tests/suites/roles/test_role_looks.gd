extends TestCase
## The themes and the pieces of roles.

const MOSS = "res://addons/dungeon_generator/themes/moss_%s.tres"
const TWO_ROOMS = """
	###########
	#...#.....#
	#.<.+...>.#
	#...#.....#
	###########
"""
const IN_START = Vector2i(1, 1)
const IN_EXIT = Vector2i(7, 1)


func generator_with(type, properties):
	properties = properties.merged({generate_on_ready = false, layout = Make.drawn(TWO_ROOMS)})
	return keep(Make.with(type.new(), properties))


func exit_role(properties):
	return Make.role("lair", DungeonRole.LOCATION_EXIT, properties)


func tiled(role_theme):
	var looks = {floor_brush = Make.tile_brush(0), wall_brush = Make.tile_brush(1)}
	looks.tile_set = Make.tile_set(4)
	var role = exit_role({theme_2d = Make.with(DungeonTheme2D.new(), role_theme)})
	var theme = Make.with(DungeonTheme2D.new(), looks)
	return generator_with(DungeonGenerator2D, {theme = theme, room_roles = [role]})


func columns(layer, cells):
	return cells.map(func(cell): return layer.get_cell_atlas_coords(cell).x)


func test_a_2d_theme_paints_its_room_and_leaves_empty_brushes_to_the_level():
	var generator = tiled({floor_brush = Make.tile_brush(2)})
	var map = generator.generate()
	var cells = [IN_START, IN_EXIT, IN_START + Vector2i.UP, IN_EXIT + Vector2i.UP]
	check_eq(columns(generator.get_target(), cells), [0, 2, 1, 1])
	generator.room_roles[0].theme_2d.wall_brush = Make.tile_brush(3)
	await generator.generate_async()
	check_eq(columns(generator.get_target(), cells), [0, 2, 1, 3])
	var painted = Make.cells_of(generator.get_target())
	generator.clear()
	generator.apply(DungeonMap.from_json(map.to_json()))
	check_eq(Make.cells_of(generator.get_target()), painted)
	var layer = keep(TileMapLayer.new())
	generator.fill_tile_map_layer(layer, generator.theme)
	check_eq(Make.cells_of(layer), painted)


func test_a_theme_without_brushes_changes_nothing():
	var generator = tiled({})
	generator.theme.floor_brush = Make.tile_brush(3)
	generator.generate()
	check_eq(columns(generator.get_target(), [IN_START, IN_EXIT]), [3, 3])


func test_a_terrain_of_a_role_meets_the_levels_without_a_seam():
	var kit = TerrainKit.new(TileSet.TERRAIN_MODE_MATCH_SIDES)
	var stone = kit.add_terrain("floor", kit.masks())
	var carpet = kit.add_terrain("carpet", kit.masks(), stone)
	var role_theme = Make.with(DungeonTheme2D.new(), {floor_brush = TerrainKit.brush(carpet)})
	var generator = generator_with(
		DungeonGenerator2D,
		{
			theme = Make.with(DungeonTheme2D.new(), {tile_set = kit.tile_set}),
			room_roles = [exit_role({theme_2d = role_theme})],
		}
	)
	generator.generate()
	var layer = generator.get_target()
	check_eq([IN_START, IN_EXIT].map(layer.get_cell_source_id), [stone, carpet])
	check_eq(TerrainKit.seams(layer, Rect2i(1, 2, 9, 1)), 0, "the row through the door")


func test_a_3d_theme_builds_its_room_from_the_levels_library():
	var library = Make.mesh_library(["floor", "wall", "marble", "gold"])
	var looks = {floor_brush = Make.item_brush(2), wall_brush = Make.item_brush(3)}
	var role = exit_role({theme_3d = Make.with(DungeonTheme3D.new(), looks)})
	var theme = Make.with(DungeonTheme3D.new(), {mesh_library = library, wall_height = 2})
	var generator = generator_with(DungeonGenerator3D, {theme = theme, room_roles = [role]})
	generator.generate()
	var cells = [Vector3i(1, 0, 1), Vector3i(7, 0, 1), Vector3i(1, 1, 0), Vector3i(7, 1, 0)]
	check_eq(cells.map(generator.get_target().get_cell_item), [0, 2, 1, 3])


func test_a_theme_that_cannot_be_painted_is_an_error_that_names_its_role():
	expect_error('DungeonRole "lair": theme_2d: floor_brush: tiles[0]: source 0 has no tile')
	check_eq(tiled({floor_brush = Make.tile_brush(9)}).generate(), null)
	var role = exit_role({theme_2d = load(MOSS % "2d"), theme_3d = load(MOSS % "3d")})
	expect_error('DungeonRole "lair": theme_2d: tile_set is not the TileSet of the level')
	expect_error('DungeonRole "lair": theme_3d: mesh_library is not the MeshLibrary of the level')
	for type in [DungeonGenerator2D, DungeonGenerator3D]:
		var generator = generator_with(type, {room_roles = [role]})
		check_eq(generator.generate(), null)
		generator.theme = role.theme_2d if generator is Node2D else role.theme_3d
		check(generator.generate() != null, "the level's own library is allowed")


func test_the_scene_of_a_piece_is_placed_in_any_layout_and_after_loading():
	for is_3d in [false, true]:
		var piece = PieceKit.piece(PieceKit.paint(is_3d), {id = &""})
		var role = Make.role("lair", DungeonRole.LOCATION_BEFORE_EXIT, {pieces = [piece]})
		for type in [DungeonBspLayout, DungeonCaveLayout, DungeonMazeLayout, DungeonRoomGridLayout]:
			var settings = {layout = type.new(), room_roles = [role], build_navigation = true}
			var generator = keep(PieceKit.generator(is_3d, [], settings))
			var map = await generator.generate_async()
			await generator.level_ready
			check_eq(map.get_rooms_of("lair")[0].piece_id, "lair/0")
			var placed = PieceKit.placed(generator.get_target()).map(PieceKit.describe)
			check_eq(placed.size(), 1)
			check(generator.apply(DungeonMap.from_json(map.to_json())))
			await generator.level_ready
			check_eq(PieceKit.placed(generator.get_target()).map(PieceKit.describe), placed)
			generator.queue_free()


func test_a_piece_in_a_room_grid_keeps_its_slot_for_the_camera():
	var piece = Make.with(DungeonPiece.new(), {text = "##+##\n#...#\n+...+\n#...#\n##+##"})
	var role = Make.role("lair", DungeonRole.LOCATION_BEFORE_EXIT, {pieces = [piece]})
	var settings = {layout = DungeonRoomGridLayout.new(), room_roles = [role]}
	var room = generator_with(DungeonGenerator, settings).generate().get_rooms_of("lair")[0]
	check(
		room.piece_id == "lair/0" and room.slot_rect.encloses(room.rect) and room.exits.size() >= 2
	)


func test_a_layout_and_a_role_can_share_a_piece_but_not_an_id():
	var piece = PieceKit.piece(PieceKit.paint(false))
	var role = Make.role("lair", DungeonRole.LOCATION_EXIT, {pieces = [piece]})
	var generator = keep(PieceKit.generator(false, [piece], {room_roles = [role]}))
	check_eq(generator.generate().get_rooms_of("lair")[0].piece_id, "room")
	role.pieces = [PieceKit.piece(PieceKit.paint(false))]
	expect_error('DungeonRole "lair": the piece id "room" also belongs to another piece')
	check_eq(generator.generate(), null)
