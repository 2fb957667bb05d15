extends TestCase
## Where a piece's shape comes from, and what is said when it has none.

const ROOM = PieceKit.ROOM


func text_piece(text, properties = {}):
	return Make.with(DungeonPiece.new(), properties.merged({id = &"room", text = text}))


func generate(layout, seed_value = 1):
	return Make.with(keep(DungeonGenerator.new()), {layout = layout, seed = seed_value}).generate()


func text_of(piece):
	return generate(PieceKit.layout([piece])).to_text()


func refuses(pieces, parts):
	var generator = Make.with(keep(DungeonGenerator.new()), {layout = PieceKit.layout(pieces)})
	expect_error(parts[0])
	check_eq(generator.generate(), null, parts[0])
	for part in parts:
		check_contains(generator.get_last_error(), part)


func test_the_layout_works_with_nothing_assigned():
	var layout = DungeonConnectorLayout.new()
	var counts = range(30).map(func(index): return generate(layout, index).get_rooms().size())
	check(counts.min() <= 4 and counts.max() >= 10, "floors differ in scale: %s" % [counts])


func test_each_weight_reaches_the_core_under_its_own_name():
	var profiles = ["many_small", "mixed", "few_large", "huge", "hub"]
	for stem in profiles + ["width_1", "width_2", "width_3"]:
		var layout = Make.with(DungeonConnectorLayout.new(), {stem + "_weight": -1.0})
		expect_error("DungeonConnectorLayout: %s_weight is -1" % stem)
		check_eq(generate(layout), null)


func test_the_only_profile_with_a_weight_is_drawn():
	var profiles = ["many_small", "mixed", "few_large", "huge", "hub"]
	for profile in profiles:
		var layout = DungeonConnectorLayout.new()
		for other in profiles:
			layout.set(other + "_weight", float(other == profile))
		check_eq(generate(layout).get_stats()["profile"], profile)


func test_a_scene_gives_the_shape_that_its_text_would_wherever_it_is_painted():
	var expected = text_of(text_piece(ROOM))
	for is_3d in [false, true]:
		for offset in [Vector2i.ZERO, Vector2i(-9, 4)]:
			var root = PieceKit.paint(is_3d, ROOM, "", offset)
			root.call("rotate_y" if is_3d else "rotate", 0.3)
			check_eq(text_of(PieceKit.piece(root)), expected, str([is_3d, offset]))


func test_text_comes_before_the_2d_scene_and_that_before_the_3d_one():
	var small = "#+#\n+<+\n#+#"
	var piece = PieceKit.piece(PieceKit.paint(true, small))
	piece.scene_2d = Make.scene(PieceKit.paint(false))
	check_eq(text_of(piece), text_of(text_piece(ROOM)))
	piece.text = small
	check_eq(text_of(piece), text_of(text_piece(small)))


func test_walls_are_no_floor_in_the_only_layer_nor_on_top_of_floor():
	var expected = text_of(text_piece(ROOM))
	for is_3d in [false, true]:
		var single = PieceKit.holder(is_3d)
		var layer = PieceKit.add(single, PieceKit.layer(is_3d), "Anything")
		var double = PieceKit.paint(is_3d)
		var symbols = PieceKit.symbols(ROOM)
		for cell in symbols:
			PieceKit.put(layer, cell, symbols[cell] in "#+")
			PieceKit.put(double.get_node("Floor"), cell, false)
		PieceKit.mark(single)
		check_eq(text_of(PieceKit.piece(single)), expected)
		check_eq(text_of(PieceKit.piece(double)), expected)


func test_a_connector_may_stand_on_the_edge_of_the_floor():
	var root = PieceKit.paint(false)
	root.get_node("Door0").position.y += 16
	check_eq(text_of(PieceKit.piece(root)), text_of(text_piece(ROOM)))


func test_a_null_piece_is_skipped_and_keeps_its_index():
	var nameless = text_piece(ROOM, {id = &""})
	check_eq(generate(PieceKit.layout([null, nameless])).to_text(), text_of(text_piece(ROOM)))
	nameless.weight = -1
	refuses([null, nameless], ['piece "1": weight is -1'])


func test_a_bad_piece_is_named_with_its_cell_and_the_remedy():
	refuses([text_piece(" \n")], ['piece "room": it has no shape', "Give it a text"])
	refuses([text_piece(ROOM, {kind = 3})], ['piece "room": kind is 3'])
	refuses([text_piece(ROOM), text_piece(ROOM)], ['the id "room" twice'])
	refuses([text_piece("", {scene_2d = PackedScene.new()})], ["scene_2d is an empty or broken"])
	var swapped = text_piece("", {scene_2d = Make.scene(Node3D.new())})
	refuses([swapped], ["the root of scene_2d is a Node3D", "Change its type to Node2D"])
	var flaws = {
		"called Floor": func(root): root.get_node("Floor").name = "Ground",
		'marker "Start": kind is 13': func(root): root.get_node("Start").kind = 13,
		'marker "Door0": facing is 4': func(root): root.get_node("Door0").facing = 4,
		"cell (-7, 4) is not on its edge": func(root): root.get_node("Door0").facing = 1,
		"cell (-7, 4) is 99 cells wide": func(root): root.get_node("Door0").width = 99,
		"start spot": func(root): root.get_node("Start").free(),
	}
	for is_3d in [false, true]:
		for part in flaws:
			var root = PieceKit.paint(is_3d, ROOM, "", Vector2i(-9, 4))
			flaws[part].call(root)
			refuses([PieceKit.piece(root)], [part, '"room"'])


func test_a_marker_shows_nothing_in_a_game_and_keeps_both_children_until_it_is_placed():
	var marker = DungeonMarker3D.new()
	for child in ["Open", "Closed"]:
		PieceKit.add(marker, Node3D.new(), child)
	keep(marker).width = 2
	await frames(1)
	check_eq(marker.get_child_count(true), 2)
	check(not marker.is_open())
