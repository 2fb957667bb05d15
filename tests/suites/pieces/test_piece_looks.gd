extends TestCase
## What a piece's scene shows once it is placed.

const ROOM = PieceKit.ROOM
const FLIP_H = TileSetAtlasSource.TRANSFORM_FLIP_H
const FLIP_V = TileSetAtlasSource.TRANSFORM_FLIP_V
const TRANSPOSE = TileSetAtlasSource.TRANSFORM_TRANSPOSE
const SEEDS = 8


func generator_of(root, properties = {}):
	var is_3d = root is Node3D
	var piece = PieceKit.piece(root, properties.merged({can_mirror = not is_3d}))
	return keep(PieceKit.generator(is_3d, [piece]))


## The roots of the pieces of a new level.
func place(generator, seed_value = 1):
	generator.seed = seed_value
	generator.generate()
	await frames(1)
	var roots = PieceKit.placed(generator.get_target())
	check_eq(roots.size(), 6)
	return roots


## Where a cell of a piece's drawing lies on the map.
func on_map(generator, root, cell):
	return generator.global_to_cell(root.to_global(PieceKit.middle(root, cell)))


## What the layers under `node` hold in each cell: its library, and its tile or item.
func contents(node, found = {}):
	if node is TileMapLayer or node is GridMap:
		var cells = Make.cells_of(node)
		for at in cells:
			var cell = Vector2i(at.x, at.z) if node is GridMap else at
			var library = node.mesh_library if node is GridMap else node.tile_set
			found.get_or_add(cell, []).append([library, cells[at][0 if node is GridMap else 1]])
	for child in node.get_children(true):
		contents(child, found)
	return found


func is_wall(content):
	return content[1] == PieceKit.WALL_ITEM if content[1] is int else content[1].y >= 4


func refuses(generator, parts):
	expect_error(parts[0])
	check_eq(generator.generate(), null, parts[0])
	for part in parts + ['piece "room"']:
		check_contains(generator.get_last_error(), part)


func test_nodes_turn_and_mirror_with_their_piece_wherever_they_hang():
	for is_3d in [false, true]:
		var offset = Vector2i(-9, 4)
		var root = PieceKit.paint(is_3d, ROOM, "", offset)
		var parents = [root, root.get_node("Walls"), PieceKit.add(root, Node.new(), "Group")]
		for parent in parents:
			var probe = PieceKit.add(parent, PieceKit.holder(is_3d), "Pillar")
			probe.position = PieceKit.middle(root, Vector2i(3, 3) + offset)
		var generator = generator_of(root)
		generator.position += Vector3(7, 1, 3) if is_3d else Vector2(70, 30)
		generator.call("rotate_y" if is_3d else "rotate", 0.5)
		var poses = {}
		for seed_value in SEEDS:
			for placed in await place(generator, seed_value):
				var map = generator.get_map()
				var symbols = PieceKit.symbols(ROOM)
				for cell in PieceKit.cells_with(ROOM, ".<#"):
					var at = on_map(generator, placed, cell + offset)
					check_eq(map.is_walkable(at), symbols[cell] != "#", str(at))
				var model = placed.get_node("Pillar").global_transform
				for path in ["Walls/Pillar", "Group/Pillar"]:
					check(placed.get_node(path).global_transform.is_equal_approx(model), path)
				poses[str(placed.basis) if is_3d else str([placed.transform.x, placed.transform.y])] = 1
		check_eq(poses.size(), 4 if is_3d else 8, str(poses))


func test_a_scene_may_be_one_layer_with_markers_below_it():
	for is_3d in [false, true]:
		var root = PieceKit.layer(is_3d, "_moss")
		for cell in PieceKit.cells_with(ROOM, ".<"):
			PieceKit.put(root, cell, false)
		PieceKit.mark(root)
		var generator = generator_of(root)
		var starts = []
		for placed in await place(generator):
			starts.append(generator.global_to_cell(placed.get_node("Start").global_position))
			check(starts[-1] in contents(placed))
		check(generator.get_map().start in starts)


