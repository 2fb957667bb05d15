extends TestCase
## What the three edits answer and emit, and what they leave alone.

const KINDS = ["DungeonGenerator", "DungeonGenerator2D", "DungeonGenerator3D"]
const ROOMS = """
	###########
	#<..###..>#
	#...+,+.$.#
	#...###...#
	#...###...#
	###########
"""
const TUNNEL = [Vector2i(6, 4), Vector2i(4, 4), Vector2i(5, 4)]


func level_of(kind, properties = {}):
	var settings = {layout = Make.drawn(ROOMS), generate_on_ready = false}
	var generator = keep(Make.with(ClassDB.instantiate(kind), properties.merged(settings)))
	generator.generate()
	return generator


func with_treasure(kind):
	return level_of(kind, {population = Make.population({treasure_count = 1})})


func signals_of(generator):
	var heard = []
	for signal_name in ["generated", "generation_failed", "map_edited"]:
		generator.connect(signal_name, func(value): heard.append([signal_name, value]))
	return heard


func test_an_edit_gives_a_new_map_and_one_signal():
	for kind in KINDS:
		var generator = level_of(kind)
		var old = generator.get_map()
		var old_text = old.to_json()
		var heard = signals_of(generator)
		check(generator.dig_map_cells(TUNNEL + [Vector2i(3, 4)]))
		var map = generator.get_map()
		check_eq(heard, [["map_edited", [Vector2i(4, 4), Vector2i(5, 4), Vector2i(6, 4)]]])
		check(map.is_edited and not old.is_edited and old.to_json() == old_text)
		check_eq(map.find_path(Vector2i(3, 4), Vector2i(7, 4)).size(), 5)
		check_eq(old.find_path(Vector2i(3, 4), Vector2i(7, 4)).size(), 9)
		check_eq(map.get_area_at(Vector2i(6, 4)).id, map.get_area_at(map.exit).id)
		check_ne(map.get_fingerprint(), old.get_fingerprint())

		check(generator.fill_map_cells([Vector2i(5, 2), Vector2i(5, 4)]))
		map = generator.get_map()
		check_eq([map.get_distance(map.exit), map.get_area_at(map.exit).distance], [-1, -1])
		check_eq(map.find_path(map.start, map.exit), [])
		check(map.make_astar_grid().is_point_solid(Vector2i(5, 2)))
		check_eq(map.duplicate().to_text(), map.to_text())


func test_surfaces_come_and_go():
	for kind in KINDS:
		var generator = level_of(kind, {surface_types = [Make.surface(&"ice", "%")]})
		check(generator.set_map_surface(TUNNEL, &"lava"))
		check(generator.set_map_surface([Vector2i(5, 4), Vector2i(1, 1)], &"ice"))
		check(generator.set_map_surface([Vector2i(4, 4)], &""))
		check_eq(generator.get_map().to_text().split("\n")[4], "#....%^...#")
		check_eq(generator.get_map().get_surface_cells(&"ice"), [Vector2i(1, 1), Vector2i(5, 4)])


func test_an_edit_that_changes_nothing_succeeds_in_silence():
	var generator = level_of(KINDS[1])
	var map = generator.get_map()
	var heard = signals_of(generator)
	check(generator.dig_map_cells([]) and generator.dig_map_cells([map.start]))
	check(generator.fill_map_cells([Vector2i.ZERO]) and generator.set_map_surface([], &"water"))
	check(generator.get_map() == map and heard.is_empty())


