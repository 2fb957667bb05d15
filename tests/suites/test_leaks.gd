extends TestCase

const REGENERATIONS = 1000
## Caches and pools fill during these.
const WARM_UP = 50


func counts():
	var monitors = [Performance.OBJECT_COUNT, Performance.OBJECT_ORPHAN_NODE_COUNT]
	return monitors.map(Performance.get_monitor)


## The engine's heap, and where the system tells it, the whole process's, which includes Rust's.
func bytes():
	var resident = 0
	if OS.get_name() == "Linux":
		resident = int(
			FileAccess.open("/proc/self/statm", FileAccess.READ).get_line().split(" ")[1]
		)
	return [OS.get_static_memory_usage(), resident * 4096]


func regenerate(generator, times):
	for turn in range(times, 0, -1):
		generator.seed = turn % 10
		if turn % 25 == 0:
			await generator.generate_async()
		else:
			generator.generate()
		await frames()
	await generator.level_ready
	await frames(5)


func test_a_thousand_regenerations_leak_no_object_and_no_memory():
	var sleep = OS.low_processor_usage_mode_sleep_usec
	OS.low_processor_usage_mode_sleep_usec = 0
	for generator in [DungeonGenerator2D.new(), DungeonGenerator3D.new()]:
		var scenes = {scene_2d = Make.scene(Area2D.new()), scene_3d = Make.scene(Area3D.new())}
		var entries = [Make.entry(DungeonMap.SPAWN_EASY_ENEMY, scenes)]
		generator.population = Make.population(
			{entries = entries, enemy_budget = 6, treasure_count = 1}
		)
		generator.layout = Make.with(DungeonBspLayout.new(), {size = Vector2i(24, 20)})
		generator.build_navigation = true
		keep(generator)
		var readings = []
		for times in [WARM_UP, WARM_UP, REGENERATIONS]:
			await regenerate(generator, times)
			readings.append([counts(), bytes()])
		check_eq(readings[2][0], readings[1][0])
		var grown = [0, 1].map(func(heap): return readings[2][1][heap] - readings[1][1][heap])
		# One map holds over 4 kB.
		check(grown[0] < REGENERATIONS * 64 and grown[1] < REGENERATIONS * 1024, str(grown))
		generator.queue_free()
	OS.low_processor_usage_mode_sleep_usec = sleep
