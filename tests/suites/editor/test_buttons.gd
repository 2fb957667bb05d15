@tool
extends EditorTestCase
## New Seed, Bake and Clear, and what a game makes of a baked scene.

const Editing := preload("editing.gd")


func previewed(generator):
	generator = await open_with(generator)
	await until(Editing.is_current.bind(generator))
	return generator


func themed_pair(properties = {}):
	var pair = Editing.both(properties.merged({population = Editing.populated()}))
	return pair.map(func(it): return Make.with(it, {theme = Editing.theme_for(it)}))


## Everything that saving would keep of the edited scene. The file itself has ids that vary.
func contents():
	var root = EditorInterface.get_edited_scene_root()
	var found = []
	for node in root.find_children("*"):
		found.append([root.get_path_to(node), node.owner == root, node.get("transform")])
		found.append(node.get_meta_list())
		for property in [
			"seed", "tile_map_layer", "grid_map", "tile_set", "mesh_library", "_baked_map"
		]:
			found.append(node.get(property))
		if node is TileMapLayer or node is GridMap:
			found.append(Make.cells_of(node))
	return found


## Presses each button, then checks that each is one step that can be undone and redone.
func check_steps(generator, buttons):
	var states = [contents()]
	for text in buttons:
		await press(generator, text)
		check(contents() != states[-1], text + " changes the scene")
		states.append(contents())
	check_eq(history().get_history_count(), buttons.size())
	for index in range(buttons.size() - 1, -1, -1):
		undo()
		await frames()
		check(contents() == states[index], "undo of step %d" % index)
	await until(Editing.is_current.bind(generator), "the preview is back")
	for index in buttons.size():
		redo()
		await frames()
		check(contents() == states[index + 1], "redo of step %d" % index)


func test_new_seed_replaces_a_text_seed_in_one_step():
	var generator = await previewed(Editing.flat({seed_text = "moria"}))
	await press(generator, "New Seed")
	var picked = generator.seed
	check(picked != 0 and generator.seed_text == "")
	undo()
	check_eq([generator.seed, generator.seed_text], [0, "moria"])
	redo()
	check_eq([generator.seed, generator.seed_text], [picked, ""])


func test_bake_writes_what_the_preview_showed():
	for generator in themed_pair():
		generator = await previewed(generator)
		var cells = Make.cells_of(Editing.preview_of(generator))
		var map = generator.get_map()
		await press(generator, "Bake")
		await until(func(): return Editing.preview_of(generator) == null)
		await frames()
		check_eq(generator.get_target().owner, generator.owner)
		check(Make.cells_of(generator.get_target()) == cells)
		check_eq(generator.get_map().to_json(), map.to_json())
		check_eq(Editing.spawn_count(generator), map.get_spawns().size())
		var text = save()
		check_eq(text.count("instance=ExtResource"), 2, "each chest is an instance")
		check("A chest" not in text and "Timer" not in text, "that follows its own scene")

		check_eq(Editing.warnings_of(generator), "")
		generator.seed += 1
		await until(func(): return "since this level was baked" in Editing.warnings_of(generator))
		check(Make.cells_of(generator.get_target()) == cells)


func test_another_theme_on_a_baked_level_is_reported():
	for generator in Editing.both():
		generator = await previewed(generator)
		await press(generator, "Bake")
		var notes = (await inspect(generator)).find_children("*", "Label", true, false)
		check(notes.any(func(it): return it.visible and "is baked" in it.text))
		# Stone has the art that was baked and other cells. Moss has other art.
		for theme in ["Stone", "Moss"]:
			pick(button(await inspect(generator), "Themes").get_popup(), theme)
			await until(func(): return "was baked" in Editing.warnings_of(generator), theme)
			await press(generator, "Bake")
			await until(func(): return Editing.warnings_of(generator) == "", theme)


func test_baked_spawns_share_a_parent_that_keeps_the_users_nodes():
	for generator in themed_pair():
		generator = await previewed(generator)
		await press(generator, "Bake")
		var group = generator.get_node("Spawns")
		check_eq(group.get_child_count(), generator.get_map().get_spawns().size())
		check(not generator.get_children().any(func(it): return it.has_meta("dungeon_spawn")))
		var own = Node.new()
		group.add_child(own)
		await press(generator, "Bake")
		await press(generator, "Clear")
		check_eq(generator.get_node("Spawns").get_children(), [own])
		own.free()
		await press(generator, "Clear")
		check(not generator.has_node("Spawns"))


func test_baking_twice_and_clearing_are_steps_of_the_history():
	for generator in themed_pair():
		generator = await previewed(generator)
		await check_steps(generator, ["Bake", "New Seed", "Bake", "Clear", "Bake"])
		check_eq(Editing.spawn_count(generator), generator.get_map().get_spawns().size())


func test_undo_gives_the_users_layer_its_cells_and_art_back():
	var generators = themed_pair()
	for layer in Editing.painted_layers():
		var root = Node.new()
		root.add_child(layer)
		layer.add_child(generators.pop_front(), true)
		var generator = (await open(root)).get_child(0).get_child(0)
		await check_steps(generator, ["Bake", "Clear"])
		check_eq(generator.get_parent().get_used_cells(), [])
		await until(Editing.is_current.bind(generator))


func test_a_level_of_another_scene_is_neither_baked_nor_cleared():
	var inner = await previewed(Editing.flat())
	await press(inner, "Bake")
	save()
	var path = inner.owner.scene_file_path
	var root = await open(Node.new())
	var instance = load(path).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	root.add_child(instance)
	instance.owner = root
	expect_error("Nothing was baked. Ground belongs to another scene")
	expect_error("Nothing was cleared. Ground belongs to another scene")
	for text in ["Bake", "Clear"]:
		await press(instance.get_node("Generator"), text)
	check_eq(history().get_history_count(), 0)


func test_settings_that_fail_bake_nothing():
	var generator = await previewed(Editing.spatial())
	generator.layout.border = 900
	expect_error("Nothing was baked. DungeonBspLayout")
	await press(generator, "Bake")
	check_eq([history().get_history_count(), generator.get_children()], [0, []])


func test_a_game_keeps_a_baked_level_with_its_edits():
	var paths = []
	for generator in themed_pair({build_navigation = true, use_random_seed = true}):
		generator = await previewed(generator)
		await press(generator, "Bake")
		if generator is Node2D:
			generator.get_target().set_cell(Vector2i(-5, -5), 0, Vector2i.ZERO)
		else:
			generator.get_target().set_cell_item(Vector3i(-5, 0, -5), 0)
		generator.get_spawn_node(2).position.x = -123
		generator.get_spawn_node(3).free()
		var text = save()
		paths.append(generator.owner.scene_file_path)
		await reopen(paths[-1])
		await frames(5)
		check(save() == text, "a baked scene is saved as it was opened")

	check_eq(Editing.play(self, "play_baked.gd", paths).count("Played "), 2)
