extends TestCase


## Makes a level, lets [param spoil] break the settings, and expects a refusal that keeps it.
func check_refused(generator, part, spoil):
	var before = keep(generator).generate()
	var target = generator.get_target()
	var cells = Make.cells_of(target)
	var heard = []
	generator.generation_failed.connect(heard.append)
	spoil.call(generator)
	expect_error(part)
	check_eq(generator.generate(), null)
	check_contains(generator.get_last_error(), part)
	check_eq(heard, [generator.get_last_error()])
	check_eq(generator.get_map(), before)
	check(Make.cells_of(target) == cells, "the level is untouched")


func check_layout(layout, properties, part):
	Make.with(layout, properties)
	check_refused(DungeonGenerator2D.new(), part, func(node): node.layout = layout)


func test_impossible_settings_are_named():
	for size in [Vector2i.ZERO, Vector2i(-1, 9), Vector2i(9, 4097)]:
		check_layout(DungeonCaveLayout.new(), {size = size}, "DungeonCaveLayout: size is %s" % size)
	var huge = Vector2i(99, 99)
	check_layout(
		DungeonBspLayout.new(), {min_room_size = huge, max_room_size = huge}, "does not fit"
	)
	check_layout(DungeonBspLayout.new(), {min_split_ratio = 0.9}, "min_split_ratio")
	check_layout(DungeonBspLayout.new(), {border = 1 << 40}, "border is 1099511627776")
	check_layout(DungeonBspLayout.new(), {corridor_style = 9}, "corridor_style is 9")
	check_layout(DungeonCaveLayout.new(), {fill = NAN}, "fill is NaN")
	check_layout(DungeonCaveLayout.new(), {fill = 1.0}, "fill")
	check_layout(DungeonDrawnLayout.new(), {text = "..\n.?"}, "line 2, column 2")
	check_layout(Curve.new(), {}, "layout is a Curve")


func test_a_freed_target_is_named():
	var free_target = func(generator):
		generator.wall_layer = TileMapLayer.new()
		generator.wall_layer.free()
	check_refused(DungeonGenerator2D.new(), "wall_layer was freed", free_target)


func test_art_that_does_not_exist_is_named():
	var tiles = Make.with(DungeonTheme2D.new(), {wall_brush = Make.tile_brush(99)})
	var part = "wall_brush: tiles[0]: source 0 has no tile at atlas_coords (99, 0)"
	check_refused(DungeonGenerator2D.new(), part, func(node): node.theme = tiles)
	var items = Make.with(DungeonTheme3D.new(), {floor_brush = Make.item_brush(99)})
	check_refused(DungeonGenerator3D.new(), "floor_brush: item 99", func(node): node.theme = items)


func test_painting_over_two_million_cells_is_refused():
	var enlarge = func(generator):
		generator.layout = Make.with(
			DungeonBspLayout.new(), {size = Vector2i(1500, 1500), max_depth = 1}
		)
		var theme = DungeonTheme2D.new()
		for slot in ["floor_brush", "wall_brush", "solid_brush"]:
			theme.set(slot, Make.tile_brush(0))
		generator.theme = theme
	check_refused(DungeonGenerator2D.new(), "over the limit of 2000000", enlarge)


func test_nulls_are_errors_and_a_success_clears_the_last():
	var generator = keep(DungeonGenerator.new())
	expect_error("no map to paint")
	check(not generator.fill_grid_map(keep(GridMap.new()), null))
	expect_error("apply() got no map")
	check(not generator.apply(null) and not generator.apply(DungeonMap.new()))
	generator.generate()
	check_eq(generator.get_last_error(), "")
	expect_error("Pass a TileMapLayer")
	check(not generator.fill_tile_map_layer(null, null))


func test_the_order_of_assignment_does_not_matter():
	var layout = DungeonBspLayout.new()
	layout.min_room_size = Vector2i(30, 30)
	layout.max_room_size = Vector2i(32, 32)
	layout.size = Vector2i(120, 120)
	for room in keep(Make.with(DungeonGenerator.new(), {layout = layout})).generate().get_rooms():
		check(room.rect.size.x >= 30 and room.rect.size.y <= 32)
