extends TestCase
## Tile lists, and what goes on which TileMapLayer.

const ROOMS = """
#########
#<..#...#
#...+...#
#...#..>#
#########
"""
const DOOR = Vector2i(4, 2)


## Each slot gets the tile of [method Make.tile_set] that is given for it.
func generator_of(tiles, text = ROOMS):
	var theme = DungeonTheme2D.new()
	for slot in tiles:
		theme.set(slot + "_brush", Make.tile_brush(tiles[slot]))
	var settings = {theme = theme, layout = Make.drawn(text), generate_on_ready = false}
	settings.tile_map_layer = layer_of(6)
	return keep(Make.with(DungeonGenerator2D.new(), settings))


func layer_of(tile_count):
	return keep(Make.with(TileMapLayer.new(), {tile_set = Make.tile_set(tile_count)}))


func cells(layer, tile):
	return layer.get_used_cells_by_id(0, Vector2i(tile, 0))


func test_floor_walls_and_decoration_each_use_the_tile_set_of_their_layer():
	var generator = generator_of({floor = 0, wall = 7})
	var rule = Make.with(DungeonDecoration2D.new(), {brush = Make.tile_brush(9), density = 1})
	generator.theme.decorations = [rule]
	Make.with(generator, {wall_layer = layer_of(8), decoration_layer = layer_of(10)})
	var map = generator.generate()
	check_eq(cells(generator.tile_map_layer, 0).size(), 19)
	check_eq(generator.tile_map_layer.get_used_cells().size(), 19)
	check_eq(cells(generator.wall_layer, 7), map.get_cells_of(DungeonMap.CELL_WALL))
	check_eq(cells(generator.decoration_layer, 9).size(), 16)
	check_eq(generator.wall_layer.tile_set.get_source(0).get_tiles_count(), 8)
	generator.wall_layer = null
	expect_error("wall_brush: tiles[0]: source 0 has no tile at atlas_coords (7, 0)")
	check_eq(generator.generate(), null)


func test_floor_goes_on_under_walls_and_doors():
	var generator = generator_of({floor = 0, wall = 1, door = 2})
	generator.theme.floor_under_walls = true
	var map = generator.generate()
	check_eq(cells(generator.tile_map_layer, 0).size(), 45)
	var above = generator.tile_map_layer.get_children(true)[0]
	check_eq(cells(above, 1), map.get_cells_of(DungeonMap.CELL_WALL))
	check_eq(cells(above, 2), [DOOR])
	generator.theme.floor_under_walls = false
	generator.generate()
	check_eq([cells(generator.tile_map_layer, 0).size(), above.get_used_cells()], [18, []])


func test_a_wall_with_floor_below_it_shows_its_face():
	var generator = generator_of({floor = 0, wall = 1, wall_face = 2})
	var map = generator.generate()
	check_eq(cells(generator.tile_map_layer, 2).size(), 7)
	for cell in map.get_cells_of(DungeonMap.CELL_WALL):
		var tile = 2 if map.is_walkable(cell + Vector2i.DOWN) else 1
		check_eq(generator.tile_map_layer.get_cell_atlas_coords(cell).x, tile)


func test_thick_walls_leave_a_top_above_every_face():
	for layout in [DungeonBspLayout.new(), DungeonCaveLayout.new()]:
		var generator = generator_of({floor = 0, wall = 1, solid = 1, wall_face = 2})
		generator.layout = Make.with(layout, {min_wall_thickness = 2})
		var map = generator.generate()
		var faces = cells(generator.tile_map_layer, 2)
		check(faces.size() > 50)
		check_eq(faces.filter(func(cell): return map.is_walkable(cell + Vector2i.UP)), [])


func test_a_list_takes_weights_alternatives_and_flips():
	var generator = generator_of({floor = 0}, (".".repeat(50) + "\n").repeat(40))
	var layer = generator.tile_map_layer
	var id = layer.tile_set.get_source(0).create_alternative_tile(Vector2i(1, 0))
	id |= TileSetAtlasSource.TRANSFORM_FLIP_H
	Make.with(
		generator.theme.floor_brush.add_tile(0, Vector2i(1, 0)), {alternative_tile = id, weight = 3}
	)
	generator.generate()
	check(absi(Make.cells_of(layer).values().count([0, Vector2i(1, 0), id]) - 1500) < 80)


func test_a_list_takes_scene_tiles():
	var marker = Marker2D.new()
	var scene = PackedScene.new()
	scene.pack(marker)
	marker.free()
	var generator = generator_of({floor = 0})
	var layer = generator.tile_map_layer
	var scenes = TileSetScenesCollectionSource.new()
	scenes.create_scene_tile(scene, 3)
	layer.tile_set.add_source(scenes, 1)
	generator.theme.door_brush = DungeonBrush2D.new()
	var tile = generator.theme.door_brush.add_tile(1, Vector2i.ZERO)
	expect_error("source 1 has no scene with the id 0")
	check_eq(generator.generate(), null)
	tile.alternative_tile = 3
	for _again in 2:
		generator.generate()
		await frames(3)
		var places = layer.get_children().map(func(node): return node.global_position)
		check_eq(places, [generator.cell_to_global(DOOR)])


func test_decoration_goes_on_its_kind_of_cell_and_never_on_a_door():
	var generator = generator_of({floor = 0}, "<...####\n....+,,#\n...>####")
	generator.decoration_layer = layer_of(3)
	var rule_of = func(tile, places):
		var settings = {brush = Make.tile_brush(tile), places = places, density = 1}
		return Make.with(DungeonDecoration2D.new(), settings)
	generator.theme.decorations = [
		rule_of.call(0, DungeonDecoration2D.PLACE_CORNERS),
		null,
		rule_of.call(1, DungeonDecoration2D.PLACE_ALONG_WALLS),
		rule_of.call(2, DungeonDecoration2D.PLACE_ROOMS | DungeonDecoration2D.PLACE_CORRIDORS),
	]
	var map = generator.generate()
	var layer = generator.decoration_layer
	check_eq(cells(layer, 0), [Vector2i(4, 1), Vector2i(1, 3)])
	check_eq([cells(layer, 1).size(), cells(layer, 2).size()], [5, 5])
	for cell in [map.start, map.exit, map.get_doors()[0].cells[0]]:
		check_eq(layer.get_cell_source_id(cell), -1)


func test_a_bad_decoration_rule_is_named():
	var flaws = {
		"decorations[0]: density is 2": {density = 2},
		"decorations[0]: places is 128": {places = 128},
		"decorations[0]: terrain is 0": {brush = TerrainKit.brush(0)},
	}
	for part in flaws:
		var generator = generator_of({floor = 0})
		generator.theme.decorations = [Make.with(DungeonDecoration2D.new(), flaws[part])]
		expect_error(part)
		check_eq(generator.generate(), null)
