extends Benchmark
## Painting 256×256 cells with the built-in TileSet. Every round gets a new, empty layer.

const TILE_SET: TileSet = preload("res://addons/dungeon_generator/art/tile_set.tres")
const WALL := 3
const SIDE := 256


func run() -> void:
	await _against_terrain_connect()
	await _against_set_cell("cave", DungeonCaveLayout.new())
	await _against_set_cell("BSP dungeon", DungeonBspLayout.new())


func _against_terrain_connect() -> void:
	var generator := _generator(DungeonCaveLayout.new())
	var map := generator.generate()
	var rock := map.get_cells_of(DungeonMap.CELL_WALL) + map.get_cells_of(DungeonMap.CELL_SOLID)
	var theme := DungeonTheme2D.new()
	theme.wall_brush = TerrainKit.brush(WALL)
	theme.solid_brush = theme.wall_brush
	var engine := func(_round: int) -> void:
		_new_layer().set_cells_terrain_connect(rock, 0, WALL, false)
	var ours := func(_round: int) -> void: generator.fill_tile_map_layer(_new_layer(), theme)
	var times := await medians([engine, ours], 5)
	at_least("set_cells_terrain_connect / autotiling a 256×256 cave", 100, times[0], times[1])


func _against_set_cell(title: String, layout: Resource) -> void:
	var generator := _generator(layout)
	var ours := func(round_index: int) -> void:
		generator.seed = round_index
		generator.generate()
		generator.fill_tile_map_layer(_new_layer(), null)
	var loop := func(_round: int) -> void:
		var layer := _new_layer()
		for y: int in SIDE:
			for x: int in SIDE:
				layer.set_cell(Vector2i(x, y), 0, Vector2i.ZERO)
	var times := await medians([ours, loop], 15)
	at_most("generating and autotiling a 256×256 %s / set_cell loop" % title, 1, times[0], times[1])


func _generator(layout: Resource) -> DungeonGenerator:
	layout.set("size", Vector2i(SIDE, SIDE))
	var generator := DungeonGenerator.new()
	generator.layout = layout
	generator.generate_on_ready = false
	add_child(generator)
	return generator


func _new_layer() -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = TILE_SET
	add_child(layer)
	layer.queue_free()
	return layer
