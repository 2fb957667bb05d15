extends TestCase


func large(generator):
	generator.layout = Make.with(DungeonCaveLayout.new(), {size = Vector2i(96, 64)})
	generator.frame_budget_ms = 0.0
	generator.generate_on_ready = false
	return keep(generator)


## A list that receives the result of a request.
func start(generator):
	var results = []
	generator.generate_async().connect(results.append)
	return results


func until_painting(generator):
	while await generator.progress_changed <= 0.3:
		pass


func test_it_gives_what_generate_gives_with_or_without_a_thread():
	for kind in [DungeonGenerator2D, DungeonGenerator3D]:
		for use_thread in [true, false]:
			var generator = Make.with(
				large(kind.new()), {use_thread = use_thread, frame_budget_ms = 2.0}
			)
			generator.population = DungeonPopulation.new()
			var expected = generator.generate().get_fingerprint()
			var cells = Make.cells_of(generator.get_target())
			generator.seed = 1
			generator.generate()
			await generator.level_ready
			generator.seed = 0
			var map = await generator.generate_async()
			check_eq([map.get_fingerprint(), generator.get_map()], [expected, map])
			check(not generator.is_generating())
			check(Make.cells_of(generator.get_target()) == cells)
			check_eq(await generator.level_ready, map)
			check_eq(generator.get_child_count(), map.get_spawns().size())


func test_without_a_thread_a_frame_runs_one_stage_and_a_spent_budget_splits_it():
	var taken = {}
	for budget in [60_000.0, 0.0]:
		var generator = Make.with(
			large(DungeonGenerator2D.new()), {use_thread = false, frame_budget_ms = budget}
		)
		generator.layout = DungeonExampleLayout.new()
		await frames()
		var began = Engine.get_process_frames()
		var results = start(generator)
		while await generator.progress_changed < 0.25:
			pass
		taken[budget] = Engine.get_process_frames() - began
		await generator.level_ready
		check_eq(results[0].get_fingerprint(), generator.generate().get_fingerprint())
	check_eq(taken[60_000.0], 4, "the layout, the finish, the survey and the population")
	check(taken[0.0] > 12, "a block of the example in each frame")


func test_without_a_thread_a_request_can_be_cancelled_or_freed_between_stages():
	for frees in [false, true]:
		var generator = Make.with(DungeonGenerator.new(), {use_thread = false})
		var results = start(generator)
		await frames(2)
		check(generator.is_generating())
		if frees:
			generator.free()
		else:
			generator.cancel()
		await frames(8)
		check_eq(results, [null])
		if not frees:
			check_eq(generator.get_map(), null)
			generator.free()


func test_progress_rises_to_one_over_many_frames_even_in_a_paused_game():
	var generator = large(DungeonGenerator2D.new())
	var ratios = []
	generator.progress_changed.connect(ratios.append)
	get_tree().paused = true
	await generator.generate_async()
	get_tree().paused = false
	var sorted = ratios.duplicate()
	sorted.sort()
	check_eq([ratios, ratios[-1]], [sorted, 1.0])
	check(ratios.size() > 20, "a square of 16 by 16 cells a frame")


func test_a_plain_generator_works_outside_the_tree():
	var generator = DungeonGenerator.new()
	var map = await generator.generate_async()
	check_eq(map.get_fingerprint(), generator.generate().get_fingerprint())
	generator.free()


func test_cancelling_before_the_painting_keeps_the_old_level():
	var generator = large(DungeonGenerator2D.new())
	var old = generator.generate()
	var cells = Make.cells_of(generator.get_target())
	generator.seed = 1
	var results = start(generator)
	check(generator.is_generating())
	generator.cancel()
	check_eq([results, generator.is_generating()], [[], false])
	await frames(5)
	check_eq([results, generator.get_map()], [[null], old])
	check(Make.cells_of(generator.get_target()) == cells)


func test_once_painting_the_level_is_finished_even_if_a_newer_request_fails():
	var generator = large(DungeonGenerator2D.new())
	var results = start(generator)
	await until_painting(generator)
	generator.cancel()
	generator.layout.fill = -1
	expect_error("fill is -1")
	check_eq(await generator.generate_async(), null)
	var map = await generator.level_ready
	check_eq(results, [map])


func test_a_newer_request_replaces_or_paints_over_an_older():
	var generator = large(DungeonGenerator3D.new())
	var replaced = start(generator)
	var painted_over = start(generator)
	await until_painting(generator)
	generator.seed = 5
	var map = generator.generate()
	var cells = Make.cells_of(generator.get_target())
	await generator.level_ready
	check_eq([replaced, painted_over, generator.get_map()], [[null], [null], map])
	check(Make.cells_of(generator.get_target()) == cells)


func test_freeing_the_node_or_a_target_in_mid_run_resumes_with_null():
	var working = large(DungeonGenerator2D.new())
	var painting = large(DungeonGenerator2D.new())
	var bereft = Make.with(
		large(DungeonGenerator2D.new()), {tile_map_layer = keep(TileMapLayer.new())}
	)
	var results = [start(working), start(painting), start(bereft)]
	working.free()
	await until_painting(painting)
	painting.queue_free()
	bereft.tile_map_layer.free()
	expect_error("A target was freed")
	await bereft.generation_failed
	await frames(2)
	check_eq(results, [[null], [null], [null]])


func test_changing_scene_and_quitting_in_mid_run_are_safe():
	var output = []
	var arguments = ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	arguments += ["--script", "res://support/quit_in_mid_run.gd"]
	check_eq(OS.execute(OS.get_executable_path(), arguments, output, true), 0)
	check_contains(output[0], "resumed with <null>")
	check(not "ERROR" in output[0] and not "WARNING" in output[0], output[0])
