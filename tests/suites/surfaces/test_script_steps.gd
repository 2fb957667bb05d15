extends TestCase
## Steps that a user writes, and the draft that they get.

const ROOM = """
	###########
	#<........#
	#.........#
	#........>#
	###########
"""


func generator_with(modify, properties = {}):
	properties.merge({layout_modifiers = [Make.step(modify)], generate_on_ready = false})
	return keep(Make.with(DungeonGenerator2D.new(), properties))


func step_from(source):
	return Manual.compile("extends DungeonScriptModifier\n" + source).new()


func moat(draft):
	for y in draft.size.y:
		draft.set_surface(Vector2i(draft.size.x / 2, y), &"lava")


func test_a_draft_reads_and_changes_the_map():
	var seen = []
	var modify = func(draft):
		seen.assign([draft.size, draft.depth, Array(draft.get_room_rects())])
		draft.set_cell(Vector2i(2, 2), DungeonMap.CELL_WALL)
		draft.fill_rect(Rect2i(3, 2, 2, 1), DungeonMap.CELL_SOLID)
		draft.stamp("~;", Vector2i(6, 2))
		draft.set_surface(Vector2i(4, 1), &"shallows")
		draft.mark(Vector2i(8, 1), DungeonMap.SPAWN_TREASURE)
		var cells = draft.get_cells()
		cells[2 * draft.size.x + 5] = DungeonMap.CELL_WALL
		draft.set_cells(cells)
		seen.append_array([draft.get_cell(Vector2i(5, 2)), draft.get_surface(Vector2i(6, 2))])
	var settings = {layout = Make.drawn(ROOM), population = Make.population({treasure_count = 1})}
	var map = generator_with(modify, settings.merged({depth = 3})).generate()
	check_eq(seen, [Vector2i(11, 5), 3, [Rect2i(1, 1, 9, 3)], DungeonMap.CELL_WALL, &"water"])
	check_eq(Array(map.to_text().split("\n")).slice(1, 3), ["#<..:...$.#", "#.####~;..#"])


func test_a_step_can_set_all_surfaces_at_once_and_warn():
	var modify = func(draft):
		draft.set_surface(Vector2i(3, 1), &"water")
		var letters = draft.get_surface_letters()
		letters[letters.find("~".unicode_at(0)) + 1] = ";".unicode_at(0)
		draft.set_surface_letters(letters)
		draft.warn("The garden is small.")
	var map = generator_with(modify, {layout = Make.drawn(ROOM)}).generate()
	check_eq(map.to_text().split("\n")[1], "#<.~;.....#")
	check_contains(map.get_warnings()[0], "The garden is small.")


func test_what_a_script_cuts_off_or_opens_is_mended():
	var scribble = func(draft):
		for index in 2000:
			var cell = Vector2i(draft.random_int(-5, 90), draft.random_int(-5, 60))
			if draft.random_float() < 0.5:
				draft.set_cell(cell, draft.random_int(0, 4))
			else:
				draft.set_surface(cell, &"pit")
		draft.add_room(Rect2i(-9, -9, 14, 14))
		draft.carve_corridor(Vector2i.MIN, Vector2i.MAX)
	var open_all = func(draft): draft.fill_rect(Rect2i(Vector2i.ZERO, draft.size), 2)
	for modify in [moat, scribble, open_all]:
		var generator = generator_with(modify)
		var map = generator.generate()
		check_eq(DungeonMap.get_json_error(map.to_json()), "", "loading checks every promise")
		check_eq(generator.generate().to_json(), map.to_json())


func test_a_failing_step_fails_the_request_and_leaves_the_old_level():
	var cases = {
		"no room for the altar": Make.step(func(draft): draft.fail("no room for the altar")),
		"set_cell(): kind is 9": Make.step(func(draft): draft.set_cell(Vector2i.ONE, 9)),
		"mark(): spawn_kind is -1": Make.step(func(draft): draft.mark(Vector2i.ONE, -1)),
		"set_cells() got 0": Make.step(func(draft): draft.set_cells(PackedByteArray())),
		'no surface "lave"': Make.step(func(draft): draft.set_surface(Vector2i.ONE, &"lave")),
		"has no _modify()": DungeonScriptModifier.new(),
		"uses await":
		step_from("func _modify(_draft):\n\tawait Engine.get_main_loop().process_frame"),
	}
	var generator = generator_with(moat)
	var old = generator.generate()
	var cells = Make.cells_of(generator.get_target())
	for message in cases:
		generator.layout_modifiers = [cases[message]]
		expect_error(message)
		check_eq(generator.generate(), null, message)
		check_eq(await generator.generate_async(), null, message)
		check_contains(generator.get_last_error(), message)
		check_eq([generator.get_map(), Make.cells_of(generator.get_target())], [old, cells])
	await frames(2)


