extends SceneTree
## Plays the scenes that test_feature_pairs.gd baked, as a game.

const Level := preload("../pairs/level.gd")
const Trial := preload("../pairs/trial.gd")

var test = TestCase.new()


func _initialize():
	create_timer(100.0).timeout.connect(quit.bind(1))
	await process_frame
	root.add_child(test)
	for path in OS.get_cmdline_user_args():
		var scene = load(path).instantiate()
		var generator = scene.get_node("Generator")
		await Trial.new(test, generator.get_meta("features"), Level.new(generator, scene)).run(true)
		print("Played ", path)
	await process_frame
	quit()
