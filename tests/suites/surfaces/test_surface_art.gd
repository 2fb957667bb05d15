extends TestCase
## How surfaces are painted, and what a body and an agent meet on them.

const ALL = """
	###########
	#<..~~~...#
	#.^.===._.#
	#.::~~~;;.#
	#.%.~~~.&>#
	###########
"""
const THEMES = "res://addons/dungeon_generator/themes/%s_%s.tres"


func generator_of(is_3d, properties = {}):
	var own = [Make.surface(&"acid", "%", {is_walkable = false}), Make.surface(&"ice", "&")]
	properties.merge({layout = Make.drawn(ALL), surface_types = own, generate_on_ready = false})
	return Make.with(DungeonGenerator3D.new() if is_3d else DungeonGenerator2D.new(), properties)


func art_of(generator):
	return generator.get_target().get_node_or_null("DungeonSurfaceArt")


func cells_in(layer):
	var cells = {}
	for cell in layer.get_used_cells() if layer else []:
		cells[cell if cell is Vector2i else Vector2i(cell.x, cell.z)] = true
	return cells


func surface_cells(map):
	var cells = []
	for index in map.size.x * map.size.y:
		var cell = Vector2i(index % map.size.x, index / map.size.x)
		if map.get_surface(cell):
			cells.append(cell)
	return cells


## Whether a small body, standing in [param cell], would touch anything.
func is_blocked(generator, cell):
	var at = generator.cell_to_global(cell)
	if generator is Node2D:
		var query = Make.with(PhysicsPointQueryParameters2D.new(), {position = at})
		return not generator.get_world_2d().direct_space_state.intersect_point(query).is_empty()
	var query = Make.with(PhysicsPointQueryParameters3D.new(), {position = at + Vector3.UP * 0.3})
	return not generator.get_world_3d().direct_space_state.intersect_point(query).is_empty()


func check_collision(generator, message):
	generator.generate()
	var map = await generator.level_ready
	await frames(1)
	for cell in surface_cells(map):
		var what = "%s, %s" % [message, map.get_surface(cell)]
		check_eq(is_blocked(generator, cell), not map.is_walkable(cell), what)
		if generator is Node3D and map.get_surface(cell) in [&"bridge", &"shallows"]:
			var at = generator.cell_to_global(cell)
			var ray = PhysicsRayQueryParameters3D.create(at + Vector3.UP, at + Vector3.DOWN)
			var hit = generator.get_world_3d().direct_space_state.intersect_ray(ray)
			check(hit and hit.position.distance_to(at) < 0.01, "one stands on it: " + what)


func test_each_look_has_art_with_collision_for_every_surface():
	for look in ["stone", "earth", "moss"]:
		for is_3d in [false, true]:
			var theme = load(THEMES % [look, "3d" if is_3d else "2d"]).duplicate()
			var generator = generator_of(is_3d, {theme = Make.with(theme, {decorations = []})})
			await check_collision(keep(generator), look)
			var art = art_of(generator)
			check_eq(cells_in(art).size(), surface_cells(generator.get_map()).size())
			for cell in art.get_used_cells():
				if is_3d:
					check(art.get_cell_item(cell) in art.mesh_library.get_item_list())
				else:
					check(art.get_cell_tile_data(cell) != null)
			generator.layout = Make.drawn("#####\n#<>~#\n#####")
			generator.generate()
			var path = (art.mesh_library if is_3d else art.tile_set).resource_path
			check(path.ends_with("s.tres" if look == "stone" else look + ".tres"), path)
			generator.free()


func test_a_body_stops_at_the_shore_and_crosses_the_bridge():
	for is_3d in [false, true]:
		var generator = keep(generator_of(is_3d))
		generator.generate()
		await generator.level_ready
		var body = CharacterBody3D.new() if is_3d else CharacterBody2D.new()
		var shape = CollisionShape3D.new() if is_3d else CollisionShape2D.new()
		shape.shape = SphereShape3D.new() if is_3d else Make.with(CircleShape2D.new(), {radius = 4})
		body.add_child(shape)
		generator.add_child(body)
		for row in [1, 2]:
			var from = generator.cell_to_global(Vector2i(3, row))
			body.position = from + Vector3.UP * 0.55 if is_3d else from
			await physics_frames(2)
			body.move_and_collide(generator.cell_to_global(Vector2i(7, row)) - from)
			check_eq(generator.global_to_cell(body.position), Vector2i(3 if row == 1 else 7, row))
		generator.free()


