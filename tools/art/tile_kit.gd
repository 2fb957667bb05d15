extends RefCounted
## Lays the tiles out in an atlas and makes a TileSet of it.

enum Terrain { FLOOR, CORRIDOR, DOOR, WALL }
## Rows of the atlas. Users' scenes refer to tiles by their place, so nothing may move.
enum Row { FLOOR, CORRIDOR, DOOR_AND_STAIRS, DECORATION, FIRST_WALL }

const GroundTiles := preload("res://ground_tiles.gd")
const Look := preload("res://look.gd")
const Sprites := preload("res://sprites.gd")
const TextResource := preload("res://text_resource.gd")
const WallTiles := preload("res://wall_tiles.gd")

const TILE := Vector2i(16, 16)
const ATLAS_TILES := Vector2i(12, 8)
const TERRAIN_COLORS: Array[Color] = [
	Color("5fb4e8"), Color("e8c85f"), Color("7ed66b"), Color("e86a5f")
]
const WHOLE_CELL: Array[Vector2] = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
## In the order of a wall mask's bits.
const PEERING_BITS: Array[TileSet.CellNeighbor] = [
	TileSet.CELL_NEIGHBOR_TOP_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER,
]

var _tile_set := TileSet.new()
var _source := TileSetAtlasSource.new()
var _canvas := CanvasTexture.new()
var _atlas := Image.create_empty(
	ATLAS_TILES.x * TILE.x, ATLAS_TILES.y * TILE.y, false, Image.FORMAT_RGBA8
)


static func build(look: Look) -> TileSet:
	var kit := new()
	kit._add_ground(look)
	kit._add_sprites(look)
	kit._add_walls(look)
	kit._canvas.diffuse_texture = TextResource.embedded(kit._atlas, "pixels")
	return kit._tile_set


func _init() -> void:
	_tile_set.add_physics_layer()
	_tile_set.add_occlusion_layer()
	_tile_set.add_terrain_set()
	_tile_set.set_terrain_set_mode(0, TileSet.TERRAIN_MODE_MATCH_CORNERS_AND_SIDES)
	for terrain: int in Terrain.values():
		_tile_set.add_terrain(0)
		_tile_set.set_terrain_name(0, terrain, Terrain.find_key(terrain).to_lower())
		_tile_set.set_terrain_color(0, terrain, TERRAIN_COLORS[terrain])
	# A CanvasTexture's own filter keeps pixels crisp whatever the project's default is.
	_canvas.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	# Tiles can only be made inside a texture, so the blank atlas stands in until it is drawn.
	_canvas.diffuse_texture = ImageTexture.create_from_image(_atlas)
	_source.texture = TextResource.named(_canvas, "texture")
	_tile_set.add_source(TextResource.named(_source, "atlas"), 0)


func _add_ground(look: Look) -> void:
	for variant in GroundTiles.PROBABILITIES.size():
		var room := GroundTiles.floor_tile(look, variant)
		var corridor := GroundTiles.corridor_tile(look, variant)
		for tile: TileData in [
			_add_terrain_tile(Vector2i(variant, Row.FLOOR), room, Terrain.FLOOR),
			_add_terrain_tile(Vector2i(variant, Row.CORRIDOR), corridor, Terrain.CORRIDOR),
		]:
			tile.probability = GroundTiles.PROBABILITIES[variant]
	_add_terrain_tile(Vector2i(0, Row.DOOR_AND_STAIRS), GroundTiles.door_tile(look), Terrain.DOOR)


func _add_sprites(look: Look) -> void:
	_add_tile(Vector2i(1, Row.DOOR_AND_STAIRS), Sprites.draw(look, Sprites.STAIRS_UP))
	_add_tile(Vector2i(2, Row.DOOR_AND_STAIRS), Sprites.draw(look, Sprites.STAIRS_DOWN))
	for column in Sprites.DECORATION.size():
		_add_tile(Vector2i(column, Row.DECORATION), Sprites.draw(look, Sprites.DECORATION[column]))


func _add_walls(look: Look) -> void:
	var walls := WallTiles.new(look)
	var occluder := OccluderPolygon2D.new()
	occluder.polygon = WHOLE_CELL
	TextResource.named(occluder, "whole_cell")
	for row in WallTiles.SHEET.size():
		for column in ATLAS_TILES.x:
			var mask: int = WallTiles.SHEET[row][column]
			if mask == WallTiles.GAP:
				continue
			var coords := Vector2i(column, Row.FIRST_WALL + row)
			var tile := _add_terrain_tile(coords, walls.draw(mask), Terrain.WALL)
			for bit in PEERING_BITS.size():
				if mask & (1 << bit):
					tile.set_terrain_peering_bit(PEERING_BITS[bit], Terrain.WALL)
			tile.add_collision_polygon(0)
			tile.set_collision_polygon_points(0, 0, WHOLE_CELL)
			tile.add_occluder_polygon(0)
			tile.set_occluder_polygon(0, 0, occluder)


func _add_terrain_tile(coords: Vector2i, image: Image, terrain: Terrain) -> TileData:
	var tile := _add_tile(coords, image)
	tile.terrain_set = 0
	tile.terrain = terrain
	return tile


func _add_tile(coords: Vector2i, image: Image) -> TileData:
	var size := _source.texture_region_size
	_atlas.blit_rect(image, Rect2i(Vector2i.ZERO, size), coords * size)
	_source.create_tile(coords)
	return _source.get_tile_data(coords, 0)
