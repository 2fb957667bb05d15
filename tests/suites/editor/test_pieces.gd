@tool
extends EditorTestCase
## Previewing and baking a kit of authored pieces.

const Editing := preload("editing.gd")
const TEMPLE := "res://addons/dungeon_generator/presets/connector_temple.tres"


## Every node below [param ground] that is part of a piece, with its place and its cells.
func pieces_on(ground):
	var found = {}
	for node in ground.find_children("*", "", true, false):
		var path = str(ground.get_path_to(node))
		if path.begins_with("Piece") and node.owner != null and node.owner != ground.owner:
			found[path] = [str(node.get("position")), node.get("visible")]
			if node is TileMapLayer or node is GridMap:
				found[path].append(Make.cells_of(node))
	return found


func test_a_kit_is_previewed_baked_and_played_with_each_piece_once():
	var paths = []
	var counts = []
	for generator in Editing.both({layout = load(TEMPLE)}):
		generator = await open_with(generator)
		await until(func(): return generator.get_map() != null)
		await frames(3)
		var previewed = pieces_on(Editing.preview_of(generator))
		check(previewed.size() > 0)
		check("Piece0" not in save())
		await press(generator, "Bake")
		await press(generator, "Bake")
		undo()
		undo()
		check_eq(generator.get_children(), [])
		redo()
		redo()
		save()
		paths.append(generator.owner.scene_file_path)
		await reopen(paths[-1])
		await frames(3)
		var ground = EditorInterface.get_edited_scene_root().get_node("Generator/Ground")
		check(pieces_on(ground) == previewed, "the saved pieces are the previewed ones")
		counts.append(ground.get_child_count())
	var output = Editing.play(self, "play_pieces.gd", paths)
	check_contains(output, "Played %d\nPlayed %d" % counts)


func test_the_scene_dock_warns_of_unused_spots_and_breached_walls():
	var vault = {id = &"vault", text = "#####\n#$$$#\n#...#\n##+##", min_count = 1, max_count = 1}
	var settings = {pieces = [Make.with(DungeonPiece.new(), vault)], procedural_share = 0.5}
	var layout = Make.with(DungeonConnectorLayout.new(), settings)
	var population = Make.population({treasure_count = 3})
	var generator = await open_with(Editing.flat({layout = layout, population = population}))
	await until(func(): return 'spot ($) of piece "vault"' in Editing.warnings_of(generator))
	edit(generator.layout, "prefer_marked_spots", true)
	await until(func(): return "stays empty" not in Editing.warnings_of(generator))
	edit(generator, "layout", Make.drawn("#######\n#<.#.>#\n#######"))
	await until(func(): return "walled all round" in Editing.warnings_of(generator))


func test_a_scene_that_is_edited_and_saved_shows_in_the_next_level():
	var path = (await open(PieceKit.paint(false))).scene_file_path
	var outer = Make.with(Node2D.new(), {name = "Outer"})
	PieceKit.add(outer, load(path).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE), "Inner")
	var generators = []
	for scene in [load(path), Make.scene(outer)]:
		var layout = PieceKit.layout([Make.with(DungeonPiece.new(), {scene_2d = scene})])
		generators.append(Editing.flat({layout = layout}))
	var floor_cells = func(generator):
		var map = Editing.expected_map(generator)
		return map.get_area_at(map.start).get_cells().size()
	var before = generators.map(floor_cells)
	PieceKit.put(EditorInterface.get_edited_scene_root().get_node("Walls"), Vector2i(4, 1), true)
	save()
	check_eq(generators.map(floor_cells), before.map(func(count): return count - 1))
	generators.map(func(generator): generator.free())
