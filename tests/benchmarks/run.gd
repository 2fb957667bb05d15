extends SceneTree
## Runs each [code]bench_*.gd[/code] beside this script whose name contains the first argument.


func _initialize() -> void:
	var filter := "".join(OS.get_cmdline_user_args())
	var missed := 0
	for file: String in DirAccess.get_files_at("res://benchmarks"):
		if file.match("bench_*.gd") and (filter.is_empty() or file.contains(filter)):
			var script: GDScript = load("res://benchmarks".path_join(file))
			var benchmark: Benchmark = script.new()
			root.add_child(benchmark)
			await process_frame
			await benchmark.run()
			missed += benchmark.missed
			benchmark.free()
	quit(1 if missed > 0 else 0)
