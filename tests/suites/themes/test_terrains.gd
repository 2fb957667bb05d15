extends TestCase
## Terrain brushes, held against the engine's own painting.

const MODES = [
	TileSet.TERRAIN_MODE_MATCH_CORNERS_AND_SIDES,
	TileSet.TERRAIN_MODE_MATCH_CORNERS,
	TileSet.TERRAIN_MODE_MATCH_SIDES,
]
const ROOM = "<.....\n......\n......\n.....>"


func generator_of(tile_set, brushes, layout, seed_value = 0):
	var theme = Make.with(DungeonTheme2D.new(), {tile_set = tile_set})
	for slot in brushes:
		theme.set(slot + "_brush", TerrainKit.brush(brushes[slot]))
	var settings = {theme = theme, layout = layout, seed = seed_value, generate_on_ready = false}
	return keep(Make.with(DungeonGenerator2D.new(), settings))


func small_cave():
	var rough = {size = Vector2i(28, 24), smoothing_passes = 0, passage_radius = 0}
	rough.merge({min_island_cells = 0, min_pocket_cells = 0, fill = 0.35})
	return Make.with(DungeonCaveLayout.new(), rough)


func check_equals_engine(kit, message):
	for brushes in [{floor = 0}, {wall = 0}, {wall = 0, solid = 0}]:
		var generator = generator_of(kit.tile_set, brushes, small_cave())
		check_eq(generator.generate().get_warnings().size(), 0, message)
		var ours = generator.get_target()
		var engine = keep(Make.with(TileMapLayer.new(), {tile_set = kit.tile_set}))
		engine.set_cells_terrain_connect(ours.get_used_cells(), 0, 0, false)
		check(ours.get_used_cells().size() > 100)
		check(Make.cells_of(ours) == Make.cells_of(engine), "%s, %s" % [message, brushes])


func test_square_tiles_equal_the_engines_in_every_mode():
	for mode in MODES:
		var kit = TerrainKit.new(mode)
		check_eq(kit.masks().size(), 47 if mode == MODES[0] else 16)
		kit.add_terrain("Rock", kit.masks())
		check_equals_engine(kit, "mode %d" % mode)


func test_isometric_tiles_equal_the_engines_in_every_mode_layout_and_axis():
	for mode in MODES:
		var kit = TerrainKit.new(mode, TileSet.TILE_SHAPE_ISOMETRIC)
		kit.add_terrain("Rock", kit.masks())
		for axis in 2:
			for layout in 6:
				Make.with(kit.tile_set, {tile_offset_axis = axis, tile_layout = layout})
				check_equals_engine(kit, "mode %d, axis %d, layout %d" % [mode, axis, layout])


## Water has one tile, grass ends in water, and dirt in grass.
func islands(mode, first_mask = 0):
	var kit = TerrainKit.new(mode)
	kit.add_terrain("Water", [TerrainKit.FULL])
	kit.add_terrain("Grass", kit.masks().slice(first_mask), 0)
	kit.add_terrain("Dirt", kit.masks().slice(first_mask), 1)
	return kit


func test_terrains_blend_without_a_seam():
	for mode in MODES:
		for pair in [[1, 0], [2, 1], [0, 1], [1, 2]]:
			var brushes = {floor = pair[0], wall = pair[1], solid = pair[1]}
			var generator = generator_of(islands(mode).tile_set, brushes, small_cave())
			var map = generator.generate()
			var layer = generator.get_target()
			check_eq(TerrainKit.seams(layer, Rect2i(Vector2i.ZERO, map.size)), 0, str(mode, pair))
			check_eq(layer.get_used_cells_by_id(pair[0]).size(), map.get_stats().walkable_cells)
			check_eq(layer.get_used_cells().size(), map.size.x * map.size.y)


func test_solid_rock_can_run_past_the_edges_of_the_map():
	for mode in MODES:
		var kit = TerrainKit.new(mode)
		kit.add_terrain("Rock", kit.masks())
		var layout = Make.with(DungeonBspLayout.new(), {border = 3})
		var generator = generator_of(kit.tile_set, {wall = 0, solid = 0}, layout)
		for past_edges in [false, true]:
			generator.theme.solid_past_edges = past_edges
			var bounds = Rect2i(Vector2i.ZERO, generator.generate().size)
			var layer = generator.get_target()
			check_eq(layer.get_used_rect(), bounds)
			for cell in layer.get_used_cells():
				if not bounds.grow(-1).has_point(cell):
					check_eq(layer.get_cell_atlas_coords(cell).x == kit.masks()[-1], past_edges)


func test_a_wall_layer_does_not_change_how_terrains_blend():
	var brushes = {floor = 2, wall = 1, solid = 1}
	var generator = generator_of(islands(MODES[0]).tile_set, brushes, small_cave())
	generator.generate()
	var together = Make.cells_of(generator.get_target())
	generator.wall_layer = keep(TileMapLayer.new())
	generator.generate()
	var walls = Make.cells_of(generator.wall_layer)
	check(not walls.is_empty())
	check(walls.merged(Make.cells_of(generator.get_target())) == together)