func test_water_lies_lower_than_the_floor_and_a_pit_has_sides():
	var generator = keep(generator_of(true))
	generator.generate()
	var art = art_of(generator)
	var depths = {}
	for cell in [Vector2i(5, 1), Vector2i(8, 2)]:
		var at = Vector3i(cell.x, 1, cell.y)
		var bounds = art.mesh_library.get_item_mesh(art.get_cell_item(at)).get_aabb()
		var top = art.to_global(art.map_to_local(at)).y + bounds.end.y
		check(absf(top - generator.cell_to_global(cell).y) < 0.01, "its banks reach the floor")
		depths[generator.get_map().get_surface(cell)] = bounds.size.y
		check_eq(generator.get_target().get_cell_item(Vector3i(cell.x, 0, cell.y)), -1)
	check(depths[&"water"] > 0.2 and depths[&"pit"] > 2.0, str(depths))


func test_the_built_in_art_fits_cells_of_any_size_and_place():
	for shape in [TileSet.TILE_SHAPE_SQUARE, TileSet.TILE_SHAPE_ISOMETRIC]:
		var tile_set = Make.with(
			Make.tile_set(1), {tile_shape = shape, tile_size = Vector2i(64, 32)}
		)
		var layer = Make.with(TileMapLayer.new(), {tile_set = tile_set, position = Vector2(90, 7)})
		var theme = Make.with(DungeonTheme2D.new(), {floor_brush = Make.tile_brush(0)})
		layer.add_child(generator_of(false, {theme = theme}))
		await check_collision(keep(layer).get_child(0), "shape %d" % shape)
		check_eq(tile_set.get_source_count(), 1, "the user's TileSet is left alone")
		check_eq(art_of(layer.get_child(0)).skew, 0.0, "Y-sorting fails in a skewed layer")
		layer.free()
	var settings = {
		cell_size = Vector3(4, 3, 4), cell_center_x = false, position = Vector3(5, 6, 7)
	}
	var grid = Make.with(GridMap.new(), settings)
	grid.mesh_library = Make.mesh_library(["floor"])
	grid.add_child(generator_of(true))
	await check_collision(keep(grid).get_child(0), "large cells")


func test_a_replaced_surface_collides_as_it_is_set():
	var own = [Make.surface(&"water", "~"), Make.surface(&"grass", ";", {is_walkable = false})]
	for is_3d in [false, true]:
		var generator = keep(generator_of(is_3d))
		generator.surface_types += own
		await check_collision(generator, "replaced")
		generator.free()


func test_a_brush_comes_before_a_name_and_a_name_before_the_built_in_art():
	var kit = TerrainKit.new(TileSet.TERRAIN_MODE_MATCH_SIDES)
	var names = ["floor", "Water", "lava", "magma"]
	for name in names:
		kit.add_terrain(name, kit.masks())
	var flat = {tile_set = kit.tile_set, surface_brushes = {"lava": TerrainKit.brush(3)}}
	var spatial = {mesh_library = Make.mesh_library(names)}
	spatial.surface_brushes = {&"lava": Make.item_brush(3), &"pit": null}
	for theme in [Make.with(DungeonTheme2D.new(), flat), Make.with(DungeonTheme3D.new(), spatial)]:
		var is_3d = theme is DungeonTheme3D
		var generator = keep(generator_of(is_3d, {theme = theme}))
		generator.generate()
		var ground = Make.cells_of(generator.get_target())
		var id_at = func(x, y): return ground[Vector3i(x, 0, y) if is_3d else Vector2i(x, y)][0]
		check_eq([id_at.call(4, 1), id_at.call(2, 2)], [1, 3])
		var built_in = cells_in(art_of(generator))
		check(Vector2i(8, 2) in built_in, "the pit has neither")
		check(Vector2i(4, 1) not in built_in and Vector2i(2, 2) not in built_in)


