extends TestCase
## Tiles and meshes go on across the borders of chunks, before and after edits.

const THEMES = "res://addons/dungeon_generator/themes/"


func cells_of(world):
	var targets = world.get_loaded_chunks().map(world.get_chunk_target)
	return targets.map(MapEdits.cells_below)


## Edits cells near the borders, and compares the layers with those of a world that loads the edits.
func check_random_edits(is_3d, properties, title):
	var world = Worlds.make(self, is_3d, properties)
	var fresh = Worlds.make(self, is_3d, properties)
	var random = Make.with(RandomNumberGenerator.new(), {seed = title.hash()})
	check(world.generate(), title)
	await frames()
	var made = 0
	for step in 40:
		var cell = Vector2i(random.randi_range(-3, 2), random.randi_range(-8, 8))
		var cells = [cell, cell + Vector2i.ONE] if step % 2 else [Vector2i(cell.y, cell.x)]
		match random.randi_range(0, 3):
			0:
				made += int(world.fill_map_cells(cells))
			1:
				made += int(world.set_map_surface(cells, [&"water", &"grass"][step % 2]))
			_:
				made += int(world.dig_map_cells(cells))
	check(made > 20 and fresh.load_changes(world.save_changes()), title)
	await frames(2)
	var expected = cells_of(fresh)
	var shown = cells_of(world)
	for index in 9:
		check_eq(MapEdits.difference(shown[index], expected[index]), "", title)
	world.free()
	fresh.free()


func test_edits_at_borders_look_like_a_fresh_load_in_every_ready_made_theme():
	for file in DirAccess.get_files_at(THEMES):
		var settings = {theme = load(THEMES + file), layout_modifiers = [Make.lake(&"water")]}
		if file.begins_with("earth"):
			settings.layout = DungeonCaveLayout.new()
		await check_random_edits(file.ends_with("_3d.tres"), settings, file)
	for kit in [BoxKit.EDGES, BoxKit.THIN_WALLS]:
		await check_random_edits(true, {theme = BoxKit.theme(kit)}, str(kit.keys()))


func test_a_cell_that_is_dug_on_a_border_gets_a_wall_in_the_next_chunk():
	var world = Worlds.make(self, false)
	world.generate()
	check(world.dig_map_cells([Vector2i.ZERO]))
	var last = Vector2i.ONE * (Worlds.SIDE - 1)
	check_eq(world.get_cell(-Vector2i.ONE), DungeonMap.CELL_WALL)
	check_ne(world.get_chunk_target(-Vector2i.ONE).get_cell_source_id(last), -1)


func test_isometric_chunks_lie_side_by_side():
	var tile_set = Make.with(Make.tile_set(2), {tile_shape = TileSet.TILE_SHAPE_ISOMETRIC})
	var brushes = {floor_brush = Make.tile_brush(0), wall_brush = Make.tile_brush(1)}
	var theme = Make.with(DungeonTheme2D.new(), brushes.merged({tile_set = tile_set}))
	var world = Worlds.make(self, false, {theme = theme, chunk_size = Vector2i(25, 23)})
	world.generate()
	for chunk in world.get_loaded_chunks():
		var layer = world.get_chunk_target(chunk)
		for used in layer.get_used_cells_by_id(0, Vector2i.ZERO):
			var position = layer.to_global(layer.map_to_local(used))
			var cell = world.global_to_cell(position)
			if not check(world.is_walkable(cell) and world.cell_to_global(cell) == position):
				return


func test_three_quarter_walls_are_sorted_with_the_player():
	var world = Worlds.make(self, false, {theme = load(THEMES + "three_quarter_2d.tres")})
	world.generate()
	var node = world.get_chunk_target(Vector2i(1, 1))
	while node != self:
		check(node.y_sort_enabled, node.name)
		node = node.get_parent()


func test_the_scenes_of_pieces_come_and_go_with_their_chunk():
	for is_3d in [false, true]:
		var piece = PieceKit.piece(PieceKit.paint(is_3d, PieceKit.ROOM, "_moss"), {min_count = 1})
		var layout = Make.with(DungeonConnectorLayout.new(), {pieces = [piece]})
		layout.room_count = Vector2i(2, 4)
		var world = Worlds.make(self, is_3d, {layout = layout, chunk_size = Vector2i(40, 40)})
		check(world.generate())
		await Worlds.visit(world, Vector2i(1, 0))
		var chunk = Vector2i(2, 0)
		var placed = PieceKit.placed(world.get_chunk_target(chunk))
		var pieces = world.make_chunk_map(chunk).get_pieces()
		check(placed.size() > 0)
		check_eq(placed.size(), pieces.filter(func(it): return it.is_authored).size())
		var id = placed[0].get_instance_id()
		await Worlds.visit(world, Vector2i.ZERO)
		await Worlds.until(world, func(): return not is_instance_id_valid(id))
