extends TestCase
## The themes that come with the addon.

const LOOKS = ["stone", "earth", "moss"]
const PATH = "res://addons/dungeon_generator/themes/%s_%s.tres"


func test_each_2d_theme_paints_every_cell_and_decorates():
	for look in LOOKS:
		for layout in [DungeonBspLayout.new(), DungeonCaveLayout.new()]:
			var generator = keep(DungeonGenerator2D.new())
			var decoration = keep(TileMapLayer.new())
			var theme = load(PATH % [look, "2d"])
			Make.with(generator, {layout = layout, theme = theme, decoration_layer = decoration})
			var map = generator.generate()
			var solid = map.get_cells_of(DungeonMap.CELL_SOLID).size()
			check_eq(
				generator.get_target().get_used_cells().size(), map.size.x * map.size.y - solid
			)
			check(decoration.get_used_cells().size() > 10, look)
			for cell in decoration.get_used_cells():
				check_eq(decoration.get_cell_tile_data(cell).get_collision_polygons_count(0), 0)


func test_each_3d_theme_decorates_and_declares_what_collides():
	for look in LOOKS:
		var theme = load(PATH % [look, "3d"])
		for rule in theme.decorations:
			for item in rule.brush.items:
				check_eq(rule.is_obstacle, not theme.mesh_library.get_item_shapes(item).is_empty())
		var decoration = keep(GridMap.new())
		var generator = keep(DungeonGenerator3D.new())
		Make.with(generator, {theme = theme, decoration_grid_map = decoration}).generate()
		check(decoration.get_used_cells().size() > 10, look)
