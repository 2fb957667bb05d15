extends TestCase
## The built-in modifiers, alone and together with the generator's other features.

const FLOORS = "res://addons/dungeon_generator/floors/"
const CHAMBER = "#######\n#~~~~~#\n#~.$.~#\n#~~=~~#\n###+###"
const CHAPEL = "res://addons/dungeon_generator/kits/temple/chapel.tres"


func generator_with(properties, type = "DungeonGenerator"):
	properties.generate_on_ready = false
	return keep(Make.with(ClassDB.instantiate(type), properties))


func built_in():
	return [
		DungeonRoomShapeModifier.new(),
		DungeonBlendModifier.new(),
		DungeonErosionModifier.new(),
		Make.lake(&"water", {shore_surface = &"shallows"}),
		Make.vault({text = CHAMBER}),
	]


func test_each_modifier_changes_the_map_unless_it_is_off():
	var plain = generator_with({}).generate().get_fingerprint()
	for modifier in built_in():
		var generator = generator_with({layout_modifiers = [modifier]})
		check_ne(generator.generate().get_fingerprint(), plain, modifier.get_class())
		modifier.chance = 0.0
		check_eq(generator.generate().get_fingerprint(), plain, modifier.get_class())
		Make.with(modifier, {chance = 1.0, enabled = false})
		check_eq(generator.generate().get_fingerprint(), plain, modifier.get_class())


func test_an_empty_slot_counts_as_a_modifier_that_is_off():
	var off = Make.with(DungeonErosionModifier.new(), {enabled = false})
	var maps = [null, off].map(
		func(first):
			return generator_with({layout_modifiers = [first, Make.lake(&"pit")]}).generate()
	)
	check_eq(maps[0].to_json(), maps[1].to_json())


func test_a_fault_names_the_modifier_and_its_setting():
	var cases = {
		"layout_modifiers[1] is a DungeonCaveLayout": DungeonCaveLayout.new(),
		'no surface "watr"': Make.lake(&"watr"),
		"shape is 7": Make.lake(&"water", {shape = 7}),
		"strength": Make.with(DungeonErosionModifier.new(), {strength = 2.0}),
		"DungeonBspLayout":
		Make.with(DungeonBlendModifier.new(), {layout = DungeonBspLayout.new()}),
		"it has no shape": Make.vault({}),
	}
	for message in cases:
		var generator = generator_with({layout_modifiers = [null, cases[message]]})
		expect_error(message)
		check_eq(generator.generate(), null)
		check_contains(generator.get_last_error(), "layout_modifiers[1]")


func test_all_modifiers_work_on_every_layout_with_roles_saves_and_playback():
	var layouts = [DungeonBspLayout, DungeonCaveLayout, DungeonMazeLayout, DungeonRoomGridLayout]
	for type in layouts + [DungeonConnectorLayout]:
		var settings = {layout = type.new(), layout_modifiers = built_in(), overlays = 511}
		if type == DungeonCaveLayout:
			settings.layout_modifiers.pop_front()
		settings.merge({room_roles = Make.ready_made_roles(), population = DungeonPopulation.new()})
		var generator = generator_with(settings, "DungeonGenerator2D")
		var map = await generator.generate_async()
		check(map.get_surface_cells(&"water").size() >= 11, generator.layout.get_class())
		check_eq(map.get_rooms_of(&"boss").size(), 1)
		check(map.get_spawns().all(func(spawn): return map.is_walkable(spawn.cell)))
		var steps = generator.get_steps()
		for index in steps.size():
			generator.show_step(index)
			check_eq(generator.get_current_step(), index)
		await frames(1)
		check(generator.apply(DungeonMap.from_json(map.to_json())))
		check_eq(generator.get_map().get_fingerprint(), map.get_fingerprint())


func test_playback_has_a_step_for_each_modifier():
	for modifier in built_in() + [Make.step(func(draft): draft.add_room(Rect2i(2, 2, 4, 4)))]:
		var generator = generator_with({}, "DungeonGenerator3D")
		generator.generate()
		var plain = generator.get_steps()
		generator.layout_modifiers = [modifier]
		generator.generate()
		var added = Array(generator.get_steps()).filter(func(step): return step not in plain)
		check(added.size() > 0, modifier.get_class())


func test_a_graph_keeps_its_rooms_and_links():
	var layout = Make.graph("start - hall = vault\nhall - exit")
	var modifiers = [DungeonErosionModifier.new(), Make.lake(&"lava")]
	for seed_value in 10:
		var settings = {layout = layout, layout_modifiers = modifiers, seed = seed_value}
		var map = generator_with(settings).generate()
		check_eq(map.get_rooms().size(), 4)
		check_eq(map.get_room_named(&"hall").room_neighbors.size(), 3)


