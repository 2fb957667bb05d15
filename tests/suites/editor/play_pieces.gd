extends SceneTree
## Plays the scenes that test_pieces.gd baked, and prints how many nodes lie on their ground.


func _initialize():
	create_timer(60.0).timeout.connect(quit.bind(1))
	await process_frame
	for path in OS.get_cmdline_user_args():
		var level = load(path).instantiate()
		root.add_child(level)
		await level.get_node("Generator").level_ready
		print("Played ", level.get_node("Generator/Ground").get_child_count())
		level.queue_free()
	quit()
