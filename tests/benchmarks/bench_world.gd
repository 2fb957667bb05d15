extends Benchmark
## A walk through an endless world with collision, navigation and population.

const CHUNKS := 1000
const WARM_UP := 20
## The steps along one row and down to the next.
const TURN := 50
const CHUNK_SIDE := 64
## Enough for the last chunks to be erased.
const QUIET_FRAMES := 300

var _longest := 0
var _frame_began := 0


func run() -> void:
	# A headless engine would stretch each frame to this time.
	var sleep := OS.low_processor_usage_mode_sleep_usec
	OS.low_processor_usage_mode_sleep_usec = 1000
	await _walk(DungeonWorld2D.new(), Node2D.new())
	await _walk(DungeonWorld3D.new(), Node3D.new())
	OS.low_processor_usage_mode_sleep_usec = sleep


func _walk(world: Node, player: Node) -> void:
	var settings := {
		follow = player,
		layout = DungeonCaveLayout.new(),
		population = DungeonPopulation.new(),
		chunk_size = Vector2i(CHUNK_SIDE, CHUNK_SIDE),
		build_navigation = true,
		generate_on_ready = false,
	}
	add_child(player)
	Make.with(world, settings)
	add_child(world)
	var at_once: Array[int] = []
	for _round: int in 3:
		world.call("clear")
		await _rest()
		world.call("generate")
		await _step_into(world, player, Vector2i.ZERO)
		at_once.append(_longest)
	at_once.sort()

	var early: Array[float] = []
	var longest := 0
	for index: int in range(1, CHUNKS + 1):
		if index == WARM_UP + 1:
			longest = _longest
			await _rest()
			early = _usage()
		elif index == 1:
			await _rest()
		# Back and forth in rows, so that each step loads three chunks.
		var along := mini(index % TURN, TURN - 3)
		var row := floori(index / float(TURN))
		var x := along if row % 2 == 0 else TURN - 3 - along
		await _step_into(world, player, Vector2i(x, 3 * row + index % TURN - along))
	var title := "%s, %d chunks" % [world.get_class(), CHUNKS]
	longest = maxi(longest, _longest)
	at_most(title + ", longest frame over 3 by 3 at once", 0.1, longest / 1e3, at_once[1] / 1e3)
	await _rest()
	var late := _usage()
	at_most(title + ", memory over that after 20", 1.1, late[0], early[0], "MB")
	at_most(title + ", objects over those after 20", 1.1, late[1], early[1], "objects")
	world.free()
	player.free()


func _step_into(world: Node, player: Node, chunk: Vector2i) -> void:
	Worlds.put(world, player, chunk * CHUNK_SIDE + Vector2i.ONE * (CHUNK_SIDE >> 1))
	var is_ready := func(it: Vector2i) -> bool: return world.call("is_chunk_ready", it)
	await _next_frame()
	while not Worlds.around(chunk).all(is_ready):
		await _next_frame()


func _next_frame() -> void:
	await get_tree().process_frame
	_longest = maxi(_longest, Time.get_ticks_usec() - _frame_began)
	_frame_began = Time.get_ticks_usec()


## Waits, and begins a new measurement of the longest frame.
func _rest() -> void:
	for _frame: int in QUIET_FRAMES:
		await _next_frame()
	_longest = 0


## The megabytes of the process, which include the addon's own, and the number of objects.
func _usage() -> Array[float]:
	var bytes := OS.get_static_memory_usage()
	if OS.get_name() == "Linux":
		var pages := FileAccess.open("/proc/self/statm", FileAccess.READ).get_line().split(" ")
		bytes = int(pages[1]) * 4096
	return [bytes / 1e6, Performance.get_monitor(Performance.OBJECT_COUNT)]
