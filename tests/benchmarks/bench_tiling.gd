extends Benchmark
## Painting 256×256 cells with the built-in TileSet. Every round gets a new, empty layer.

const WALL := 3


func run() -> void:
	var generator := generator_of(DungeonCaveLayout.new())
	var map := generator.generate()
	var rock := map.get_cells_of(DungeonMap.CELL_WALL) + map.get_cells_of(DungeonMap.CELL_SOLID)
	var theme := DungeonTheme2D.new()
	theme.wall_brush = TerrainKit.brush(WALL)
	theme.solid_brush = theme.wall_brush
	var engine := func(_round: int) -> void:
		new_layer().set_cells_terrain_connect(rock, 0, WALL, false)
	var ours := func(_round: int) -> void: generator.fill_tile_map_layer(new_layer(), theme)
	var times := await medians([engine, ours], 5)
	at_least("set_cells_terrain_connect / autotiling a 256×256 cave", 100, times[0], times[1])
