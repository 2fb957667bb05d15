extends "res://tile_kit.gd"
## The TileSet of the three-quarter view. Source 0 has the flat tiles, in the places that they have
## in the other TileSets. Source 1 has the walls, and source 2 the doors.

enum Upright { WALL_FACE = Terrain.WALL + 1, WALL_FACE_THIN, SIDE_DOOR }

const FaceTiles := preload("res://face_tiles.gd")

const BANNER := Vector2i(8, Row.DECORATION)
const ACROSS: Array[int] = [FaceTiles.LEFT, 0, FaceTiles.RIGHT, FaceTiles.LEFT | FaceTiles.RIGHT]
const DOWN: Array[int] = [FaceTiles.TOP, 0, FaceTiles.BOTTOM, FaceTiles.TOP | FaceTiles.BOTTOM]
const FACE_PROBABILITIES: Array[float] = [1.0, 1.0, 0.15]
const FIRST_FACE_ROW := 4
const THIN_ROW := 8

var _occluder := OccluderPolygon2D.new()


func build_upright(look: Look) -> TileSet:
	for terrain: int in Upright.values():
		_tile_set.add_terrain(0)
		_tile_set.set_terrain_name(0, terrain, Upright.find_key(terrain).to_lower())
		_tile_set.set_terrain_color(0, terrain, Color.from_hsv(0.1 * terrain + 0.3, 0.6, 0.9))
	_occluder.polygon = WHOLE_CELL
	TextResource.named(_occluder, "whole_cell")
	_add_flat_tiles(look)
	var art := FaceTiles.new(look)
	_begin_source(1, FaceTiles.WALL, Vector2i(ATLAS_TILES.x, THIN_ROW + 1))
	_add_tops(art)
	_add_faces(art)
	_begin_source(2, FaceTiles.DOOR, Vector2i(4, 2))
	_add_doors(art)
	_canvas.diffuse_texture = TextResource.embedded(_atlas, "pixels_2")
	return _tile_set


func _add_flat_tiles(look: Look) -> void:
	_add_ground(look)
	_source.remove_tile(Vector2i(0, Row.DOOR_AND_STAIRS))
	_atlas.fill_rect(Rect2i(Vector2i(0, Row.DOOR_AND_STAIRS) * TILE, TILE), Color(0, 0, 0, 0))
	_add_sprites(look)
	# What lies on the floor is drawn before whoever stands on it.
	for column in Sprites.DECORATION.size():
		_source.get_tile_data(Vector2i(column, Row.DECORATION), 0).y_sort_origin = -12
	var banner := _add_tile(BANNER, Sprites.draw(look, Sprites.BANNER))
	banner.texture_origin.y = 4
	banner.y_sort_origin = 1


func _add_tops(art: FaceTiles) -> void:
	for row in WallTiles.SHEET.size():
		for column in ATLAS_TILES.x:
			var mask: int = WallTiles.SHEET[row][column]
			if mask == WallTiles.GAP:
				continue
			var tile := _add_wall(Vector2i(column, row), art.top(mask), Terrain.WALL, mask)
			# The walls of a secret passage must not show on the wall above them.
			if mask & FaceTiles.TOP and mask & FaceTiles.BOTTOM:
				tile.y_sort_origin = -TILE.y - 1


func _add_faces(art: FaceTiles) -> void:
	for x in ACROSS.size():
		var thin := art.thin(ACROSS[x])
		_add_wall(Vector2i(x, THIN_ROW), thin, Upright.WALL_FACE_THIN, _mask(ACROSS[x] | DOWN[3]))
		for y in DOWN.size():
			var edges := ACROSS[x] | DOWN[y]
			for variant in FACE_PROBABILITIES.size():
				var coords := Vector2i(x + 4 * variant, FIRST_FACE_ROW + y)
				var tile := _add_wall(
					coords, art.face(edges, variant), Upright.WALL_FACE, _mask(edges)
				)
				tile.probability = FACE_PROBABILITIES[variant]


func _add_doors(art: FaceTiles) -> void:
	for x in ACROSS.size():
		var across := _mask(ACROSS[x] | DOWN[3])
		_add_upright(Vector2i(x, 0), art.door(ACROSS[x]), Terrain.DOOR, across).y_sort_origin = 7
		var down := _mask(DOWN[x] | ACROSS[3])
		var side := _add_upright(Vector2i(x, 1), art.side_door(DOWN[x]), Upright.SIDE_DOOR, down)
		side.y_sort_origin = -12


## A face has no occluder, so that the lights before it reach it.
func _add_wall(coords: Vector2i, image: Image, terrain: int, mask: int) -> TileData:
	var tile := _add_upright(coords, image, terrain, mask)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(0, 0, WHOLE_CELL)
	if terrain != Upright.WALL_FACE:
		tile.add_occluder_polygon(0)
		tile.set_occluder_polygon(0, 0, _occluder)
	return tile


## A tile whose picture stands on the bottom of its cell.
func _add_upright(coords: Vector2i, image: Image, terrain: int, mask: int) -> TileData:
	var tile := _add_tile(coords, image)
	tile.texture_origin.y = (image.get_height() - TILE.y) >> 1
	tile.terrain_set = 0
	tile.terrain = terrain
	for bit in PEERING_BITS.size():
		if mask & (1 << bit):
			tile.set_terrain_peering_bit(PEERING_BITS[bit], terrain)
	return tile


## The neighbours of a cell in a rectangle, if the cell has those [param edges].
func _mask(edges: int) -> int:
	var mask := 0
	for bit in PEERING_BITS.size():
		var sides := 1 << bit if bit % 2 == 0 else 1 << (bit - 1) | 1 << ((bit + 1) % 8)
		mask |= int(edges & sides == 0) << bit
	return mask


## Ends the current source, and makes new tiles go into one with that id.
func _begin_source(id: int, tile_size: Vector2i, count: Vector2i) -> void:
	_canvas.diffuse_texture = TextResource.embedded(_atlas, "pixels_%d" % (id - 1))
	var size := count * tile_size
	_atlas = Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	_canvas = CanvasTexture.new()
	_canvas.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	_canvas.diffuse_texture = ImageTexture.create_from_image(_atlas)
	_source = TileSetAtlasSource.new()
	_source.texture_region_size = tile_size
	_source.texture = TextResource.named(_canvas, "texture_%d" % id)
	_tile_set.add_source(TextResource.named(_source, "atlas_%d" % id), id)