func test_tiles_get_the_flags_that_turn_them_like_the_piece():
	var root = PieceKit.paint(false)
	var layer = PieceKit.add(root, PieceKit.layer(false), "Rugs")
	var flags = {Vector2i(2, 1): 0, Vector2i(3, 1): FLIP_H, Vector2i(4, 1): TRANSPOSE | FLIP_V}
	for cell in flags:
		layer.set_cell(cell, 0, Vector2i(1, 3), flags[cell])
	var generator = generator_of(root)
	for seed_value in SEEDS:
		for placed in await place(generator, seed_value):
			var rugs = placed.get_node("Rugs")
			check(rugs.global_transform.is_equal_approx(Transform2D.IDENTITY))
			for cell in flags:
				var shown = drawn_as(
					rugs.get_cell_alternative_tile(on_map(generator, placed, cell))
				)
				check_eq(shown, placed.transform.basis_xform(drawn_as(flags[cell])))


## Where the engine draws the point (1, 2) of a tile with those flags.
func drawn_as(flags):
	var point = Vector2(2, 1) if flags & TRANSPOSE else Vector2(1, 2)
	return point * Vector2(-1 if flags & FLIP_H else 1, -1 if flags & FLIP_V else 1)


func test_meshes_keep_each_of_the_24_orientations_at_any_level():
	var root = PieceKit.paint(true)
	var props = PieceKit.add(root, PieceKit.layer(true), "Props")
	for orientation in 24:
		props.set_cell_item(Vector3i(2, orientation - 2, 1), 7, orientation)
	PieceKit.add(root, PieceKit.layer(true), "Decoration").set_cell_item(Vector3i(4, 1, 2), 5, 16)
	var generator = generator_of(root)
	for seed_value in SEEDS:
		for placed in await place(generator, seed_value):
			var shared = generator.get_target().get_node("DungeonDecoration")
			var cases = range(24).map(func(o): return [placed.get_node("Props"), 2, o - 2, 1, o])
			for case in cases + [[shared, 4, 1, 2, 16]]:
				var at = on_map(generator, placed, Vector2i(case[1], case[3]))
				var shown = case[0].get_cell_item_basis(Vector3i(at.x, case[2], at.y))
				var wanted = placed.basis * shared.get_basis_with_orthogonal_index(case[4])
				check((case[0].global_basis * shown).is_equal_approx(wanted), str(case))


func test_every_cell_is_painted_once_and_walls_fit_as_the_themes_do():
	for is_3d in [false, true]:
		var plain = Make.with(DungeonPiece.new(), {text = ROOM, can_mirror = not is_3d})
		var themed = keep(PieceKit.generator(is_3d, [plain]))
		for art in ["", "_moss"]:
			var generator = generator_of(PieceKit.paint(is_3d, ROOM, art))
			for seed_value in SEEDS:
				await place(generator, seed_value)
				Make.with(themed, {seed = seed_value}).generate()
				var expected = contents(themed.get_target())
				var found = contents(generator.get_target())
				check_eq(found.size(), expected.size())
				for cell in expected:
					var where = str([is_3d, art, seed_value, cell])
					check_eq(found[cell].size(), 1, where)
					check_eq(is_wall(found[cell][0]), is_wall(expected[cell][0]), where)
					if is_wall(expected[cell][0]):
						check_eq(found[cell][0][1], expected[cell][0][1], where)


func test_a_piece_keeps_its_art_and_the_target_takes_it_if_it_can():
	for is_3d in [false, true]:
		for art in ["", "_moss"]:
			var root = PieceKit.paint(is_3d, ROOM, art)
			var own = contents(root.get_node("Floor"))[Vector2i(1, 1)]
			var generator = generator_of(root)
			for placed in await place(generator):
				var cell = on_map(generator, placed, Vector2i(1, 1))
				check_eq(contents(generator.get_target())[cell], own)
				check_eq(cell in contents(placed), art != "")


func test_a_gap_left_for_a_connector_is_walled_up_with_the_pieces_own_terrain():
	var root = PieceKit.paint(false, ROOM, "_moss")
	var tile_set = root.get_node("Walls").tile_set
	for cell in PieceKit.cells_with(ROOM, "+"):
		root.get_node("Walls").erase_cell(cell)
	var generator = generator_of(root)
	var closed = 0
	for placed in await place(generator):
		for cell in PieceKit.cells_with(ROOM, "+"):
			var at = on_map(generator, placed, cell)
			var content = contents(generator.get_target())[at][0]
			check_eq(is_wall(content), not generator.get_map().is_walkable(at))
			check_eq(content[0] == tile_set, is_wall(content))
			closed += int(is_wall(content))
	check(closed > 0)


