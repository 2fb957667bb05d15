extends Benchmark
## Painting 256×256 cells with the built-in art. Every round gets a new, empty layer.

const WALL := 3
const BLOCKS: MeshLibrary = preload("res://addons/dungeon_generator/art/mesh_library.tres")
const PANELS: MeshLibrary = preload("res://addons/dungeon_generator/art/panel_library.tres")


func run() -> void:
	await _time_terrains()
	await _time_edge_walls("BSP rooms", DungeonBspLayout.new())
	await _time_edge_walls("cave", DungeonCaveLayout.new())
	await _time_edge_walls("maze", DungeonMazeLayout.new())


func _time_terrains() -> void:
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


## The edge walls have doorways and pillars.
func _time_edge_walls(title: String, layout: Resource) -> void:
	var generator := generator_of(layout)
	generator.generate()
	var panels := DungeonTheme3D.new()
	panels.wall_placement = DungeonTheme3D.WALLS_ON_EDGES
	panels.mesh_library = PANELS
	var blocks := DungeonTheme3D.new()
	blocks.mesh_library = BLOCKS
	var paint := func(_round: int, theme: DungeonTheme3D) -> void:
		var grid := GridMap.new()
		add_child(grid)
		grid.queue_free()
		generator.fill_grid_map(grid, theme)
	var times := await medians([paint.bind(panels), paint.bind(blocks)], 9)
	at_most("edge walls / block walls, 256×256 %s" % title, 1.5, times[0], times[1])
