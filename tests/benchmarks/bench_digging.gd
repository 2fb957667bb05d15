extends Benchmark
## One dug cell on two sizes of map, with navigation on.

const ROUNDS := 101


func run() -> void:
	for class_id: String in ["DungeonGenerator2D", "DungeonGenerator3D"]:
		var large := await _level_of(class_id, 4 * SIDE)
		var small := await _level_of(class_id, SIDE >> 2)
		var digs: Array[Callable] = [await _digging(large), await _digging(small)]
		var times := await medians(digs, ROUNDS)
		at_most("%s: one dug cell at 1024×1024 / at 64×64" % class_id, 2.0, times[0], times[1])

		var map: DungeonMap = large.call("get_map")
		var applying := await medians([func(_round: int) -> void: large.call("apply", map)], 3)
		at_least("%s: apply() at 1024×1024 / one dug cell" % class_id, 200.0, applying[0], times[0])
		large.free()
		small.free()


func _level_of(class_id: String, side: int) -> Node:
	var generator: Node = ClassDB.instantiate(class_id)
	var layout: Resource = Make.with(DungeonBspLayout.new(), {size = Vector2i(side, side)})
	Make.with(generator, {layout = layout, build_navigation = true})
	# Each level has a world of its own, or their navigation meshes would overlap.
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	viewport.add_child(generator)
	add_child(viewport)
	await Signal(generator, "level_ready")
	return generator


## Work that digs another wall in each round. The first edit, after which the navigation mesh is
## divided into parts, is made here. Its time is printed.
func _digging(generator: Node) -> Callable:
	var map: DungeonMap = generator.call("get_map")
	var inside := Rect2i(Vector2i.ZERO, map.size).grow(-1)
	var walls := map.get_cells_of(DungeonMap.CELL_WALL).filter(inside.has_point)
	var dig := func(index: int) -> void:
		@warning_ignore("integer_division")
		generator.call("dig_map_cells", [walls[index * walls.size() / (ROUNDS + 1)]])
	var began := Time.get_ticks_usec()
	dig.call(ROUNDS)
	print(
		(
			"       the first dug cell at %s: %.2f ms"
			% [map.size, (Time.get_ticks_usec() - began) / 1e3]
		)
	)
	for _frame: int in 60:
		await get_tree().process_frame
	return dig
