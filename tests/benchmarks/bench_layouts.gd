extends Benchmark
## Every layout at 256×256, against a loop that does nothing but set that many cells.

const ROUNDS := 31


func run() -> void:
	var drawn := DungeonDrawnLayout.new()
	drawn.text = generator_of(DungeonBspLayout.new()).generate().to_text()
	await _compare("bsp", DungeonBspLayout.new())
	await _compare("cave", DungeonCaveLayout.new())
	await _compare("maze", DungeonMazeLayout.new())
	await _compare("room grid", DungeonRoomGridLayout.new())
	await _compare("connector", DungeonConnectorLayout.new())
	await _compare("drawn", drawn)


func _compare(title: String, layout: Resource) -> void:
	var generator := generator_of(layout)
	var generate := func(round_index: int) -> void:
		generator.seed = round_index
		if generator.generate() == null:
			missed += 1
	var autotile := func(round_index: int) -> void:
		generate.call(round_index)
		generator.fill_tile_map_layer(new_layer(), null)
	var times := await medians([generate, _set_every_cell, autotile], ROUNDS)
	at_most("%s 256, generating over a set_cell loop" % title, 0.2, times[0], times[1])
	at_most("%s 256, generating and autotiling over the loop" % title, 1, times[2], times[1])


func _set_every_cell(_round: int) -> void:
	var layer := new_layer()
	for y: int in SIDE:
		for x: int in SIDE:
			layer.set_cell(Vector2i(x, y), 0, Vector2i.ZERO)
