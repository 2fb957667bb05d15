extends TestCase
## Pieces in each of the ways that a level comes and goes.

const SAVED_PIECE = "user://test_piece_%d.tscn"
const SAVED_LEVEL = "user://test_piece_level.tscn"


## A piece with layers of its own, and children that come and go.
func furnished(is_3d, has_unique_name = false):
	var root = PieceKit.paint(is_3d, PieceKit.ROOM, "_moss")
	for door in root.find_children("Door?"):
		for child in ["Open", "Closed"]:
			PieceKit.add(door, PieceKit.holder(is_3d), child)
	var lamp = PieceKit.add(root.get_node("Walls"), PieceKit.holder(is_3d), "Lamp")
	lamp.unique_name_in_owner = has_unique_name
	return PieceKit.piece(root, {can_mirror = not is_3d})


func generator_of(is_3d, properties = {}):
	return keep(PieceKit.generator(is_3d, [furnished(is_3d)], properties))


func level_of(generator):
	await frames(2)
	return PieceKit.describe(generator.get_target())


func check_same(level, expected, message = ""):
	check_eq(level.size(), expected.size(), message)
	for path in expected:
		check_eq(level.get(path), expected[path], "%s %s" % [path, message])


func test_generate_async_and_apply_give_the_level_that_generate_does():
	for is_3d in [false, true]:
		var first = generator_of(is_3d, {seed = 3})
		var map = first.generate()
		var expected = await level_of(first)
		check("Piece0/Walls/Lamp" in expected)
		var second = generator_of(is_3d, {seed = 4})
		second.generate()
		await frames(1)
		check(second.apply(DungeonMap.from_json(map.to_json())))
		check_same(await level_of(second), expected)
		for seed_value in [5, 3]:
			second.seed = seed_value
			await second.generate_async()
			await second.level_ready
		check_same(await level_of(second), expected)


func test_pieces_enter_within_the_frame_budget_and_before_the_spawns():
	var generator = generator_of(false, {frame_budget_ms = 0, population = DungeonPopulation.new()})
	var entered = []
	generator.get_target().child_entered_tree.connect(
		func(_node): entered.append(Engine.get_process_frames())
	)
	await generator.generate_async()
	await generator.spawned
	check_eq(entered.size(), 6)
	for index in range(1, entered.size()):
		check(entered[index] > entered[index - 1], "one piece to a frame: %s" % [entered])


func test_a_root_is_named_and_turned_as_the_map_lists_its_piece():
	var generator = generator_of(false)
	var pieces = generator.generate().get_pieces()
	await frames(1)
	for root in PieceKit.placed(generator.get_target()):
		var index = root.get_meta("dungeon_piece")
		check_eq([str(root.name), pieces[index].id], ["Piece%d" % index, &"room"])
		check(root.transform.y.is_equal_approx(Vector2.DOWN.rotated(pieces[index].turns * PI / 2)))


func test_clear_frees_the_pieces_and_stops_those_that_wait():
	for wait in [0, 1]:
		var generator = generator_of(true)
		generator.generate()
		await frames(wait)
		generator.clear()
		await frames(2)
		check_eq(generator.get_target().get_children(), [])


func test_pieces_are_drawn_before_the_grounds_other_children():
	var ground = keep(TileMapLayer.new())
	var player = PieceKit.add(ground, Node2D.new(), "Player")
	generator_of(false, {tile_map_layer = ground}).generate()
	await frames(1)
	check_eq(player.get_index(), 6)


func test_a_piece_may_ask_for_the_next_floor_from_a_physics_callback():
	var root = PieceKit.paint(false)
	var trap = PieceKit.add(root, Area2D.new(), "Trap")
	PieceKit.add(trap, CollisionShape2D.new(), "Shape").shape = CircleShape2D.new()
	trap.position = PieceKit.middle(root, Vector2i(4, 2))
	var generator = keep(PieceKit.generator(false, [PieceKit.piece(root)]))
	generator.generate()
	await generator.level_ready
	var old = generator.get_target().get_node("Piece0")
	var descend = func(_area):
		generator.depth += 1
		generator.generate()
	old.get_node("Trap").area_entered.connect(descend, CONNECT_ONE_SHOT)
	var player = Area2D.new()
	PieceKit.add(player, CollisionShape2D.new(), "Shape").shape = CircleShape2D.new()
	keep(player).position = old.get_node("Trap").global_position
	await generator.level_ready
	check_eq(generator.get_map().depth, 2)
	check(not is_instance_valid(old))
	check_eq(PieceKit.placed(generator.get_target()).size(), 6)
	check(generator.get_target().has_node("Piece0"))


