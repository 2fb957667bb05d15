extends TestCase
## The kits that come with the addon.

const ADDON = "res://addons/dungeon_generator/"
const THEMES = {temple = "moss", burrow = "earth"}


func layout_of(kit):
	return load(ADDON + "presets/connector_%s.tres" % kit)


func test_a_kits_2d_and_3d_scenes_have_the_same_shapes_and_spots():
	for kit in THEMES:
		var solid = layout_of(kit).duplicate()
		solid.pieces = solid.pieces.map(
			func(own): return Make.with(own.duplicate(), {scene_2d = null})
		)
		var generator = Make.with(
			keep(DungeonGenerator.new()), {population = DungeonPopulation.new()}
		)
		for seed_value in 5:
			var texts = [layout_of(kit), solid].map(
				func(layout):
					return (
						Make
						. with(generator, {layout = layout, seed = seed_value})
						. generate()
						. to_text()
					)
			)
			check_eq(texts[0], texts[1], kit)


func test_every_piece_of_a_kit_turns_up():
	for kit in THEMES:
		var unseen = layout_of(kit).pieces.map(func(piece): return piece.scene_2d.resource_path)
		var generator = Make.with(DungeonGenerator2D.new(), {layout = layout_of(kit)})
		for seed_value in 10:
			Make.with(generator, {seed = seed_value}).generate()
			for root in PieceKit.placed(generator.get_target()):
				unseen.erase(root.scene_file_path)
		generator.free()
		check_eq(unseen, [], kit)


func test_a_kit_collides_exactly_where_the_map_has_walls_under_any_theme():
	for kit in THEMES:
		for is_3d in [false, true]:
			for theme in [THEMES[kit], "stone"]:
				var path = ADDON + "themes/%s_%s.tres" % [theme, "3d" if is_3d else "2d"]
				var settings = {layout = layout_of(kit), theme = load(path).duplicate(), seed = 2}
				settings.theme.decorations = []
				var generator = keep(PieceKit.generator(is_3d, [], settings))
				var map = generator.generate()
				await generator.level_ready
				for kind in range(DungeonMap.CELL_WALL, DungeonMap.CELL_DOOR + 1):
					for cell in map.get_cells_of(kind):
						var at = generator.cell_to_global(cell)
						var where = str([kit, path, cell])
						check_eq(is_solid(generator, at, 1.0), kind == DungeonMap.CELL_WALL, where)
						if is_3d and map.is_walkable(cell):
							check(is_solid(generator, at, -0.1), "no floor at " + where)
				generator.queue_free()
				await frames(1)


func is_solid(generator, at, height):
	if generator is Node3D:
		var query = Make.with(
			PhysicsPointQueryParameters3D.new(), {position = at + Vector3.UP * height}
		)
		return not generator.get_world_3d().direct_space_state.intersect_point(query).is_empty()
	# Merged shapes have seams through the middles of cells, and a point on one hits nothing.
	var flat = Make.with(PhysicsPointQueryParameters2D.new(), {position = at + Vector2(1.3, 0.4)})
	return not generator.get_world_2d().direct_space_state.intersect_point(flat).is_empty()


func test_navigation_covers_the_pieces_where_the_theme_would_have_put_obstacles():
	var theme = load(ADDON + "themes/earth_3d.tres").duplicate()
	theme.decorations = [Make.with(theme.decorations[0].duplicate(), {density = 1.0})]
	var settings = {layout = layout_of("burrow"), theme = theme, build_navigation = true}
	var generator = keep(PieceKit.generator(true, [], settings))
	var map = generator.generate()
	await generator.level_ready
	var world = generator.get_navigation_region().get_navigation_map()
	for cell in map.get_cells_of(DungeonMap.CELL_ROOM):
		var at = generator.cell_to_global(cell)
		check(NavigationServer3D.map_get_closest_point(world, at).distance_to(at) < 0.1, str(cell))
