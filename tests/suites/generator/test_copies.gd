extends TestCase
## What `duplicate()` makes of a generator that shows a level.


func live(is_3d):
	var piece = PieceKit.piece(PieceKit.paint(is_3d))
	var settings = {name = "Generator", population = DungeonPopulation.new()}
	var generator = PieceKit.generator(is_3d, [piece], settings)
	generator.add_child(Make.with(Node.new(), {name = "Player"}))
	keep(GridMap.new() if is_3d else TileMapLayer.new()).add_child(generator)
	generator.generate()
	await generator.level_ready
	return generator


func names_below(node):
	var names = node.find_children("*", "", true, false).map(func(own): return str(own.name))
	names.sort()
	return names.filter(func(own): return not own.begins_with("@"))


func test_the_next_level_of_a_copy_frees_the_copied_spawns_and_pieces():
	for is_3d in [false, true]:
		var generator = await live(is_3d)
		var original = generator.get_parent()
		for method in ["generate", "generate_async"]:
			var copy = original.duplicate()
			var second_copy = keep(copy.duplicate())
			copy.free()
			var copied_generator = second_copy.get_child(-1)
			copied_generator.call(method)
			await copied_generator.level_ready
			check_eq(names_below(second_copy), names_below(original), method)


func test_clear_frees_the_copies_and_leaves_the_original_alone():
	for is_3d in [false, true]:
		var generator = await live(is_3d)
		# The last level's nodes are still there, and are copied too.
		generator.generate()
		var early = keep(generator.duplicate())
		await generator.level_ready
		var names = names_below(generator.get_parent())
		for copy in [early, keep(generator.duplicate())]:
			check(copy.get_child_count() > 10, "a copy looks like its original at first")
			copy.clear()
			await frames(2)
			check_eq(copy.get_children().map(func(own): return str(own.name)), ["Player"])
		check_eq(names_below(generator.get_parent()), names)
