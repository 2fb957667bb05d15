extends TestCase

const BLOB = DungeonImporter.TEMPLATE_BLOB_47
const SIDES = DungeonImporter.TEMPLATE_SIDES_16
const BOX = DungeonImporter.TEMPLATE_BOX_3X3
const SINGLE = DungeonImporter.TEMPLATE_SINGLE_TILE
const ORIGIN = Vector2i(2, 1)
const CORNERS = 0b10101010


func tile_set():
	return Make.with(TileSet.new(), {tile_size = Vector2i.ONE * SheetArt.TILE})


func sheet(template, margin = 0, separation = 0):
	return ImageTexture.create_from_image(SheetArt.sheet(template, ORIGIN, margin, separation))


func right_count(tiles, terrain, template):
	return SheetArt.right_masks(tiles, terrain, CORNERS if template == SIDES else 0).size()


func test_every_template_gives_all_47_tiles_and_keeps_them_in_a_file():
	for template in SheetArt.ROWS:
		var tiles = tile_set()
		check_eq(DungeonImporter.add_terrain(tiles, sheet(template), template, ORIGIN, "a"), 0)
		check_eq(right_count(tiles, 0, template), 47, "template %d" % template)
		for path in ["user://imported.tres", "user://imported.res"]:
			ResourceSaver.save(tiles, path)
			var loaded = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
			check_eq(right_count(loaded, 0, template), 47, "template %d in %s" % [template, path])
			DirAccess.remove_absolute(path)


func test_every_template_paints_thin_walls_and_corridors_with_no_warning_and_walls_collide():
	for template in SheetArt.ROWS:
		var tiles = tile_set()
		var texture = sheet(template)
		check_eq(DungeonImporter.add_terrain(tiles, texture, template, ORIGIN, "Floor"), 0)
		check_eq(DungeonImporter.add_terrain(tiles, texture, template, ORIGIN, "Wall"), 1)
		var layer = keep(Make.with(TileMapLayer.new(), {tile_set = tiles}))
		var settings = {tile_map_layer = layer, generate_on_ready = false}
		var generator = keep(Make.with(DungeonGenerator2D.new(), settings))
		for layout in [DungeonMazeLayout.new(), DungeonCaveLayout.new()]:
			generator.layout = layout
			var map = generator.generate()
			var is_wrong = func(cell):
				var collides = layer.get_cell_tile_data(cell).get_collision_polygons_count(0) > 0
				return collides == map.is_walkable(cell)
			check(layer.get_used_cells().size() > 500)
			check_eq(layer.get_used_cells().filter(is_wrong), [], "template %d" % template)


func test_an_atlas_of_the_sheet_gives_the_grid_and_keeps_its_own_tiles():
	for template in [BLOB, BOX]:
		var tiles = tile_set()
		var grid = {margins = Vector2i(3, 3), separation = Vector2i.ONE}
		var atlas = Make.with(TileSetAtlasSource.new(), grid)
		atlas.texture = sheet(template, 3, 1)
		atlas.texture_region_size = tiles.tile_size
		tiles.add_source(atlas, 7)
		tiles.add_terrain_set()
		tiles.set_terrain_set_mode(0, TileSet.TERRAIN_MODE_MATCH_SIDES)
		atlas.create_tile(ORIGIN)
		atlas.get_tile_data(ORIGIN, 0).terrain_set = 0
		var terrain = DungeonImporter.add_terrain(tiles, atlas.texture, template, ORIGIN, "grass")
		check_eq([terrain, tiles.get_terrain_name(1, 0)], [0, "grass"])
		check_eq(right_count(tiles, 0, template), 47)
		check_eq(atlas.get_tile_data(ORIGIN, 0).terrain_set, 0)
		check_eq(tiles.get_physics_layers_count(), 0)


func test_composed_tiles_keep_the_filter_of_a_canvas_texture():
	var tiles = tile_set()
	var settings = {diffuse_texture = sheet(BOX), texture_filter = 1}
	DungeonImporter.add_terrain(tiles, Make.with(CanvasTexture.new(), settings), BOX, ORIGIN, "a")
	check_eq(tiles.get_source(0).texture.texture_filter, CanvasItem.TEXTURE_FILTER_NEAREST)
	check_eq(right_count(tiles, 0, BOX), 47)


func test_bad_input_is_named_and_changes_nothing():
	var tiles = tile_set()
	var texture = sheet(BOX)
	texture.resource_path = "res://small_sheet.png"
	DungeonImporter.add_terrain(tiles, texture, SINGLE, Vector2i.ZERO, "floor")
	tiles.get_source(0).create_tile(Vector2i(4, 4), Vector2i(2, 1))
	var large = Make.with(TileSet.new(), {tile_size = Vector2i(32, 32)})
	var hexagons = Make.with(TileSet.new(), {tile_shape = TileSet.TILE_SHAPE_HEXAGON})
	var blank = Make.with(PlaceholderTexture2D.new(), {size = Vector2(99, 99)})
	var cases = {
		"res://small_sheet.png: the sheet is too small. Its 112×48 pixels hold 3×1 tiles":
		[large, texture, BOX, Vector2i.ZERO, "wall"],
		"Give origin in tiles, up to (2, 2)": [tiles, texture, BLOB, Vector2i(16, 0), "wall"],
		"origin is (-1, 0)": [tiles, texture, BOX, Vector2i.LEFT, "wall"],
		"template is 9": [tiles, texture, 9, ORIGIN, "wall"],
		"texture is null": [tiles, null, BOX, ORIGIN, "wall"],
		"tile_set is null": [null, texture, BOX, ORIGIN, "wall"],
		'already has a terrain named "Floor"': [tiles, texture, BOX, ORIGIN, "Floor"],
		"large or animated tile at (4, 4)": [tiles, texture, SIDES, ORIGIN, "wall"],
		"tile_shape to Square": [hexagons, texture, BOX, ORIGIN, "wall"],
		"pixels cannot be read": [tiles, blank, BOX, ORIGIN, "wall"],
	}
	for error in cases:
		expect_error(error)
		var it = cases[error]
		check_eq(DungeonImporter.add_terrain(it[0], it[1], it[2], it[3], it[4]), -1, error)
	check_eq([tiles.get_source_count(), tiles.get_terrains_count(0)], [1, 1])
	check_eq([tiles.get_source(0).get_tiles_count(), large.get_terrain_sets_count()], [2, 0])