func test_a_floor_terrain_draws_its_shore_toward_water_in_every_mode():
	var text = "#########\n#<......#\n#.......#\n#..~~~..#\n#..~~~..#\n#.......#\n#......>#\n#########"
	for mode in 3:
		var kit = TerrainKit.new(mode)
		var water = kit.add_terrain("Water", [kit.masks()[-1]])
		var grass = kit.add_terrain("Grass", kit.masks(), water)
		var theme = Make.with(DungeonTheme2D.new(), {tile_set = kit.tile_set})
		theme.floor_brush = TerrainKit.brush(grass)
		var generator = keep(generator_of(false, {theme = theme, layout = Make.drawn(text)}))
		var map = generator.generate()
		check_eq(map.get_warnings(), PackedStringArray())
		check_eq(generator.get_target().get_cell_source_id(Vector2i(4, 3)), water)
		check_eq(TerrainKit.seams(generator.get_target(), Rect2i(1, 1, 7, 6)), 0)
		check_eq(art_of(generator), null)


func test_faulty_brushes_are_named():
	var theme = Make.with(DungeonTheme3D.new(), {surface_brushes = {&"watr": Make.item_brush(0)}})
	var generator = keep(generator_of(true, {theme = theme}))
	expect_warning('a brush for "watr", but there is no such surface')
	check(generator.generate() != null)
	theme.surface_brushes = {&"water": Make.item_brush(99)}
	expect_error('surface_brushes["water"]: item 99')
	check_eq(generator.generate(), null)


func test_the_art_goes_with_its_level_and_is_the_same_in_the_background():
	for is_3d in [false, true]:
		var generator = keep(generator_of(is_3d))
		generator.generate()
		var at_once = Make.cells_of(art_of(generator))
		var layout = generator.layout
		generator.layout = Make.drawn("<.>")
		await generator.generate_async()
		check_eq(Make.cells_of(art_of(generator)), {})
		generator.layout = layout
		await generator.generate_async()
		check_eq(Make.cells_of(art_of(generator)), at_once)
		var other = keep(GridMap.new() if is_3d else TileMapLayer.new())
		check(generator.call("fill_grid_map" if is_3d else "fill_tile_map_layer", other, null))
		check_eq(Make.cells_of(other.get_node("DungeonSurfaceArt")), at_once)
		generator.clear()
		check_eq(Make.cells_of(art_of(generator)), {})


func test_the_art_can_go_into_a_node_with_its_own_collision_layer():
	var own = keep(Make.with(GridMap.new(), {collision_layer = 4, position = Vector3.ONE}))
	var generator = generator_of(true, {surface_art_grid_map = own, position = Vector3(9, 2, 0)})
	await check_collision(keep(generator), "own GridMap")
	check(own.collision_layer == 4 and art_of(generator) == null)


func test_built_in_tiles_collide_on_the_layers_of_the_users_walls():
	var theme = Make.with(DungeonTheme2D.new(), {floor_brush = Make.tile_brush(0)})
	theme.tile_set = Make.tile_set(1)
	theme.tile_set.add_physics_layer()
	theme.tile_set.set_physics_layer_collision_layer(0, 6)
	var generator = keep(generator_of(false, {theme = theme}))
	await check_collision(generator, "other layers")
	check_eq(art_of(generator).tile_set.get_physics_layer_collision_layer(0), 6)


func test_navigation_leads_over_the_bridge():
	for is_3d in [false, true]:
		var generator = keep(generator_of(is_3d, {build_navigation = true}))
		generator.generate()
		var map = await generator.level_ready
		await frames(1)
		var server = NavigationServer3D if is_3d else NavigationServer2D
		var world = generator.get_navigation_region().get_navigation_map()
		var ends = [map.start, map.exit].map(generator.cell_to_global)
		var path = server.map_get_path(world, ends[0], ends[1], true)
		var crossed = {}
		for index in path.size() - 1:
			for step in 20:
				var cell = generator.global_to_cell(path[index].lerp(path[index + 1], step / 20.0))
				check(map.is_walkable(cell), str(cell))
				crossed[map.get_surface(cell)] = true
		check(&"bridge" in crossed)
		generator.free()
