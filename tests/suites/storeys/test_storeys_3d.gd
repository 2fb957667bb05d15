extends TestCase
## Storeys in 3D: walking them, their holes and railings, and tall pieces.

const SEEDS = 20


func generator_of(properties = {}):
	var settings = properties.merged({build_navigation = true})
	return keep(Storeys.generator(DungeonGenerator3D.new(), settings))


func build(generator, seed_value):
	generator.seed = seed_value
	generator.layout.goes_up = seed_value % 2 == 1
	generator.generate()
	var map = await generator.level_ready
	await physics_frames(2)
	return map


func check_walks(theme):
	var generator = generator_of({theme = theme, position = Vector3(3, 7, -5)})
	generator.layout.layouts = [null, DungeonCaveLayout.new(), DungeonMazeLayout.new()]
	generator.layout.stair_count = Vector2i(1, 2)
	var walker = keep(Walker.new())
	for seed_value in SEEDS:
		var map = await build(generator, seed_value)
		var start = generator.cell_to_global(map.start)
		walker.global_position = start + Vector3.UP * 0.05
		for goal in [[map.exit, map.exit_storey], [map.start, 0]]:
			var arrives = walker.walk_to(generator.cell_to_global(goal[0], goal[1]))
			var at = walker.global_position
			check(arrives, "seed %d stops at %s" % [seed_value, generator.global_to_cell(at)])
			check_eq(generator.global_to_storey(at), goal[1], "seed %d" % seed_value)


func test_a_plain_body_walks_to_the_exit_and_back_between_block_walls():
	await check_walks(null)


func test_a_plain_body_walks_to_the_exit_and_back_between_edge_walls():
	await check_walks(Storeys.theme("panels_3d"))


func test_a_stair_that_an_edit_leads_to_can_be_walked():
	var generator = generator_of()
	var map = await build(generator, 2)
	var last = map.get_storey(2)
	var cells = range(1, last.start.y).map(func(y): return Vector2i(last.exit.x, y))
	cells += range(1, last.exit.y).map(func(y): return Vector2i(last.exit.x, y))
	cells = cells.filter(func(cell): return last.get_surface(cell) == &"")
	check(generator.dig_map_cells(cells, 2))
	await physics_frames(8)
	var walker = keep(Walker.new())
	walker.global_position = generator.cell_to_global(map.start) + Vector3.UP * 0.05
	await physics_frames()
	check(walker.walk_to(generator.cell_to_global(cells[0], 2)))


## How far the floor lies below a cell of a storey.
func drop(generator, cell, storey):
	var from = generator.cell_to_global(cell, storey) + Vector3.UP * 0.5
	var ray = PhysicsRayQueryParameters3D.create(from, from + Vector3.DOWN * 50)
	var hit = generator.get_world_3d().direct_space_state.intersect_ray(ray)
	return from.y - 0.5 - hit.position.y if hit else INF


func is_barred(generator, from, to, storey):
	var ends = [from, to].map(func(it): return generator.cell_to_global(it, storey))
	var ray = PhysicsRayQueryParameters3D.create(
		ends[0] + Vector3.UP * 0.4, ends[1] + Vector3.UP * 0.4
	)
	return not generator.get_world_3d().direct_space_state.intersect_ray(ray).is_empty()


func test_holes_have_railings_and_lead_to_the_storey_below():
	for name in ["stone_3d", "moss_3d", "earth_3d", "panels_3d"]:
		var generator = generator_of({theme = Storeys.theme(name)})
		var map = await build(generator, 3)
		var landings = map.get_stairs().map(func(it): return [it.storey + 1, it.to])
		var holes = 0
		for index in [1, 2]:
			var storey = map.get_storey(index)
			for cell in (
				storey.get_surface_cells(&"@opening") + storey.get_surface_cells(&"@stair_down")
			):
				holes += 1
				var depth = drop(generator, cell, index)
				check(depth > 0.2 and depth < INF, "%s: %s drops %s" % [name, cell, depth])
				for way in PieceKit.WAYS.filter(func(it): return storey.is_walkable(cell + it)):
					var is_way_in = [index, cell + way] in landings
					check_eq(is_barred(generator, cell + way, cell, index), not is_way_in, name)
		check(holes > 6, "there are open halls")
		generator.free()


