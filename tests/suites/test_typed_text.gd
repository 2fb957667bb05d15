extends TestCase
## Each text that users type or save gives the same result however an editor has saved it.

const Features := preload("pairs/features.gd")
const SAVES = "res://fixtures/saves/%s.json"
const VAULT = "#########\n#~?~~~?~#\n#~.....~#\n#~~~=~~~#\n####+####"
const STAMP = " ~~~\n~~.~~\n~.$.~\n~~.~~\n ~~~"


func forms_of(text):
	var mark = char(0xFEFF)
	return {
		"Windows line endings": text.replace("\n", "\r\n") + "\r\n",
		"old Mac line endings": text.replace("\n", "\r") + "\r",
		"mixed line endings": "\r\n".join(text.split("\n", true, 1)) + "\n",
		"a byte-order mark": mark + text,
		"tabs before each line": text.indent("\t\t"),
		"spaces before each line": text.indent("    "),
		"spaces after each line": text.replace("\n", " \t\n") + "  ",
		"blank lines around it": "\n \n" + text + "\n\t\n\n",
		"all at once": mark + ("\n" + text.indent("\t") + "\n\n").replace("\n", " \r\n"),
	}


## [param read] gives null for a text that it refuses.
func check_forms(text, read):
	var clean = read.call(text)
	check(clean != null, "the clean text is read")
	var forms = forms_of(text)
	for form in forms:
		check_eq(read.call(forms[form]), clean, form)


func json_of(map):
	return map.to_json() if map else null


func generated(properties):
	var generator = Make.with(DungeonGenerator.new(), properties)
	var map = generator.generate()
	generator.free()
	return json_of(map)


func test_a_drawing_with_and_without_sections():
	var features = ["graph", "roles", "secret_doors", "locks"]
	var roles = Features.settings_of(features).room_roles
	check_forms(Features.DRAWING, func(text): return generated({layout = Make.drawn(text)}))
	check_forms(
		Features.plain_map(features, 1).to_drawing(),
		func(text): return generated({layout = Make.drawn(text), room_roles = roles})
	)


func test_a_piece_and_a_stamp():
	var vault = func(text): return Make.vault({text = text, substitutions = {"?": "~#$"}})
	check_forms(VAULT, func(text): return generated({layout_modifiers = [vault.call(text)]}))
	var step = func(text): return Make.step(func(draft): draft.stamp(text, Vector2i(5, 5)))
	check_forms(STAMP, func(text): return generated({layout_modifiers = [step.call(text)]}))


func test_a_blank_text_leaves_the_shape_of_a_piece_to_its_scene():
	var piece = PieceKit.piece(PieceKit.paint(false))
	check_forms(
		"",
		func(text): return generated({layout = PieceKit.layout([Make.with(piece, {text = text})])})
	)


func test_an_example_and_a_graph():
	var example = Make.with(DungeonExampleLayout.new(), {size = Vector2i(30, 24)})
	check_forms(
		example.text, func(text): return generated({layout = Make.with(example, {text = text})})
	)
	var graph = "# A keep\nstart - café - hub =red= boss - exit\nhub ~ stash\ncafé +red"
	check_forms(graph, func(text): return generated({layout = Make.graph(text)}))


func test_a_seed():
	for seed in ["black granite", "-12345", ""]:
		check_forms(seed, func(text): return generated({seed_text = text, seed = 7}))


func test_the_json_of_a_map_in_both_formats():
	for file in ["every_field_v1", "roles_v2", "surfaces_v2", "storeys_v2"]:
		var json = FileAccess.get_file_as_string(SAVES % file)
		check_forms(json, func(text): return json_of(DungeonMap.from_json(text)))


func test_the_changes_of_a_world():
	var world = Worlds.make(self, false)
	world.generate()
	await Worlds.visit(world, Vector2i.ZERO)
	check(world.set_map_surface([Vector2i(-1, 0), Vector2i.ZERO], &"water"))
	var read = func(text): return world.save_changes() if world.load_changes(text) else null
	check_forms(world.save_changes(), read)


func test_the_revealed_cells_of_a_level_and_of_a_world():
	var world = Worlds.make(self, false)
	world.generate()
	await Worlds.visit(world, Vector2i.ZERO)
	var generator = keep(DungeonGenerator2D.new())
	for row in [[generator, generator.generate().start], [world, world.start]]:
		for type in [DungeonFog2D, DungeonMinimap]:
			var memory = keep(Make.with(type.new(), {generator = row[0]}))
			memory.reveal(row[1])
			check(memory.is_revealed(row[1]))
			var read = func(text):
				memory.hide_all()
				return memory.get_revealed_cells() if memory.restore_revealed(text) else null
			check_forms(memory.save_revealed(), read)
