extends TestCase
## Pieces painted with other tile sets than the built-in ones.

const ROOM = PieceKit.ROOM


## A piece of one tile of each terrain, which fits nowhere as it is.
func paint(tile_set, floor_terrain, wall_terrain):
	var root = Node2D.new()
	for layer in [["Floor", ".<", floor_terrain], ["Walls", "#+", wall_terrain]]:
		var node = PieceKit.add(root, TileMapLayer.new(), layer[0])
		node.tile_set = tile_set
		for cell in PieceKit.cells_with(ROOM, layer[1]):
			node.set_cell(cell, layer[2], Vector2i(TerrainKit.FULL, 0))
	PieceKit.mark(root)
	for marker in root.find_children("*", "DungeonMarker2D"):
		marker.position = root.get_node("Floor").map_to_local(Vector2i(marker.position / 16))
	return root


func generator_of(root, brushes, properties = {can_mirror = true}):
	var theme = Make.with(DungeonTheme2D.new(), {tile_set = root.get_node("Floor").tile_set})
	for slot in brushes:
		theme.set(slot + "_brush", TerrainKit.brush(brushes[slot]))
	return keep(PieceKit.generator(false, [PieceKit.piece(root, properties)], {theme = theme}))


func test_a_pieces_terrain_and_the_themes_blend_into_each_other():
	var kit = TerrainKit.new(TileSet.TERRAIN_MODE_MATCH_CORNERS_AND_SIDES)
	var water = kit.add_terrain("Water", [TerrainKit.FULL])
	var grass = kit.add_terrain("Grass", kit.masks(), water)
	var dirt = kit.add_terrain("Dirt", kit.masks(), grass)
	# Either the piece or the joint has the tiles that lead over to the other.
	for floors in [[dirt, grass], [grass, dirt]]:
		var brushes = {floor = floors[1], wall = grass, solid = grass}
		var generator = generator_of(paint(kit.tile_set, floors[0], grass), brushes)
		for seed_value in 4:
			var map = Make.with(generator, {seed = seed_value}).generate()
			var layer = generator.get_target()
			check_eq(layer.get_cell_source_id(map.start), floors[0])
			check_eq(TerrainKit.seams(layer, Rect2i(Vector2i.ZERO, map.size).grow(-1)), 0)


func test_walls_show_their_face_toward_the_floor_below_however_a_piece_is_turned():
	var kit = TerrainKit.new(TileSet.TERRAIN_MODE_MATCH_SIDES)
	for terrain in ["Floor", "Wall", "Wall Face"]:
		kit.add_terrain(terrain, [TerrainKit.FULL])
	var generator = generator_of(paint(kit.tile_set, 0, 2), {})
	var map = generator.generate()
	for cell in map.get_cells_of(DungeonMap.CELL_WALL):
		var is_face = map.is_walkable(cell + Vector2i.DOWN)
		check_eq(generator.get_target().get_cell_source_id(cell), 2 if is_face else 1, str(cell))


func test_an_isometric_piece_lies_on_the_map_and_may_not_turn():
	var kit = TerrainKit.new(TileSet.TERRAIN_MODE_MATCH_SIDES, TileSet.TILE_SHAPE_ISOMETRIC)
	var shape = {tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN, tile_size = Vector2i(32, 16)}
	Make.with(kit.tile_set, shape)
	for terrain in ["Floor", "Wall", "Rug"]:
		kit.add_terrain(terrain, [TerrainKit.FULL])
	var generator = generator_of(paint(kit.tile_set, 2, 1), {})
	expect_error("isometric tiles cannot turn or mirror")
	check_eq(generator.generate(), null)
	Make.with(generator.layout.pieces[0], {can_rotate = false, can_mirror = false})
	generator.layout.room_count = Vector2i(3, 3)
	var map = generator.generate()
	await frames(1)
	var marker = generator.get_target().get_node("Piece0/Start")
	check(marker.global_position.is_equal_approx(generator.cell_to_global(map.start)))
	check_eq(generator.get_target().get_cell_source_id(map.start), 2)


func test_a_flipped_alternative_turns_as_it_is_seen_and_a_scene_tile_keeps_its_id():
	var kit = TerrainKit.new(TileSet.TERRAIN_MODE_MATCH_SIDES)
	for terrain in ["Floor", "Wall"]:
		kit.add_terrain(terrain, [TerrainKit.FULL])
	var atlas = kit.add_source(5)
	atlas.create_tile(Vector2i.ZERO)
	var flipped = atlas.create_alternative_tile(Vector2i.ZERO)
	atlas.get_tile_data(Vector2i.ZERO, flipped).flip_h = true
	var scenes = TileSetScenesCollectionSource.new()
	var scene = scenes.create_scene_tile(Make.scene(Node2D.new()))
	kit.tile_set.add_source(scenes, 6)

	var root = paint(kit.tile_set, 0, 1)
	var layer = PieceKit.add(root, Make.with(TileMapLayer.new(), {tile_set = kit.tile_set}), "Top")
	var flip = TileSetAtlasSource.TRANSFORM_FLIP_H
	var tiles = [[5, flip], [5, flipped], [6, scene]]
	for x in tiles.size():
		layer.set_cell(Vector2i(x + 1, 2), tiles[x][0], Vector2i.ZERO, tiles[x][1])
	var generator = generator_of(root, {})
	generator.generate()
	await frames(1)
	for placed in PieceKit.placed(generator.get_target()):
		var shown = [1, 2, 3].map(
			func(x):
				var at = placed.to_global(PieceKit.middle(placed, Vector2i(x, 2)))
				return placed.get_node("Top").get_cell_alternative_tile(
					generator.global_to_cell(at)
				)
		)
		check_eq(shown.slice(1), [(shown[0] ^ flip) | flipped, scene])