func test_every_floor_under_another_storey_has_a_ceiling_but_for_the_holes():
	for name in ["stone_3d", "panels_3d"]:
		var generator = generator_of({theme = Storeys.theme(name)})
		var map = await build(generator, 3)
		for index in 2:
			var ceiling = {}
			for at in generator.get_storey_target(index).get_used_cells():
				if at.y == generator.theme.wall_height:
					ceiling[Vector2i(at.x, at.z)] = true
			var above = map.get_storey(index + 1)
			for cell in Storeys.floor_of(map.get_storey(index)):
				check_eq(ceiling.has(cell), above.get_surface(cell) != &"@opening", str(cell))
		generator.free()


func test_a_spawn_that_walks_to_a_shown_storey_appears():
	var generator = generator_of({population = DungeonPopulation.new()})
	var map = await build(generator, 0)
	generator.visible_storey = 2
	await frames(3)
	var start = generator.get_spawn_node(0)
	check(not start.visible)
	start.global_position = generator.cell_to_global(map.exit, 2)
	await frames(3)
	check(start.visible)
	start.global_position = generator.cell_to_global(map.start)
	await frames(3)
	check(not start.visible)


func test_the_storeys_above_the_visible_one_are_hidden_and_stay_solid():
	var generator = generator_of({population = DungeonPopulation.new()})
	for seed_value in 2:
		var map = await build(generator, seed_value)
		var shown = func():
			return range(3).map(func(it): return generator.get_storey_target(it).visible)
		generator.visible_storey = 1
		await frames()
		check_eq(shown.call(), [seed_value == 1, true, seed_value == 0])
		for node in Storeys.spawn_nodes(generator):
			check_eq(node.visible, shown.call()[node.get_meta("dungeon_spawn").storey])
		check(drop(generator, map.start, 0) < 0.01 and drop(generator, map.exit, 2) < 0.01)
		generator.visible_storey = -1
		await frames()
		check_eq(shown.call(), [true, true, true])


func test_storey_height_sets_the_distance_between_floors():
	var generator = generator_of({theme = Make.with(DungeonTheme3D.new(), {storey_height = 5.0})})
	var map = await build(generator, 1)
	var rise = generator.cell_to_global(map.start, 2) - generator.cell_to_global(map.start)
	check(rise.is_equal_approx(Vector3.UP * 10), str(rise))
	generator.theme.storey_height = 7.0
	expect_warning("Raise the layout's stair_length to 4")
	generator.generate()
	generator.theme.storey_height = 1.0
	expect_error("Raise storey_height, or set it to 0")
	check_eq(generator.generate(), null)


func tall_piece():
	var root = PieceKit.paint(true)
	var walls = root.get_node("Walls")
	for cell in PieceKit.cells_with(PieceKit.ROOM, "#"):
		for level in [1, 2]:
			walls.set_cell_item(Vector3i(cell.x, level, cell.y), PieceKit.WALL_ITEM)
	return PieceKit.piece(root, {max_count = 2, min_count = 1})


func test_the_ceiling_lies_on_top_of_a_tall_piece():
	var theme = Make.with(DungeonTheme3D.new(), {ceiling_brush = Make.item_brush(0)})
	var rooms = DungeonVaultModifier.new()
	rooms.pieces = [tall_piece()]
	for layout in [
		DungeonBspLayout.new(), Storeys.layout({size = Vector2i(48, 32), stair_length = 4})
	]:
		var generator = generator_of({theme = theme, layout = layout, layout_modifiers = [rooms]})
		generator.generate()
		var map = await generator.level_ready
		var ground = generator.get_storey_target(0)
		var root = PieceKit.placed(ground)[0]
		for own in PieceKit.cells_with(PieceKit.ROOM, ".<"):
			var cell = generator.global_to_cell(root.to_global(PieceKit.middle(root, own)))
			var items = [1, 2, 3].map(
				func(it): return ground.get_cell_item(Vector3i(cell.x, it, cell.y))
			)
			check_eq(items, [-1, -1, 0], str(cell))
		if map.get_storey_count() > 1:
			var rise = generator.cell_to_global(map.start) - generator.cell_to_global(map.start, 1)
			check(rise.y > 6.0, "the storeys are as high as the piece")
		await frames()
		generator.free()
