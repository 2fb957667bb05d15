extends SceneTree
## Runs every suite but the editor's, as a game.

const Runner := preload("runner.gd")


func _initialize() -> void:
	# The root is not in the tree until the first frame.
	await process_frame
	var runner := Runner.new()
	root.add_child(runner)
	runner.run(Runner.SUITES)