## None of these is logged, or the test would fail.
func test_refusals_that_play_can_cause_change_nothing():
	var generator = with_treasure(KINDS[1])
	var map = generator.get_map()
	var cells = Make.cells_of(generator.get_target())
	var heard = signals_of(generator)
	for case in [
		[generator.dig_map_cells.bind(TUNNEL + [Vector2i(0, 2)]), "(0, 2) is on the map's border"],
		[generator.dig_map_cells.bind([Vector2i.MAX]), "outside the map"],
		[generator.fill_map_cells.bind([Vector2i(2, 2), map.start]), "is the start"],
		[generator.set_map_surface.bind([map.exit], &"pit"), "is the exit"],
		[generator.fill_map_cells.bind([Vector2i(8, 2)]), "(8, 2) is the place of spawn 2"],
	]:
		check(not case[0].call())
		check_contains(generator.get_last_error(), case[1])
	check(generator.get_map() == map and heard.is_empty())
	check(Make.cells_of(generator.get_target()) == cells)
	check(generator.dig_map_cells(TUNNEL) and generator.get_last_error().is_empty())


func test_mistakes_in_a_script_are_logged():
	var generator = level_of(KINDS[1])
	expect_error("dig_map_cells(): cells holds something that is no cell")
	check(not generator.dig_map_cells([Vector2(4, 4)]))
	expect_error('set_map_surface(): there is no surface "wter"')
	check(not generator.set_map_surface(TUNNEL, &"wter"))
	generator.clear()
	expect_error("there is no map to edit yet")
	check(not generator.fill_map_cells(TUNNEL))


func test_an_edit_waits_for_no_painting_but_may_come_before_and_after():
	var generator = level_of(KINDS[1], {frame_budget_ms = 0.0})
	await generator.level_ready
	generator.layout = DungeonCaveLayout.new()
	generator.generate_async()
	check(generator.dig_map_cells(TUNNEL), "the old level is still whole")
	while generator.get_target().get_cell_source_id(Vector2i(1, 1)) >= 0:
		await frames(1)
	check(not generator.fill_map_cells(TUNNEL))
	check_contains(generator.get_last_error(), "a level is being painted")
	await generator.generated
	check(generator.dig_map_cells([Vector2i(1, 1)]))
	check((await generator.level_ready).is_edited)


func test_a_handler_may_edit_again_replace_the_level_or_free_the_generator():
	var generator = level_of(KINDS[1])
	generator.map_edited.connect(func(_cells): generator.dig_map_cells(TUNNEL), CONNECT_ONE_SHOT)
	check(generator.dig_map_cells([Vector2i(4, 1)]))
	check(generator.get_map().is_walkable(Vector2i(5, 4)))

	var answers = []
	var edit_inside = func(_layer):
		answers.append(generator.dig_map_cells([Vector2i(5, 1)]))
		generator.generate()
	generator.get_target().child_entered_tree.connect(edit_inside, CONNECT_ONE_SHOT)
	generator.set_map_surface(TUNNEL, &"water")
	check_eq(answers, [false])
	check(not generator.get_map().is_edited)
	var fresh = MapEdits.cells_below(level_of(KINDS[1]).get_target())
	check_eq(MapEdits.difference(MapEdits.cells_below(generator.get_target()), fresh), "")

	generator.map_edited.connect(func(_cells): generator.queue_free())
	check(generator.dig_map_cells(TUNNEL))
	await frames(2)


func test_spawns_live_on_and_a_buried_one_stays_gone():
	for kind in KINDS.slice(1):
		var generator = with_treasure(kind)
		await generator.level_ready
		var nodes = range(3).map(generator.get_spawn_node)
		check(generator.dig_map_cells(TUNNEL))
		await frames(2)
		check_eq(range(3).map(generator.get_spawn_node), nodes)
		var height = generator.cell_to_global(Vector2i(8, 2))
		nodes[2].queue_free()
		check(generator.fill_map_cells([Vector2i(8, 2)]))
		check_eq(generator.cell_to_global(Vector2i(8, 2)), height)
		check(not "$" in generator.get_map().to_text())
		check(generator.apply(generator.get_map()))
		check_eq(Array(generator.get_gone_spawns()), [2])


