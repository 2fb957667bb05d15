extends TestCase
## Layouts that a user writes.

const TEMPLATE = "res://addons/dungeon_generator/editor/layout_template.gd"


func generator_with(properties):
	return keep(Make.with(DungeonGenerator2D.new(), properties.merged({generate_on_ready = false})))


func two_rooms(draft):
	draft.add_room(Rect2i(2, 2, 6, 5))
	draft.add_room(Rect2i(draft.random_int(12, 20), 2, 6, 5))


func test_the_manual_shows_the_template():
	var shown = Manual.examples("layouts/script.md")[1]
	check_eq(shown, FileAccess.get_file_as_string(TEMPLATE))


func test_a_script_gets_doors_spawns_roles_modifiers_and_saves():
	for type in [DungeonGenerator2D, DungeonGenerator3D]:
		var settings = {layout = load(TEMPLATE).new(), generate_on_ready = false}
		settings.population = DungeonPopulation.new()
		settings.room_roles = [Make.role(&"boss", DungeonRole.LOCATION_BEFORE_EXIT)]
		settings.layout_modifiers = [DungeonRoomShapeModifier.new(), Make.lake(&"water")]
		var generator = keep(Make.with(type.new(), settings))
		var map = generator.generate()
		check(map.get_doors().size() > 0 and map.get_spawns().size() > 5)
		check_eq(map.get_rooms_of(&"boss").size(), 1)
		check(map.get_surface_cells(&"water").size() > 0)
		var cells = Make.cells_of(generator.get_target())
		generator.layout = null
		generator.clear()
		generator.apply(DungeonMap.from_json(map.to_json()))
		check_eq(Make.cells_of(generator.get_target()), cells, "a save needs no script")


func test_playback_shows_each_room_and_corridor():
	var carve = func(draft):
		two_rooms(draft)
		draft.carve_corridor(Vector2i(4, 4), Vector2i(14, 4))
	var generator = generator_with({layout = Make.carver(carve)})
	generator.generate()
	check_eq(Array(generator.get_steps()).slice(0, 4), ["Room", "Room", "Corridor", "Script"])


func test_a_script_runs_on_the_main_thread_in_the_background_and_in_seed_search():
	var threads = {}
	var carve = func(draft):
		threads[OS.get_thread_caller_id()] = true
		two_rooms(draft)
	var in_floor = Make.with(DungeonFloor.new(), {layout = Make.carver(carve)})
	for settings in [{layout = Make.carver(carve)}, {floors = [in_floor]}]:
		var generator = generator_with(settings)
		var map = await generator.generate_async()
		check_eq(map.get_rooms().size(), 2)
		check_eq(map.to_json(), generator.generate().to_json())
		check_eq(generator.find_seeds(DungeonQuery.new(), 64, 64).size(), 64)
	check_eq(threads.keys(), [OS.get_main_thread_id()])


func test_a_failing_script_fails_the_request_and_leaves_the_old_level():
	var waiting = "func _carve(_draft):\n\tawait Engine.get_main_loop().process_frame"
	var cases = {
		"DungeonScriptLayout: too deep": Make.carver(func(draft): draft.fail("too deep")),
		"left no space for a start and an exit": Make.carver(func(_draft): pass),
		"has no _carve()": DungeonScriptLayout.new(),
		"_carve() uses await": Manual.compile("extends DungeonScriptLayout\n" + waiting).new(),
	}
	var generator = generator_with({layout = Make.carver(two_rooms)})
	var old = generator.generate()
	for message in cases:
		generator.layout = cases[message]
		expect_error(message)
		check_eq(generator.generate(), null, message)
		check_eq(await generator.generate_async(), null, message)
		check_eq(generator.get_map(), old)
	await frames(2)


func test_a_script_may_change_its_layout_but_not_generate_again():
	var generator = generator_with({})
	var other = generator_with({})
	var carve = func(draft):
		generator.layout.size = Vector2i(30, 20)
		check_eq([generator.generate(), other.generate()], [null, null])
		two_rooms(draft)
	generator.layout = Make.carver(carve)
	other.layout = generator.layout
	expect_error("generate() was called from the _modify() or _carve()")
	expect_error("needs this layout again")
	check_eq(generator.generate().size, Vector2i(64, 40))


func test_the_presets_give_a_map_at_other_sizes():
	for preset in ["script_islands", "script_temple"]:
		var layout = load("res://addons/dungeon_generator/presets/%s.tres" % preset).duplicate()
		var generator = keep(Make.with(DungeonGenerator.new(), {layout = layout}))
		for size in [Vector2i(8, 8), Vector2i(16, 16), Vector2i(12, 90), Vector2i(130, 70)]:
			layout.size = size
			check_eq(generator.generate().size, size, preset)
