extends TestCase
## Calls that arrive while a generator is between two states.

const KINDS = ["DungeonGenerator2D", "DungeonGenerator3D"]


## Runs [member hook] once, from the `_init` of the next instance.
class Hooked2D:
	extends Node2D
	static var hook = Callable()

	func _init():
		var once = hook
		hook = Callable()
		if once.is_valid():
			once.call()


func populated(kind, properties = {}):
	var settings = {
		layout = Make.with(DungeonCaveLayout.new(), {size = Vector2i(96, 64)}),
		population = DungeonPopulation.new(),
		frame_budget_ms = 0.0,
		generate_on_ready = false,
	}
	return keep(Make.with(ClassDB.instantiate(kind), properties.merged(settings)))


func start(generator):
	var results = []
	generator.generate_async().connect(results.append)
	return results


func test_the_map_and_the_gone_spawns_describe_one_level_in_every_frame():
	for kind in KINDS:
		var generator = populated(kind)
		var old = generator.generate()
		await generator.level_ready
		generator.get_spawn_node(2).free()
		generator.get_spawn_node(4).queue_free()
		generator.depth += 1
		generator.generate_async()
		var saves = {}
		while generator.is_generating():
			saves[[generator.get_map(), Array(generator.get_gone_spawns())]] = true
			await frames(1)
		check_eq(saves.keys(), [[old, [2, 4]]])
		check(generator.get_map() != old and generator.get_gone_spawns().is_empty())


func test_a_spawn_whose_init_generates_leaks_no_node():
	var start_entry = Make.entry(DungeonMap.SPAWN_START, {scene_2d = Make.scene(Hooked2D.new())})
	var generator = populated(KINDS[0], {population = Make.population({entries = [start_entry]})})
	var orphans = Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT)
	var first = generator.generate()
	Hooked2D.hook = generator.generate
	var map = await generator.level_ready
	check(map != first and map == generator.get_map())
	check_eq(generator.get_child_count(), map.get_spawns().size())
	check_eq(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT), orphans)


func test_the_level_gets_ready_with_a_spawn_parent_outside_the_tree():
	for kind in KINDS:
		for method in ["generate", "generate_async"]:
			var generator = populated(kind, {spawn_parent = Node.new(), frame_budget_ms = 20.0})
			var ready_maps = []
			generator.level_ready.connect(ready_maps.append)
			generator.call(method)
			while generator.is_generating():
				await frames(1)
			await physics_frames(20)
			check_eq(ready_maps, [generator.get_map()], method)
			var spawn_count = generator.get_map().get_spawns().size()
			check_eq(generator.spawn_parent.get_child_count(), spawn_count)
			generator.spawn_parent.free()


func test_a_painting_that_is_replaced_from_inside_one_of_its_steps_does_not_go_on():
	for method in ["generate", "clear"]:
		var generator = populated(KINDS[0], {tile_map_layer = keep(TileMapLayer.new())})
		var expected = populated(KINDS[0], {seed = 9})
		expected.call(method)
		var interrupt = func():
			generator.seed = 9
			generator.call(method)
		# The first step that gives the layer its TileSet emits this signal.
		generator.tile_map_layer.changed.connect(interrupt, CONNECT_ONE_SHOT)
		var results = start(generator)
		while results.is_empty():
			await frames(1)
		await frames(60)
		check_eq(results, [null], method)
		check(Make.cells_of(generator.get_target()) == Make.cells_of(expected.get_target()), method)
		check_eq(generator.get_map() == null, method == "clear")


func test_a_target_freed_before_painting_fails_with_the_old_level_whole():
	var generator = populated(KINDS[0])
	var old = generator.generate()
	await generator.level_ready
	var cells = Make.cells_of(generator.get_target())
	var ground = generator.get_target()
	generator.decoration_layer = TileMapLayer.new()
	generator.depth += 1
	generator.generate_async()
	generator.decoration_layer.free()
	expect_error("A target was freed")
	await generator.generation_failed
	await frames(2)
	check_eq([generator.get_map(), generator.get_child_count()], [old, old.get_spawns().size()])
	check(Make.cells_of(ground) == cells)


func test_a_target_freed_after_the_old_level_is_gone_is_no_generation_failed():
	var generator = populated(KINDS[0], {wall_layer = TileMapLayer.new()})
	generator.generate()
	await generator.level_ready
	var failures = []
	generator.generation_failed.connect(failures.append)
	var results = start(generator)
	while await generator.progress_changed <= 0.3:
		pass
	generator.wall_layer.free()
	expect_error("A target was freed")
	await frames(3)
	check_eq([failures, results, generator.get_map()], [[], [null], null])
	check_contains(generator.get_last_error(), "A target was freed")


func test_the_init_of_a_piece_scene_may_set_properties_of_any_resource():
	var root = PieceKit.paint(false)
	root.set_script(Hooked2D)
	var piece = PieceKit.piece(root)
	var layout = PieceKit.layout([piece])
	var floor_settings = Make.with(DungeonFloor.new(), {layout = layout})
	var generator = populated(KINDS[0], {floors = [floor_settings]})
	var touch = func():
		piece.weight += 1.0
		layout.loop_chance = 0.5
		floor_settings.weight = 2.0
		generator.frame_budget_ms = 1.0
	var layer = keep(TileMapLayer.new())
	var calls = [
		generator.generate,
		func(): return generator.apply(generator.get_map()),
		generator.fill_tile_map_layer.bind(layer, null),
		generator.find_seeds.bind(DungeonQuery.new(), 1, 1),
		generator._start_gallery.bind(0, 1, 1, null),
	]
	for call in calls:
		Hooked2D.hook = touch
		call.call()
		check_eq(generator.get_last_error(), "")
	check_eq(piece.weight, 1.0 + calls.size())


func test_a_baked_level_is_not_painted_again():
	var kit = TerrainKit.new(TileSet.TERRAIN_MODE_MATCH_SIDES)
	kit.add_terrain("Floor", [0b10001, TerrainKit.SIDES])
	var settings = {
		layout = Make.drawn("<...>"),
		theme = Make.with(DungeonTheme2D.new(), {tile_set = kit.tile_set}),
	}
	var source = keep(Make.with(DungeonGenerator.new(), {layout = settings.layout}))
	var baked = keep(Make.with(DungeonGenerator2D.new(), settings))
	baked._baked_map = source.generate()
	# Painting with this TileSet would log a warning about its missing tiles, and fail the test.
	check_eq(await baked.level_ready, baked.get_map())
	check_eq(baked.get_target().get_used_cells(), [])
