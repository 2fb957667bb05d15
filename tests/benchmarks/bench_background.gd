extends Benchmark
## The longest frame while a 512 by 512 level with collision replaces another.

const ROUNDS := 3


func run() -> void:
	for generator: Node in [DungeonGenerator2D.new(), DungeonGenerator3D.new()]:
		var layout := DungeonCaveLayout.new()
		layout.size = Vector2i(512, 512)
		generator.set("layout", layout)
		add_child(generator)
		await Signal(generator, "level_ready")
		var blocking: Array[float] = []
		var background: Array[float] = []
		for _round: int in ROUNDS:
			blocking.append(await _longest_frame(generator, "generate"))
			background.append(await _longest_frame(generator, "generate_async"))
		blocking.sort()
		background.sort()
		var title := "%s 512, longest frame of generate_async over generate" % generator.get_class()
		at_most(title, 0.05, background[ROUNDS >> 1], blocking[ROUNDS >> 1])
		await get_tree().process_frame
		generator.free()


## In milliseconds, from the call of [param method] until the level is ready.
func _longest_frame(generator: Node, method: String) -> float:
	var levels: Array[DungeonMap] = []
	generator.connect("level_ready", levels.append, CONNECT_ONE_SHOT)
	generator.set("seed", generator.get("seed") + 1)
	await get_tree().process_frame
	var began := Time.get_ticks_usec()
	var longest := 0
	generator.call(method)
	while levels.is_empty():
		await get_tree().process_frame
		longest = maxi(longest, Time.get_ticks_usec() - began)
		began = Time.get_ticks_usec()
	return longest / 1000.0