func test_a_floor_replaces_the_generators_modifiers_in_seed_search_too():
	var deep = Make.with(
		DungeonFloor.new(), {min_depth = 2, layout_modifiers = [Make.lake(&"lava")]}
	)
	var generator = generator_with({layout_modifiers = [Make.lake(&"water")], floors = [deep]})
	for depth in [1, 2]:
		var map = Make.with(generator, {depth = depth, seed = 0}).generate()
		check_eq(map.get_surface_cells(&"water").is_empty(), depth == 2)
		check_eq(map.get_surface_cells(&"lava").is_empty(), depth == 1)
		var steps = map.get_distance(map.exit)
		var query = Make.with(DungeonQuery.new(), {main_path_length = Vector2i(steps, steps)})
		check_eq(generator.find_seeds(query, 1, 4), PackedInt64Array([0]))


func test_a_roles_modifiers_stay_in_its_room():
	var lava = Make.lake(&"lava", {diameter = Vector2i(3, 3)})
	var settings = {min_size = Vector2i(7, 7), modifiers = [lava]}
	var role = Make.role(&"forge", DungeonRole.LOCATION_ANY, settings)
	var map = generator_with({room_roles = [role]}).generate()
	var room = map.get_rooms_of(&"forge")[0].rect.grow(3)
	check(map.get_surface_cells(&"lava").size() > 0)
	check(map.get_surface_cells(&"lava").all(room.has_point))
	lava.surface = &"lave"
	expect_error('DungeonRole "forge": modifiers[0]')
	check_eq(generator_with({room_roles = [role]}).generate(), null)


func test_a_vault_shows_its_scene_also_when_it_is_applied():
	var chapel = load(CHAPEL)
	var vault = Make.vault({scene_2d = chapel.scene_2d, scene_3d = chapel.scene_3d})
	for type in ["DungeonGenerator2D", "DungeonGenerator3D"]:
		var generator = generator_with({layout_modifiers = [null, vault]}, type)
		var map = generator.generate()
		check_eq(map.get_pieces().map(func(piece): return piece.id), [&"vault1/0"])
		var cells = Make.cells_of(generator.get_target())
		check(generator.apply(DungeonMap.from_json(map.to_json())))
		await generator.level_ready
		check_eq(Make.cells_of(generator.get_target()), cells)
		var is_chapel = func(node): return "chapel" in node.scene_file_path
		check_eq(generator.find_children("*", "", true, false).filter(is_chapel).size(), 1)


func test_a_vault_without_connectors_stands_in_a_room_with_its_scene():
	var scenes = {scene_2d = Make.scene(Node2D.new()), scene_3d = Make.scene(Node3D.new())}
	var vault = Make.vault(scenes.merged({text = "...\n.^.\n...", paint_with_theme = true}))
	for type in ["DungeonGenerator2D", "DungeonGenerator3D"]:
		var generator = generator_with({layout_modifiers = [vault]}, type)
		var map = generator.generate()
		check_eq(map.get_surface_cells(&"lava").size(), 1)
		check(generator.apply(map))


func test_substitutions_vary_a_piece_from_seed_to_seed():
	var settings = {text = "#####\n#?.?#\n#...#\n##+##", substitutions = {"?": ".#~"}}
	settings.merge({scene_2d = Make.scene(Node2D.new()), paint_with_theme = true})
	var vault = Make.vault(settings.merged({can_rotate = false}))
	var generator = generator_with({layout_modifiers = [vault]}, "DungeonGenerator2D")
	var seen = {}
	for seed_value in 20:
		var map = Make.with(generator, {seed = seed_value}).generate()
		var cell = map.get_pieces()[0].cell + Vector2i.ONE
		seen[[map.is_rock(cell), map.get_surface(cell)]] = true
		check(generator.apply(map))
	check_eq(seen.size(), 3)


func test_each_ready_made_floor_meets_its_settings_on_many_seeds():
	var files = DirAccess.get_files_at(FLOORS)
	check_eq(files.size(), 4)
	for file in files:
		var floors = [load(FLOORS + file)]
		var generator = generator_with({floors = floors, population = DungeonPopulation.new()})
		for seed_value in 50:
			var map = Make.with(generator, {seed = seed_value}).generate()
			check_eq(map.get_warnings(), PackedStringArray(), "%s, seed %d" % [file, seed_value])
		for type in ["DungeonGenerator2D", "DungeonGenerator3D"]:
			var shown = generator_with({floors = floors}, type)
			check_eq(shown.generate().get_warnings(), PackedStringArray(), file)
			check(shown.get_target().has_node("DungeonSurfaceArt"), file)
