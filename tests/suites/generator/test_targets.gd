extends TestCase
## Which layer or grid is painted, and that its cells are the map's.


func test_a_layer_holds_the_tile_of_each_kind_of_cell():
	var layer = keep(Make.with(TileMapLayer.new(), {tile_set = Make.tile_set(5)}))
	var theme = DungeonTheme2D.new()
	for kind in 5:
		theme.set(
			["solid", "wall", "floor", "corridor", "door"][kind] + "_brush", Make.tile_brush(kind)
		)
	var generator = keep(
		Make.with(DungeonGenerator2D.new(), {tile_map_layer = layer, theme = theme})
	)
	var map = generator.generate()
	check_eq(layer.get_used_cells().size(), map.size.x * map.size.y)
	for kind in 5:
		var painted = layer.get_used_cells_by_id(0, Vector2i(kind, 0))
		check(not painted.is_empty())
		check_eq(painted, map.get_cells_of(kind))


func test_a_grid_holds_the_item_named_like_each_kind_of_cell():
	var names = ["Solid", "WALL", "floor", "Corridor", "door"]
	var grid = keep(Make.with(GridMap.new(), {mesh_library = Make.mesh_library(names)}))
	var map = keep(Make.with(DungeonGenerator3D.new(), {grid_map = grid})).generate()
	check_eq(grid.get_used_cells().size(), map.size.x * map.size.y)
	for kind in 5:
		var cells = map.get_cells_of(kind).map(func(cell): return Vector3i(cell.x, 0, cell.y))
		check_eq(grid.get_used_cells_by_item(kind), cells)


func test_unnamed_art_puts_its_first_tile_or_item_on_walkable_cells():
	var generator = keep(Make.with(DungeonGenerator.new(), {layout = DungeonCaveLayout.new()}))
	var walkable = generator.generate().get_stats().walkable_cells
	var layer = keep(Make.with(TileMapLayer.new(), {tile_set = Make.tile_set(2)}))
	var grid = keep(Make.with(GridMap.new(), {mesh_library = Make.mesh_library(["a", "b"])}))
	expect_warning('The TileSet has no terrain named "floor"')
	expect_warning('The MeshLibrary has no item named "floor"')
	check(generator.fill_tile_map_layer(layer, null) and generator.fill_grid_map(grid, null))
	check_eq(layer.get_used_cells_by_id(0, Vector2i.ZERO).size(), walkable)
	check_eq(grid.get_used_cells_by_item(0).size(), walkable)
	check_eq([layer.get_used_cells().size(), grid.get_used_cells().size()], [walkable, walkable])


func test_a_floor_that_was_not_named_is_a_warning_of_the_map():
	var layer = keep(Make.with(TileMapLayer.new(), {tile_set = Make.tile_set(2)}))
	var grid = keep(Make.with(GridMap.new(), {mesh_library = Make.mesh_library(["rock", "b"])}))
	expect_warning('named "floor"')
	for case in [
		[layer, DungeonGenerator2D.new(), "(0, 0) of source 0"],
		[grid, DungeonGenerator3D.new(), '0 ("rock")']
	]:
		case[0].add_child(case[1])
		for map in [case[1].generate(), await case[1].generate_async()]:
			check_contains("".join(map.get_warnings()), case[2])
			check_contains("".join(map.get_warnings()), "floor_brush")


func test_a_bare_node_shows_a_dungeon_when_the_game_starts():
	for generator in [DungeonGenerator2D.new(), DungeonGenerator3D.new()]:
		keep(generator)
		check_eq(generator.get_map(), null, "a parent can still connect")
		await frames()
		var map = generator.get_map()
		var solid = map.get_cells_of(DungeonMap.CELL_SOLID).size()
		check_eq(generator.get_target().get_used_cells().size(), map.size.x * map.size.y - solid)
		check(generator.get_target().is_inside_tree())
		check_eq(generator.get_children(), [], "its own layer is internal")


func test_the_parent_is_the_default_target():
	for pair in [
		[TileMapLayer.new(), DungeonGenerator2D.new()], [GridMap.new(), DungeonGenerator3D.new()]
	]:
		keep(pair[0]).add_child(pair[1])
		pair[1].generate()
		check_eq(pair[1].get_target(), pair[0])
		check(not pair[0].get_used_cells().is_empty())
		pair[1].clear()
		check_eq([pair[0].get_used_cells(), pair[1].get_map()], [[], null])


func test_a_target_gets_its_own_tile_set_back_from_a_theme():
	expect_warning('no terrain named "floor"')
	var own = Make.tile_set(1)
	var theme = Make.with(DungeonTheme2D.new(), {tile_set = Make.tile_set(2)})
	var layer = keep(Make.with(TileMapLayer.new(), {tile_set = own}))
	var generator = keep(
		Make.with(DungeonGenerator2D.new(), {tile_map_layer = layer, theme = theme})
	)
	generator.generate()
	check_eq(layer.tile_set, theme.tile_set)
	generator.theme = null
	generator.generate()
	check_eq(layer.tile_set, own)


func test_2d_coordinates_follow_the_transform_and_the_tile_shape():
	expect_warning('no terrain named "floor"')
	var tile_set = Make.tile_set(1)
	var layer = keep(Make.with(TileMapLayer.new(), {tile_set = tile_set}))
	layer.transform = Transform2D(0.4, Vector2(2, 3), 0, Vector2(50, -20))
	var generator = keep(Make.with(DungeonGenerator2D.new(), {tile_map_layer = layer}))
	check_eq(generator.cell_to_global(Vector2i(2, 1)), layer.to_global(Vector2(40, 24)))
	tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
	for axis in 2:
		for layout in 6:
			Make.with(tile_set, {tile_offset_axis = axis, tile_layout = layout})
			var map = generator.generate()
			for cell in [map.start, map.exit, Vector2i(-3, 7)]:
				var at = generator.cell_to_global(cell)
				check_eq(generator.global_to_cell(at), cell)
				var painted = layer.get_cell_source_id(layer.local_to_map(layer.to_local(at))) == 0
				check_eq(painted, map.is_walkable(cell))
				for step in [Vector2i.RIGHT, Vector2i.DOWN]:
					var next = layer.to_local(generator.cell_to_global(cell + step))
					check_eq((next - layer.to_local(at)).abs().round(), Vector2(8, 8), "a side")


func test_3d_coordinates_are_on_top_of_the_floor():
	var generator = keep(DungeonGenerator3D.new())
	generator.position = Vector3(10, 5, -4)
	var map = generator.generate()
	var at = generator.cell_to_global(map.start)
	check_eq(generator.global_to_cell(at + Vector3(0.9, 30, -0.9)), map.start)
	await physics_frames(3)
	var ray = PhysicsRayQueryParameters3D.create(at + Vector3.UP, at + Vector3.DOWN)
	var hit = generator.get_world_3d().direct_space_state.intersect_ray(ray)
	check(hit.position.distance_to(at) < 0.05, "%s is not at %s" % [hit.position, at])


func test_a_scene_without_a_camera_borrows_one_until_its_own_enters():
	keep(DungeonGenerator3D.new())
	await frames(2)
	check_ne(get_viewport().get_camera_3d(), null)
	var own = keep(Camera3D.new())
	await frames(2)
	check_eq(get_viewport().get_camera_3d(), own)
