@tool
extends EditorTestCase
## The preview: it follows every edit, and leaves no trace in the scene.

const Editing := preload("editing.gd")


func test_a_new_node_has_a_layout_and_shows_a_dungeon():
	for generator in Editing.both():
		var root = await open(Node.new())
		root.add_child(generator)
		generator.owner = root
		check(generator.layout is DungeonBspLayout)
		await until(Editing.is_current.bind(generator))
		check_eq(generator.get_children(), [], "the scene dock shows nothing of it")


func test_it_follows_nested_resources_and_undo():
	for generator in Editing.both(
		{population = Editing.populated(), floors = [DungeonFloor.new()]}
	):
		generator = await open_with(generator)
		var caves = DungeonCaveLayout.new()
		var seen = []
		for change in [
			[generator, "seed_text", "moria"],
			[generator.layout, "size", Vector2i(40, 30)],
			[generator.population.entries[0], "kind", DungeonMap.SPAWN_HARD_ENEMY],
			[generator.population, "treasure_count", 4],
			[generator.floors[0], "layout", caves],
			[caves, "fill", 0.45],
		]:
			await until(Editing.is_current.bind(generator), change[1])
			check(generator.get_map().get_fingerprint() not in seen, change[1])
			seen.append(generator.get_map().get_fingerprint())
			edit.callv(change)
		await until(Editing.is_current.bind(generator))
		while seen:
			undo()
			var before = seen.pop_back()
			await until(func(): return generator.get_map().get_fingerprint() == before, "undone")
		await until(
			func(): return Editing.spawn_count(generator) == generator.get_map().get_spawns().size()
		)


func test_it_follows_edits_of_a_tile_set_and_a_mesh_library():
	var flat = Make.with(DungeonTheme2D.new(), {tile_set = Make.tile_set(2)})
	var generator = await open_with(Make.with(DungeonGenerator2D.new(), {theme = flat}))
	await until(Editing.is_current.bind(generator))
	var start = generator.get_map().start
	check_eq(Editing.preview_of(generator).get_cell_atlas_coords(start), Vector2i(0, 0))
	generator.theme.tile_set.get_source(0).remove_tile(Vector2i(0, 0))
	await until(func(): return Editing.preview_of(generator).get_cell_atlas_coords(start).x == 1)

	var kit = Make.with(DungeonTheme3D.new(), {mesh_library = Make.mesh_library(["floor", "rock"])})
	generator = await open_with(Make.with(DungeonGenerator3D.new(), {theme = kit}))
	await until(Editing.is_current.bind(generator))
	check_eq(Editing.preview_of(generator).get_used_cells_by_item(1), [])
	generator.theme.mesh_library.set_item_name(1, "wall")
	await until(func(): return Editing.preview_of(generator).get_used_cells_by_item(1).size() > 0)


func test_only_the_latest_request_counts():
	var generator = await open_with(Editing.flat())
	await until(Editing.is_current.bind(generator))
	generator.layout = Make.with(DungeonCaveLayout.new(), {size = Vector2i(4096, 4096)})
	await get_tree().create_timer(0.1).timeout
	check_eq(generator.get_map().size, DungeonBspLayout.new().size, "the editor goes on meanwhile")
	generator.layout.size = Vector2i(30, 20)
	await until(func(): return generator.get_map().size != DungeonBspLayout.new().size)
	check_eq(generator.get_map().size, Vector2i(30, 20))

	generator.layout.size = Vector2i(300, 300)
	await until(generator.is_generating, "a large map is painted over several frames")
	generator.layout.size = Vector2i(24, 24)
	await until(Editing.is_current.bind(generator), "none of its cells stay")


