extends Benchmark
## The longest frame while a 512 by 512 level with collision replaces another, and while a
## level of a large kit does.

const ROUNDS := 3
const TEMPLE := "res://addons/dungeon_generator/presets/connector_temple.tres"
const KIT_SIZE := 50


func run() -> void:
	for generator: Node in [DungeonGenerator2D.new(), DungeonGenerator3D.new()]:
		var layout := DungeonCaveLayout.new()
		layout.size = Vector2i(512, 512)
		generator.set("layout", layout)
		add_child(generator)
		await Signal(generator, "level_ready")
		var blocking: Array[float] = []
		var background: Array[float] = []
		var threadless: Array[float] = []
		for _round: int in ROUNDS:
			blocking.append(await _longest_frame(generator, "generate"))
			background.append(await _longest_frame(generator, "generate_async"))
			generator.set("use_thread", false)
			threadless.append(await _longest_frame(generator, "generate_async"))
			generator.set("use_thread", true)
		threadless.sort()
		blocking.sort()
		background.sort()
		var title := "%s 512, longest frame of generate_async over generate" % generator.get_class()
		at_most(title, 0.05, background[ROUNDS >> 1], blocking[ROUNDS >> 1])
		at_most(title + ", without a thread", 0.05, threadless[ROUNDS >> 1], blocking[ROUNDS >> 1])
		await get_tree().process_frame
		generator.free()
	for generator: Node in [DungeonGenerator2D.new(), DungeonGenerator3D.new()]:
		await _run_kit(generator)


func _run_kit(generator: Node) -> void:
	generator.set("layout", _new_kit())
	add_child(generator)
	await Signal(generator, "level_ready")
	var first: Array[float] = []
	var later: Array[float] = []
	for _round: int in ROUNDS:
		generator.set("layout", _new_kit())
		first.append(await _longest_frame(generator, "generate_async"))
		later.append(await _longest_frame(generator, "generate_async"))
	first.sort()
	later.sort()
	var title := "%s with %d pieces, longest frame of a later generate_async over the first"
	at_most(title % [generator.get_class(), KIT_SIZE], 0.5, later[ROUNDS >> 1], first[ROUNDS >> 1])
	await get_tree().process_frame
	generator.free()


## The temple's layout, with copies of its pieces that were never read.
func _new_kit() -> DungeonConnectorLayout:
	var layout: DungeonConnectorLayout = load(TEMPLE).duplicate()
	var pieces: Array[DungeonPiece] = []
	for index: int in KIT_SIZE:
		var original: DungeonPiece = layout.pieces[index % layout.pieces.size()]
		var piece: DungeonPiece = original.duplicate()
		piece.id = "piece_%d" % index
		piece.min_count = piece.min_count if index < layout.pieces.size() else 0
		pieces.append(piece)
	layout.pieces = pieces
	return layout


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
