class_name TerrainKit
## Builds TileSets with terrains, and counts the seams in a layer painted with one.

## Godot's peering bits, clockwise from a side, so that the odd ones are corners.
const SQUARE_BITS: Array[int] = [0, 3, 4, 7, 8, 11, 12, 15]
const ISOMETRIC_BITS: Array[int] = [2, 5, 6, 9, 10, 13, 14, 1]
const AROUND: Array[Vector2i] = [
	Vector2i(1, 0),
	Vector2i(1, 1),
	Vector2i(0, 1),
	Vector2i(-1, 1),
	Vector2i(-1, 0),
	Vector2i(-1, -1),
	Vector2i(0, -1),
	Vector2i(1, -1),
]
const SIDES := 0b01010101
const CORNERS := 0b10101010
const FULL := 0b11111111

var tile_set := TileSet.new()
var _mode: TileSet.TerrainMode


func _init(mode: TileSet.TerrainMode, shape := TileSet.TILE_SHAPE_SQUARE) -> void:
	_mode = mode
	tile_set.tile_shape = shape
	tile_set.add_terrain_set()
	tile_set.set_terrain_set_mode(0, mode)


## Every pattern of the mode, with a bit set where a tile's own terrain goes on. The first has
## none, and the last all.
func masks() -> Array[int]:
	var result: Array[int] = []
	for mask: int in 256:
		var between_sides := (mask << 1) & ((mask >> 1) | (mask << 7))
		var allowed: int = [SIDES | (CORNERS & between_sides), CORNERS, SIDES][_mode]
		if mask & ~allowed == 0:
			result.append(mask)
	return result


## Adds a terrain whose tiles end in [param edge], in a source with the terrain's number. A tile's
## atlas x is its mask.
func add_terrain(name: String, patterns: Array, edge := -1) -> int:
	var terrain := tile_set.get_terrains_count(0)
	tile_set.add_terrain(0)
	tile_set.set_terrain_name(0, terrain, name)
	var source := add_source(terrain)
	for mask: int in patterns:
		source.create_tile(Vector2i(mask, 0))
		mark(source.get_tile_data(Vector2i(mask, 0), 0), terrain, mask, edge)
	return terrain


func add_source(id: int) -> TileSetAtlasSource:
	var source := TileSetAtlasSource.new()
	source.texture_region_size = Vector2i.ONE
	source.use_texture_padding = false
	var blank := Image.create_empty(256, 4, false, Image.FORMAT_RGB8)
	source.texture = ImageTexture.create_from_image(blank)
	tile_set.add_source(source, id)
	return source


func mark(tile: TileData, terrain: int, mask: int, edge := -1) -> void:
	tile.terrain_set = 0
	tile.terrain = terrain
	var is_square := tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE
	for index: int in 8:
		var bit := (SQUARE_BITS if is_square else ISOMETRIC_BITS)[index] as TileSet.CellNeighbor
		if tile.is_valid_terrain_peering_bit(bit):
			tile.set_terrain_peering_bit(bit, terrain if mask & (1 << index) else edge)


static func brush(terrain: int) -> DungeonBrush2D:
	return Make.with(DungeonBrush2D.new(), {terrain = terrain})


## The pairs of square tiles in [param rect] that disagree about a side or corner they share.
static func seams(layer: TileMapLayer, rect: Rect2i) -> int:
	var count := 0
	for cell: Vector2i in layer.get_used_cells():
		for step: Vector2i in AROUND.slice(0, 4):
			if rect.has_point(cell) and rect.has_point(cell + step):
				count += 1 if _disagree(layer, cell, step) else 0
	return count


static func _disagree(layer: TileMapLayer, cell: Vector2i, step: Vector2i) -> bool:
	var ours := layer.get_cell_tile_data(cell)
	var theirs := layer.get_cell_tile_data(cell + step)
	for index: int in 8:
		# The same point, in half cells from the neighbour's middle.
		var their_index := AROUND.find(AROUND[index] - 2 * step)
		var bit := SQUARE_BITS[index] as TileSet.CellNeighbor
		if their_index >= 0 and ours.is_valid_terrain_peering_bit(bit):
			var their_bit := SQUARE_BITS[their_index] as TileSet.CellNeighbor
			if ours.get_terrain_peering_bit(bit) != theirs.get_terrain_peering_bit(their_bit):
				return true
	return false
