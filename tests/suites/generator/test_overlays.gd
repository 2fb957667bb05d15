extends TestCase
## Overlays and step playback in a running game.


func sheets_of(generator):
	return generator.get_target().get_children(true).filter(func(node): return "mesh" in node)


func test_overlays_follow_their_flags_and_the_map_and_lie_on_its_cells():
	for generator in [DungeonGenerator2D.new(), DungeonGenerator3D.new()]:
		generator.overlays = DungeonGenerator2D.OVERLAY_SCORES
		generator.position.x = 30
		var map = await keep(generator).level_ready
		var sheet = sheets_of(generator)[0]
		var middle = Vector2(map.exit) + Vector2(0.5, 0.5)
		var at = sheet.to_global(middle if sheet is Node2D else Vector3(middle.x, middle.y, 0))
		check(at.is_equal_approx(generator.cell_to_global(map.exit)))
		generator.overlays |= DungeonGenerator2D.OVERLAY_MAIN_PATH
		generator.generate()
		await frames()
		check_eq([is_instance_valid(sheet), sheets_of(generator).size()], [false, 2])
		generator.clear()
		await frames()
		check_eq(sheets_of(generator), [])


func test_playback_goes_through_the_steps_and_changes_nothing():
	var generator = keep(Make.with(DungeonGenerator2D.new(), {layout = DungeonCaveLayout.new()}))
	var map = generator.generate()
	var cells = Make.cells_of(generator.get_target())
	var steps = generator.get_steps()
	check_eq([steps[0], steps.count("Smoothing"), steps[-1]], ["Random fill", 5, "Exit"])
	for index in steps.size():
		generator.show_step(index)
		check_eq(generator.get_current_step(), index)
	await frames()
	check_eq(sheets_of(generator).size(), 2)

	var player = generator.play_steps(0.05)
	check_eq(generator.get_current_step(), 0)
	await player.finished
	await frames()
	check_eq(
		[generator.playback, generator.get_current_step(), sheets_of(generator)], [1.0, -1, []]
	)
	check(generator.get_map() == map and Make.cells_of(generator.get_target()) == cells)


func test_an_applied_map_plays_back_from_its_terrain():
	var generator = keep(DungeonGenerator3D.new())
	check_eq(generator.get_steps().size(), 0)
	generator.apply(generator.generate())
	check_eq(generator.get_steps()[0], "Terrain")
