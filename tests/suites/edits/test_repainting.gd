extends TestCase
## After any edits, the targets hold what a fresh apply() of the edited map paints.

const THEMES = "res://addons/dungeon_generator/themes/"


func generator_of(is_3d, properties):
	var generator = DungeonGenerator3D.new() if is_3d else DungeonGenerator2D.new()
	var settings = {
		generate_on_ready = false,
		layout = Make.with(DungeonBspLayout.new(), {size = Vector2i(40, 30)}),
		surface_types = [Make.surface(&"ice", "%")],
	}
	generator.set("auto_camera", false)
	return keep(Make.with(generator, properties.merged(settings)))


func check_random_edits(is_3d, properties, edit_seed, count = 40):
	var generator = generator_of(is_3d, properties.merged({seed = edit_seed}))
	var fresh = generator_of(is_3d, properties)
	var random = Make.with(RandomNumberGenerator.new(), {seed = edit_seed})
	generator.generate()
	await frames(1)
	var made = 0
	for step in count:
		made += int(MapEdits.edit_at_random(generator, random))
		if step % 20 == 19:
			check(fresh.apply(DungeonMap.from_json(generator.get_map().to_json())))
			await frames(2)
			var cells = [generator, fresh].map(
				func(it): return MapEdits.cells_below(it.get_target())
			)
			check_eq(MapEdits.difference(cells[0], cells[1]), "", "seed %d" % edit_seed)
	check(made > count / 4, "most edits are made")
	check_eq(fresh.get_map().get_fingerprint(), generator.get_map().get_fingerprint())
	check_eq(fresh.get_obstacle_cells(), generator.get_obstacle_cells())
	generator.free()
	fresh.free()


func test_the_ready_made_themes_with_roles_and_lakes():
	for file in DirAccess.get_files_at(THEMES):
		var settings = {theme = load(THEMES + file)}
		await check_random_edits(file.ends_with("_3d.tres"), settings, file.length())
		settings.layout_modifiers = [Make.lake(&"water")]
		settings.room_roles = [Make.role(&"camp", DungeonRole.LOCATION_START)]
		settings.room_roles[0].theme_2d = DungeonTheme2D.new()
		settings.room_roles[0].theme_2d.floor_brush = Make.tile_brush(1)
		await check_random_edits(file.ends_with("_3d.tres"), settings, file.hash() % 1000)


func test_thin_walls_and_floor_kits():
	var thin = ["floor", "door", "wall_straight", "wall_corner", "wall_t", "wall_cross", "wall_end"]
	var floors = ["floor", "floor_one_wall", "floor_corner", "floor_corridor", "floor_dead_end"]
	for names in [thin + ["wall_pillar", "ceiling"], floors]:
		var library = Make.mesh_library(names)
		var theme = Make.with(DungeonTheme3D.new(), {mesh_library = library, wall_height = 2})
		for edit_seed in 2:
			await check_random_edits(true, {theme = theme}, edit_seed)


func test_edge_walls_and_a_kit_without_junctions():
	for kit in [BoxKit.EDGES, BoxKit.THIN_WALLS]:
		await check_random_edits(true, {theme = BoxKit.theme(kit, {wall_height = 2})}, 3)


func test_isometric_layers():
	var tile_set = Make.with(Make.tile_set(2), {tile_shape = TileSet.TILE_SHAPE_ISOMETRIC})
	var brushes = {floor_brush = Make.tile_brush(0), wall_brush = Make.tile_brush(1)}
	var theme = Make.with(DungeonTheme2D.new(), brushes.merged({tile_set = tile_set}))
	await check_random_edits(false, {theme = theme}, 5)


func test_pieces_with_shared_and_with_their_own_art():
	for is_3d in [false, true]:
		for art in ["", "_moss"]:
			var piece = PieceKit.piece(PieceKit.paint(is_3d, PieceKit.ROOM, art))
			var layout = PieceKit.layout(
				[piece], {size = Vector2i(40, 34), room_count = Vector2i(3, 3)}
			)
			await check_random_edits(is_3d, {layout = layout}, 7, 120)


func test_a_secret_door_in_a_pieces_connector_is_closed_until_it_is_dug():
	for is_3d in [false, true]:
		var root = PieceKit.paint(is_3d, PieceKit.ROOM, "_moss")
		for door in root.find_children("Door?"):
			for child in ["Open", "Closed"]:
				PieceKit.add(door, PieceKit.holder(is_3d), child)
		var hall = Make.role(&"hall", DungeonRole.LOCATION_ANY, {pieces = [PieceKit.piece(root)]})
		var settings = {
			layout = Make.graph("start - hall - exit\nhall ~ stash"), room_roles = [hall]
		}
		var generator = generator_of(is_3d, settings)
		var fresh = generator_of(is_3d, settings)
		var secret = generator.generate().get_doors().filter(func(it): return it.is_secret)[0]
		await generator.level_ready
		var piece = PieceKit.placed(generator.get_target())[0]
		check_eq(piece.find_children("Open", "", true, false).size(), 2)
		check(generator.dig_map_cells(secret.cells), generator.get_last_error())
		check(fresh.apply(generator.get_map()))
		await fresh.level_ready
		check_eq(piece.find_children("Open", "", true, false).size(), 3)
		var levels = [generator, fresh].map(func(it): return PieceKit.describe(it.get_target()))
		for path in levels[0].merged(levels[1]):
			check(levels[0].get(path) == levels[1].get(path), path)


func test_only_nearby_cells_are_written():
	for is_3d in [false, true]:
		var generator = generator_of(is_3d, {})
		var map = generator.generate()
		var walls = map.get_cells_of(DungeonMap.CELL_WALL)
		var dug = walls[walls.size() / 2]
		generator.get_target().clear()
		check(generator.dig_map_cells([dug]))
		var written = generator.get_target().get_used_cells()
		check(written.size() > 0)
		for cell in written:
			var away = ((Vector2i(cell.x, cell.z) if is_3d else cell) - dug).abs()
			check(maxi(away.x, away.y) <= 2, "%s is near %s" % [cell, dug])


func test_fill_tile_map_layer_paints_the_edits():
	var generator = generator_of(false, {})
	generator.generate()
	check(generator.dig_map_cells([Vector2i(1, 1), Vector2i(2, 1)]))
	var layer = keep(TileMapLayer.new())
	check(generator.fill_tile_map_layer(layer, null))
	check(Make.cells_of(layer) == Make.cells_of(generator.get_target()))