## In a process of its own, because a script error fails any test.
func test_a_script_error_fails_the_request():
	var arguments = ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	var output = []
	OS.execute(
		OS.get_executable_path(),
		arguments + ["--script", "res://suites/surfaces/faulty.gd"],
		output
	)
	check_contains(output[0], "kept the old level: true")
	check_contains(output[0], "_modify() had an error: ")
	check_contains(output[0], "faulty.gd:")
	check_contains(output[0], "works again: true")


func test_a_step_runs_on_the_main_thread_in_the_background_and_in_seed_search():
	var threads = {}
	var modify = func(draft):
		threads[OS.get_thread_caller_id()] = true
		moat(draft)
	var in_role = Make.role(&"hall", DungeonRole.LOCATION_ANY, {modifiers = [Make.step(modify)]})
	var in_floor = Make.with(DungeonFloor.new(), {layout_modifiers = [Make.step(modify)]})
	for settings in [{}, {room_roles = [in_role]}, {floors = [in_floor]}]:
		if settings:
			settings.layout_modifiers = []
		var generator = generator_with(modify, settings)
		var map = await generator.generate_async()
		check(map.get_surface_cells(&"lava").size() > 0)
		check_eq(map.to_json(), generator.generate().to_json())
		check_eq(generator.find_seeds(DungeonQuery.new(), 8, 8).size(), 8)
	check_eq(threads.keys(), [OS.get_main_thread_id()])


func test_a_kept_draft_does_nothing():
	var kept = []
	var generator = generator_with(func(draft): kept.append(draft))
	var text = generator.generate().to_text()
	expect_warning("works only during the _modify() call")
	kept[0].fill_rect(Rect2i(0, 0, 99, 99), DungeonMap.CELL_ROOM)
	kept[0].fail("late")
	check_eq([kept[0].size, kept[0].get_cells().size()], [Vector2i.ZERO, 0])
	check_eq(generator.get_map().to_text(), text)
	generator.layout_modifiers = [Make.step(func(_draft): kept[0].fail("late"))]
	check_eq(generator.generate().to_text(), text)


func test_a_step_may_read_its_generator_but_not_replace_its_level():
	var generator = generator_with(moat)
	var call_back = func(draft):
		generator.seed = generator.seed
		generator.layout_modifiers[0].chance = 1.0
		generator.get_map()
		generator.get_steps()
		check_eq(generator.generate(), null)
		check_eq(generator.find_seeds(DungeonQuery.new(), 1, 1).size(), 0)
		generator.generate_async()
		generator.clear()
		moat(draft)
	generator.layout_modifiers = [Make.step(call_back)]
	for method in ["generate", "generate_async", "find_seeds", "clear"]:
		expect_error(method + "() was called from the _modify()")
	check_eq(generator.generate(), generator.get_map())
	check(generator.get_steps().size() > 0)
	check(await generator.generate_async() != null)
	generator.playback = 0.5
	await frames(2)
	check_eq(generator.find_seeds(DungeonQuery.new(), 1, 1).size(), 1)
	check(generator.get_map().get_surface_cells(&"bridge").size() > 0)


func test_a_step_may_cancel_its_request_or_free_its_generator():
	var generator = generator_with(moat)
	generator.layout_modifiers = [Make.step(func(_draft): generator.cancel())]
	check_eq(await generator.generate_async(), null)
	generator.layout_modifiers = [Make.step(func(_draft): generator.queue_free())]
	generator.generate_async()
	await frames(3)
	check(not is_instance_valid(generator))


func test_a_step_may_use_another_generator_but_not_itself_through_it():
	var other = keep(
		Make.with(DungeonGenerator.new(), {layout = Make.drawn("#####\n#.^.#\n#...#")})
	)
	other.generate_on_ready = false
	var stamp = func(draft):
		var inner = other.generate()
		draft.stamp(inner.to_text() if inner else "^", Vector2i(3, 3))
	var generator = generator_with(stamp)
	check_eq(generator.generate().get_surface_cells(&"lava").size(), 1)
	other.layout_modifiers = generator.layout_modifiers
	expect_error("needs this modifier again")
	check(generator.generate() != null)


func test_playback_of_a_step_that_has_changed_since_does_no_harm():
	var is_on = [true]
	var modify = func(draft):
		if is_on[0]:
			moat(draft)
	var generator = generator_with(modify)
	var map = generator.generate()
	is_on[0] = false
	for index in generator.get_steps().size():
		generator.show_step(index)
		await frames(1)
	check_eq(generator.get_map(), map)