func test_the_users_layers_stay_as_they_are_and_lend_their_place_and_art():
	for layer in Editing.painted_layers():
		var cells = Make.cells_of(layer)
		var root = Node.new()
		root.add_child(layer)
		layer.add_child(Editing.spatial() if layer is GridMap else Editing.flat())
		layer.get_child(0).position.x = 7
		layer = (await open(root)).get_child(0)
		var generator = layer.get_child(0)
		await until(Editing.is_current.bind(generator))
		var preview = Editing.preview_of(generator)
		var library = "mesh_library" if layer is GridMap else "tile_set"
		check_eq(preview.get(library), layer.get(library))
		layer.position.y = 5
		await until(func(): return preview.global_transform.is_equal_approx(layer.global_transform))
		var own = layer.get(library)
		generator.theme = Editing.theme_for(generator)
		await until(func(): return preview.get(library) == generator.theme.get(library))
		check_eq(
			[Make.cells_of(layer), layer.get(library), layer.get_meta_list()], [cells, own, []]
		)


func test_opening_and_saving_leaves_the_file_as_it_was():
	var root = Node.new()
	var generators = Editing.both({population = Editing.populated(), overlays = 127})
	generators += Editing.both({layout = null, build_navigation = true})
	for node in generators + Editing.painted_layers() + [DungeonGenerator.new()]:
		root.add_child(node, true)
	generators[0].tile_map_layer = root.get_child(4)
	generators[1].grid_map = root.get_child(5)
	generators[1].theme = Editing.theme_for(generators[1])
	root = await open(root)
	# Only the editor's own save gives the file its ids.
	var text = save()
	await reopen(root.scene_file_path)
	await frames()
	root = EditorInterface.get_edited_scene_root()
	for generator in root.get_children().slice(0, 4):
		await until(Editing.is_current.bind(generator))
		generator.playback = 0.5
		await inspect(generator)
	check_eq(history().get_history_count(), 0)
	check_eq(save(), text)
	check_eq([text.count("[node "), text.count("\nlayout = ")], [8, 2])


func test_a_copy_and_a_scene_in_another_tab_keep_their_own_preview():
	var generator = await open_with(Editing.flat())
	await until(Editing.is_current.bind(generator))
	var copy = generator.duplicate()
	copy.seed = 9
	generator.add_sibling(copy)
	copy.owner = generator.owner
	await until(Editing.is_current.bind(copy))
	var path = generator.owner.scene_file_path
	await open(Node.new())
	generator.layout.size = Vector2i(30, 30)
	EditorInterface.open_scene_from_path(path)
	await until(Editing.is_current.bind(generator))
	check_eq(
		copy.find_children("*", "TileMapLayer", true, false).size(),
		generator.find_children("*", "TileMapLayer", true, false).size()
	)


func test_the_scene_dock_warns_of_what_generate_would_say():
	for generator in (
		Editing.both() + [Make.with(DungeonGenerator.new(), {layout = DungeonBspLayout.new()})]
	):
		generator = await open_with(generator)
		await until(func(): return generator.get_map() != null)
		var map = generator.get_map()
		edit(generator.layout, "min_room_size", Vector2i(200, 200))
		await until(func(): return "min_room_size (200, 200)" in Editing.warnings_of(generator))
		check_eq(generator.get_map(), map, "the last good preview stays")
		undo()
		await until(func(): return Editing.warnings_of(generator) == "")
		generator.population = Make.population({enemy_budget = 5000})
		await until(func(): return "enemy_budget" in Editing.warnings_of(generator))


func test_the_3d_view_turns_to_a_new_generator_that_it_would_not_see():
	var root = await open(Node3D.new())
	var generator = DungeonGenerator3D.new()
	root.add_child(generator)
	generator.owner = root
	EditorInterface.get_selection().add_node(generator)
	EditorInterface.set_main_screen_editor("3D")
	await until(Editing.is_current.bind(generator))
	var camera = EditorInterface.get_editor_viewport_3d().get_camera_3d()
	var corners = [Vector2i.ZERO, generator.get_map().size].map(generator.cell_to_global)
	await until(func(): return corners.all(camera.is_position_in_frustum))
	check_eq(EditorInterface.get_selection().get_selected_nodes(), [generator])