func test_corridors_that_corner_tiles_cannot_draw_have_no_more_seams_than_the_engines():
	expect_warning("a Grass tile with Water at bottom right corner")
	var tile_set = islands(TileSet.TERRAIN_MODE_MATCH_CORNERS, 1).tile_set
	for seed_value in 10:
		var layout = DungeonBspLayout.new() if seed_value < 3 else DungeonCaveLayout.new()
		var generator = generator_of(tile_set, {floor = 1, wall = 0, solid = 0}, layout, seed_value)
		var rect = Rect2i(Vector2i.ZERO, generator.generate().size)
		var ours = generator.get_target()
		var engine = keep(Make.with(TileMapLayer.new(), {tile_set = tile_set}))
		for cell in ours.get_used_cells():
			engine.set_cell(cell, 0, Vector2i(TerrainKit.FULL, 0))
		engine.set_cells_terrain_connect(ours.get_used_cells_by_id(1), 0, 1)
		var seams = [TerrainKit.seams(ours, rect), TerrainKit.seams(engine, rect)]
		check(seams[0] > 0 and seams[0] <= seams[1], "seed %d: %s" % [seed_value, seams])


func test_a_missing_pattern_gets_the_nearest_tile_and_one_warning():
	var kit = TerrainKit.new(TileSet.TERRAIN_MODE_MATCH_SIDES)
	var right = 0b1
	var left = 0b10000
	kit.add_terrain("Path", [right | left, TerrainKit.SIDES])
	var generator = generator_of(kit.tile_set, {floor = 0}, Make.drawn("<...>"))
	expect_warning("lacks 2 terrain pattern(s)")
	var warnings = generator.generate().get_warnings()
	check_eq(warnings.size(), 1)
	check_contains(warnings[0], "\n- a Path tile with Path at left side")
	check_contains(warnings[0], "\n- a Path tile with Path at right side")
	check_eq(generator.get_target().get_used_cells_by_id(0, Vector2i(right | left, 0)).size(), 5)


func test_variants_come_from_every_source_alternative_and_animation_by_probability():
	var kit = TerrainKit.new(MODES[0])
	kit.add_terrain("Floor", [0])
	var first = kit.tile_set.get_source(0)
	var other = kit.add_source(7)
	other.create_tile(Vector2i(3, 1))
	other.set_tile_animation_frames_count(Vector2i(3, 1), 4)
	other.create_tile(Vector2i(9, 0))
	first.create_alternative_tile(Vector2i.ZERO, 5)
	var shares = {[0, Vector2i.ZERO, 0]: 1, [0, Vector2i.ZERO, 5]: 2, [7, Vector2i(3, 1), 0]: 5}
	shares[[7, Vector2i(9, 0), 0]] = 0
	for id in shares:
		var tile = kit.tile_set.get_source(id[0]).get_tile_data(id[1], id[2])
		kit.mark(tile, 0, 0)
		tile.probability = shares[id]
	var hall = Make.drawn((".".repeat(80) + "\n").repeat(50))
	var generator = generator_of(kit.tile_set, {}, hall)
	generator.generate()
	var tiles = Make.cells_of(generator.get_target()).values()
	check_eq(tiles.size(), 4000)
	for id in shares:
		check(absi(tiles.count(id) - 500 * shares[id]) <= 50 * shares[id], str(id))


func test_variants_depend_on_seed_and_cell_alone():
	var generator = generator_of(null, {floor = 0}, Make.drawn(ROOM))
	seed(1)
	var next_random = randi()
	seed(1)
	generator.generate()
	check_eq(randi(), next_random, "the global generator is left alone")
	var small = Make.cells_of(generator.get_target())
	generator.layout = Make.drawn(ROOM + "\n..........")
	generator.generate()
	var large = Make.cells_of(generator.get_target())
	check(large.size() > small.size() and large.merged(small, true) == large)
	generator.seed = 1
	generator.generate()
	check(Make.cells_of(generator.get_target()) != large)


func test_an_edited_tile_set_shows_in_the_next_generation():
	var kit = TerrainKit.new(MODES[0])
	kit.add_terrain("Floor", [0])
	var generator = generator_of(kit.tile_set, {floor = 0}, Make.drawn(ROOM))
	generator.generate()
	check_eq(generator.get_target().get_used_cells_by_id(0).size(), 24)
	var added = kit.add_source(1)
	added.create_tile(Vector2i.ZERO)
	kit.mark(added.get_tile_data(Vector2i.ZERO, 0), 0, 0)
	kit.tile_set.get_source(0).get_tile_data(Vector2i.ZERO, 0).probability = 0
	generator.generate()
	check_eq(generator.get_target().get_used_cells_by_id(1).size(), 24)


func check_refused(generator, part):
	expect_error(part)
	check_eq(generator.generate(), null)


func test_hexagons_and_half_offset_squares_take_tile_lists_but_no_terrains():
	var shapes = {TileSet.TILE_SHAPE_HEXAGON: "Hexagon"}
	shapes[TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE] = "Half-Offset Square"
	for shape in shapes:
		var kit = TerrainKit.new(MODES[0], shape)
		kit.add_terrain("Rock", [0])
		var generator = generator_of(kit.tile_set, {floor = 0}, Make.drawn(ROOM))
		check_refused(generator, "tile_shape is %s. Use brushes that list tiles" % shapes[shape])
		generator.theme.floor_brush = Make.tile_brush(0)
		generator.generate()
		check_eq(generator.get_target().get_used_cells().size(), 24)


func test_a_terrain_that_cannot_be_painted_is_named():
	var kit = TerrainKit.new(MODES[0])
	kit.add_terrain("Lava", [])
	var generator = generator_of(kit.tile_set, {wall = 0}, null)
	check_refused(generator, 'wall_brush: terrain 0 ("Lava") has no tiles')
	generator.theme.wall_brush.terrain = 4
	check_refused(generator, "wall_brush: terrain is 4")
	generator.theme.wall_brush.terrain_set = 2
	check_refused(generator, "wall_brush: terrain_set is 2")