func test_the_themes_ceiling_and_higher_walls_close_a_lower_piece():
	var generator = generator_of(PieceKit.paint(true))
	generator.theme = Make.with(
		DungeonTheme3D.new(), {wall_height = 2, ceiling_brush = Make.item_brush(4)}
	)
	var placed = (await place(generator))[0]
	var cells = contents(generator.get_target())
	var items = func(cell):
		return cells[on_map(generator, placed, cell)].map(func(own): return own[1])
	check_eq(items.call(Vector2i(0, 0)), [3, 3])
	check_eq(items.call(Vector2i(1, 1)), [4, 1])


func test_open_and_closed_children_match_the_map():
	for is_3d in [false, true]:
		var root = PieceKit.paint(is_3d)
		for door in root.find_children("Door?"):
			for child in ["Open", "Closed", "Frame"]:
				PieceKit.add(door, PieceKit.holder(is_3d), child)
		var generator = generator_of(root)
		var seen = {}
		for placed in await place(generator):
			for door in placed.find_children("Door?"):
				var is_open = generator.get_map().is_walkable(
					generator.global_to_cell(door.global_position)
				)
				var names = door.get_children().map(func(child): return str(child.name))
				check_eq(names, ["Open" if is_open else "Closed", "Frame"])
				check_eq(door.is_open(), is_open)
				seen[is_open] = true
		check_eq(seen.size(), 2)


func test_a_prefab_stands_for_its_drawing_but_for_connectors_that_it_cannot_close():
	for is_3d in [false, true]:
		var root = PieceKit.holder(is_3d)
		PieceKit.mark(root)
		PieceKit.add(root.get_node("Door0"), PieceKit.holder(is_3d), "Closed")
		var generator = generator_of(root, {text = ROOM})
		for seed_value in SEEDS:
			for placed in await place(generator, seed_value):
				var cells = contents(generator.get_target())
				var symbols = PieceKit.symbols(ROOM)
				for cell in symbols:
					var at = on_map(generator, placed, cell)
					var is_plugged = (
						cell == Vector2i(2, 0) and not generator.get_map().is_walkable(at)
					)
					check_eq(at in cells, symbols[cell] == "+" and not is_plugged, str(cell))


func test_paint_with_theme_leaves_floor_and_walls_to_the_theme():
	for is_3d in [false, true]:
		var generator = generator_of(
			PieceKit.paint(is_3d, ROOM, "_moss"), {paint_with_theme = true}
		)
		await place(generator)
		var plain = Make.with(DungeonPiece.new(), {text = ROOM, can_mirror = not is_3d})
		var themed = keep(PieceKit.generator(is_3d, [plain], {seed = 1}))
		themed.generate()
		check_eq(contents(generator.get_target()), contents(themed.get_target()))


func test_a_scene_that_cannot_be_shown_says_why():
	refuses(
		generator_of(PieceKit.paint(true), {can_mirror = true}), ["cannot mirror", "can_mirror"]
	)
	var generator = generator_of(PieceKit.paint(true))
	generator.grid_map = keep(Make.with(GridMap.new(), {cell_size = Vector3.ONE}))
	refuses(generator, ["Floor has cell_size (2.0, 2.0, 2.0)", "target has (1.0, 1.0, 1.0)"])
	generator = generator_of(PieceKit.paint(false))
	var large = Make.with(Make.tile_set(1), {tile_size = Vector2i(32, 32)})
	generator.tile_map_layer = keep(Make.with(TileMapLayer.new(), {tile_set = large}))
	refuses(generator, ["Floor has tile_size (16, 16)", "the piece's TileSet"])
	large.tile_size.y = 16
	generator.layout.pieces = [PieceKit.piece(Node2D.new(), {text = ROOM})]
	refuses(generator, ["cannot turn", "can_rotate"])

	var root = PieceKit.paint(false)
	root.get_node("Floor").set_cell(Vector2i(1, 1), 9, Vector2i.ZERO)
	refuses(generator_of(root), ["Floor at cell (1, 1): its tile is not in the TileSet"])
	root = PieceKit.paint(false)
	root.get_node("Door0").position.x += 32
	refuses(generator_of(root, {text = ROOM}), ["marker at cell (4, 0) is on none"])
	root = PieceKit.paint(false)
	PieceKit.put(root.get_node("Floor"), Vector2i(9, 2), false)
	refuses(generator_of(root, {text = ROOM}), ["floor at cell (9, 2) lies outside"])
