extends Benchmark
## Every layout at 256×256, against a loop that does nothing but set that many cells.

const ROUNDS := 31
const GRAPH := """
	start - a1 - a2 - a3 - a4 - a5 - a1
	a3 - b1 - b2 - b3 - b4 - b5 - b6 - b1
	b4 = c1 - c2 - c3 - c4 - c1
	c3 - d1 - d2 - d3 - d4 - d5 - d6 - d7 - d1
	d4 = boss - exit
	a2 - e1 - e2 - e3
	a5 - f1 - f2
	b2 - g1 - g2 - g3
	b6 - h1 - h2
	c2 - i1 - i2
	d6 - j1 - j2 - j3
"""


func run() -> void:
	var drawn := DungeonDrawnLayout.new()
	drawn.text = generator_of(DungeonBspLayout.new()).generate().to_text()
	await _compare("bsp", DungeonBspLayout.new())
	await _compare("cave", DungeonCaveLayout.new())
	await _compare("maze", DungeonMazeLayout.new())
	await _compare("room grid", DungeonRoomGridLayout.new())
	await _compare("connector", DungeonConnectorLayout.new())
	await _compare("drawn", drawn)
	await _compare("walker", DungeonWalkerLayout.new())
	await _compare_graph()
	await _compare_script()


func _compare(title: String, layout: Resource) -> void:
	var generator := generator_of(layout)
	var generate := _generate.bind(generator)
	var autotile := func(round_index: int) -> void:
		generate.call(round_index)
		generator.fill_tile_map_layer(new_layer(), null)
	var painted := new_layer()
	generate.call(0)
	generator.fill_tile_map_layer(painted, null)
	var cells := painted.tile_map_data
	var store := func(_round: int) -> void: new_layer().tile_map_data = cells
	var times := await medians([generate, _set_every_cell, autotile, store], ROUNDS)
	at_most("%s 256, generating over a set_cell loop" % title, 0.12, times[0], times[1])
	at_most("%s 256, generating and autotiling over the loop" % title, 0.5, times[2], times[1])
	print("       of which Godot takes %.3f to store the cells" % (times[3] / times[1]))


## A graph has no size, so it is compared with a cave.
func _compare_graph() -> void:
	var graph := DungeonGraphLayout.new()
	graph.text = GRAPH
	var works: Array[Callable] = []
	for layout: Resource in [graph, DungeonCaveLayout.new()]:
		works.append(_generate.bind(generator_of(layout)))
	var times := await medians(works, ROUNDS)
	at_most("graph of 40 rooms and four loops, generating over a cave", 8, times[0], times[1])


## The script's time is the user's, so the layout is compared with a modifier that does the same.
func _compare_script() -> void:
	var add_rooms := func(draft: DungeonDraft) -> void:
		draft.fill_rect(Rect2i(Vector2i.ZERO, draft.size), DungeonMap.CELL_SOLID)
		for y: int in range(0, SIDE - 14, 14):
			for x: int in range(0, SIDE - 14, 14):
				var offset := Vector2i(draft.random_int(1, 4), draft.random_int(1, 4))
				draft.add_room(Rect2i(Vector2i(x, y) + offset, Vector2i(7, 6)))
	var by_layout := generator_of(Make.carver(add_rooms))
	var by_modifier := generator_of(DungeonBspLayout.new())
	by_modifier.layout_modifiers = [Make.step(add_rooms)]
	var times := await medians([_generate.bind(by_layout), _generate.bind(by_modifier)], ROUNDS)
	at_most("script 256, a layout over the same script as a modifier", 1, times[0], times[1])


func _generate(round_index: int, generator: DungeonGenerator) -> void:
	generator.seed = round_index
	if generator.generate() == null:
		missed += 1


func _set_every_cell(_round: int) -> void:
	var layer := new_layer()
	for y: int in SIDE:
		for x: int in SIDE:
			layer.set_cell(Vector2i(x, y), 0, Vector2i.ZERO)