func test_apply_looks_pieces_up_for_the_maps_depth_and_refuses_others():
	var generator = generator_of(false, {depth = 2})
	var map = generator.generate()
	var expected = await level_of(generator)
	var deep = Make.with(DungeonFloor.new(), {min_depth = 2, layout = generator.layout})
	Make.with(generator, {depth = 1, layout = null, floors = [deep]})
	check(generator.apply(map))

	var piece = deep.layout.pieces[0]
	var changed = func(properties): return Make.with(piece.duplicate(), properties)
	var reshaped = PieceKit.ROOM.replace("##+####", "####+##")
	var kits = {
		'the piece "room" at cell': [changed.call({id = &"hall"})],
		'the id "room" twice': [piece, piece],
		"Turn can_rotate on": [changed.call({can_rotate = false})],
		"in another shape": [PieceKit.piece(PieceKit.paint(false, reshaped), {can_mirror = true})],
	}
	for part in kits:
		deep.layout.pieces = kits[part]
		expect_error(part)
		check(not generator.apply(map), part)
	check_same(await level_of(generator), expected)


func test_filling_a_layer_takes_the_cells_that_it_can_hold_and_leaves_no_hole():
	for is_3d in [false, true]:
		var counts = []
		for art in ["", "_moss"]:
			var layout = PieceKit.layout(
				[PieceKit.piece(PieceKit.paint(is_3d, PieceKit.ROOM, art))]
			)
			var generator = Make.with(keep(DungeonGenerator.new()), {layout = layout})
			var start = generator.generate().start
			var target = keep(PieceKit.layer(is_3d))
			check(generator.call("fill_grid_map" if is_3d else "fill_tile_map_layer", target, null))
			var cells = Make.cells_of(target)
			var is_own = (
				cells[Vector3i(start.x, 0, start.y)][0] == 1
				if is_3d
				else cells[start][1] == Vector2i(5, 1)
			)
			check_eq(is_own, art == "")
			check_eq(target.get_child_count(true), 0)
			counts.append(cells.size())
		check_eq(counts[0], counts[1])


func test_a_baked_level_reloads_as_it_looked():
	for is_3d in [false, true]:
		for has_file in [true, false]:
			var piece = furnished(is_3d, has_file)
			var slot = "scene_3d" if is_3d else "scene_2d"
			if has_file:
				ResourceSaver.save(piece.get(slot), SAVED_PIECE % int(is_3d))
				piece.set(slot, load(SAVED_PIECE % int(is_3d)))
			var level = keep(PieceKit.holder(is_3d))
			var generator = PieceKit.add(level, PieceKit.generator(is_3d, [piece]), "Generator")
			generator.bake_button.call()
			var expected = await level_of(generator)
			check("Piece0/Walls/Lamp" in expected)
			var packed = PackedScene.new()
			packed.pack(level)
			ResourceSaver.save(packed, SAVED_LEVEL)
			var saved = ResourceLoader.load(SAVED_LEVEL, "", ResourceLoader.CACHE_MODE_IGNORE)
			var reloaded = keep(saved.instantiate()).get_node("Generator")
			check_same(await level_of(reloaded), expected, str([is_3d, has_file]))
			check(not has_file or reloaded.get_target().get_node("Piece0").has_node("%Lamp"))
			reloaded.clear()
			await frames(1)
			check_eq(PieceKit.placed(reloaded.get_target()).size(), 0)
		DirAccess.remove_absolute(SAVED_PIECE % int(is_3d))
	DirAccess.remove_absolute(SAVED_LEVEL)
