extends SceneTree
## Plays the scene that test_three_quarter.gd baked. Prints the number of torches at first, after
## one is dug away and in the next level, and then the number of gone spawns.


func _initialize():
	create_timer(60.0).timeout.connect(quit.bind(1))
	await process_frame
	var level = load(OS.get_cmdline_user_args()[0]).instantiate()
	root.add_child(level)
	var generator = level.get_node("Generator")
	await generator.level_ready
	var torches = func(): return level.find_children("Decoration_*", "", true, false)
	var counts = [torches.call().size()]
	generator.dig_map_cells([generator.global_to_cell(torches.call()[-1].global_position)])
	await process_frame
	await process_frame
	counts.append(torches.call().size())
	var gone = generator.get_gone_spawns().size()
	generator.use_random_seed = false
	generator.generate()
	await generator.level_ready
	print("Played ", counts + [torches.call().size(), gone])
	level.queue_free()
	quit()