func test_the_minimap_and_the_room_tracker_follow():
	var generator = level_of(KINDS[1])
	var player = keep(Node2D.new())
	var links = {generator = generator, follow = player}
	var minimap = keep(Make.with(DungeonMinimap.new(), links.merged({reveal_radius = 1})))
	var tracker = keep(Make.with(DungeonRoomTracker.new(), links))
	var entered = []
	tracker.room_entered.connect(func(room): entered.append(room.id))
	player.position = generator.cell_to_global(Vector2i(1, 1))
	await generator.level_ready
	await frames(2)
	var revealed = minimap.get_revealed_cells()
	check(generator.dig_map_cells(TUNNEL))
	await frames(2)
	check_eq(minimap.get_revealed_cells(), revealed)
	check_eq(entered.size(), 1)
	player.position = generator.cell_to_global(Vector2i(6, 4))
	await frames(2)
	check(minimap.is_revealed(Vector2i(5, 4)))
	check_eq(entered.back(), generator.get_map().get_area_at(Vector2i(9, 1)).id)

	var saved = [generator.get_map().to_json(), minimap.save_revealed()]
	revealed = minimap.get_revealed_cells()
	check(generator.apply(DungeonMap.from_json(saved[0])) and minimap.restore_revealed(saved[1]))
	check_eq(minimap.get_revealed_cells(), revealed)


func test_a_piece_keeps_its_own_cells_and_its_connectors_open_and_close():
	for is_3d in [false, true]:
		var root = PieceKit.paint(is_3d, PieceKit.ROOM, "_moss")
		for door in root.find_children("Door?"):
			for child in ["Open", "Closed"]:
				PieceKit.add(PieceKit.add(door, PieceKit.holder(is_3d), child), Node.new(), "Part")
		var generator = keep(PieceKit.generator(is_3d, [PieceKit.piece(root)]))
		var piece = generator.generate().get_pieces()[0]
		await generator.level_ready
		var node = PieceKit.placed(generator.get_target())[0]
		var before = PieceKit.describe(node)
		check(not generator.fill_map_cells([piece.rect.get_center() + Vector2i.ONE]))
		check_contains(generator.get_last_error(), 'belongs to the scene of the piece "room"')

		var open = piece.connectors.filter(func(it): return it.is_open)[0].cells
		var count = func(child): return node.find_children(child, "", true, false).size()
		var open_count = count.call("Open")
		check(generator.fill_map_cells(open), generator.get_last_error())
		await frames(1)
		check_eq([count.call("Open"), count.call("Part")], [open_count - 1, 4])
		check(generator.dig_map_cells(open))
		await frames(1)
		check(PieceKit.placed(generator.get_target())[0] == node)
		check_eq(PieceKit.describe(node), before)


func test_a_map_that_was_edited_inside_a_piece_is_not_applied():
	var layout = PieceKit.layout([PieceKit.piece(PieceKit.paint(false))])
	var server = level_of(KINDS[0], {layout = layout})
	check(server.set_map_surface([server.get_map().start], &"grass"))
	expect_error("The map has an edit that cannot be shown")
	check(not level_of(KINDS[1], {layout = layout}).apply(server.get_map()))


func test_a_baked_level_takes_edits_before_and_after_it_starts():
	var source = level_of(KINDS[1])
	var layer = Make.with(TileMapLayer.new(), {tile_set = source.get_target().tile_set})
	layer.tile_map_data = source.get_target().tile_map_data
	layer.erase_cell(Vector2i(2, 3))
	var settings = {tile_map_layer = keep(layer), build_navigation = true}
	var baked = Make.with(
		DungeonGenerator2D.new(), settings.merged({_baked_map = source.get_map()})
	)
	check(keep(baked).dig_map_cells(TUNNEL), baked.get_last_error())
	check((await baked.level_ready).is_edited)
	check(baked.fill_map_cells([Vector2i(5, 2)]))

	check(source.dig_map_cells(TUNNEL) and source.fill_map_cells([Vector2i(5, 2)]))
	source.get_target().erase_cell(Vector2i(2, 3))
	check(Make.cells_of(layer) == Make.cells_of(source.get_target()), "the hand edit stays too")
