extends RefCounted
## Makes the TileSet of the surfaces, with one atlas for each.
##
## The ids and places are those of rust/core/src/tiling/surface_art.rs. Baked scenes refer to
## them, so nothing may move.

enum Sheet {
	WATER, LAVA, PIT, SHALLOWS, GRASS, BRIDGE, LIQUID, PATCH, DEEP_WATER, STAIR_UP, STAIR_DOWN
}

const Look := preload("res://look.gd")
const Shore := preload("res://shore.gd")
const StairTiles := preload("res://stair_tiles.gd")
const SurfaceTiles := preload("res://surface_tiles.gd")
const TextResource := preload("res://text_resource.gd")
const TileKit := preload("res://tile_kit.gd")

const COLUMNS := 8
## More pictures of the tile without a shore, which follow the 47 shapes.
const VARIANTS := 3
const BLOCKING: Array[Sheet] = [
	Sheet.WATER,
	Sheet.LAVA,
	Sheet.PIT,
	Sheet.LIQUID,
	Sheet.DEEP_WATER,
	Sheet.STAIR_UP,
	Sheet.STAIR_DOWN
]


static func build(look: Look) -> TileSet:
	var tiles := SurfaceTiles.new(look)
	var tile_set := TileSet.new()
	tile_set.add_physics_layer()
	for sheet: Sheet in Sheet.values():
		var sheet_name: String = Sheet.find_key(sheet).to_lower()
		var images: Array[Image]
		match sheet:
			Sheet.BRIDGE:
				images = _bridges(tiles)
			Sheet.STAIR_UP, Sheet.STAIR_DOWN:
				images = StairTiles.build(look, sheet == Sheet.STAIR_UP)
			_:
				images = _shapes(Callable(tiles, sheet_name))
		_add_source(tile_set, sheet, sheet_name, images)
	return tile_set


static func _shapes(draw: Callable) -> Array[Image]:
	var images: Array[Image] = []
	for mask in Shore.masks():
		images.append(draw.call(mask, 0))
	for variant in VARIANTS:
		images.append(draw.call(Shore.WHOLE, variant + 1))
	return images


static func _bridges(tiles: SurfaceTiles) -> Array[Image]:
	var images: Array[Image] = []
	for index in 8:
		images.append(tiles.bridge(index & 4 != 0, index & 1 != 0, index & 2 != 0))
	return images


static func _add_source(tile_set: TileSet, sheet: Sheet, id: String, images: Array[Image]) -> void:
	var size := Vector2i(COLUMNS, ceili(float(images.size()) / COLUMNS)) * TileKit.TILE
	var atlas := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	for index in images.size():
		var whole := Rect2i(Vector2i.ZERO, TileKit.TILE)
		atlas.blit_rect(images[index], whole, _place(index) * TileKit.TILE)
	var canvas := CanvasTexture.new()
	canvas.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	canvas.diffuse_texture = TextResource.embedded(atlas, id + "_pixels")
	var source := TileSetAtlasSource.new()
	source.resource_name = id
	source.texture = TextResource.named(canvas, id + "_texture")
	tile_set.add_source(TextResource.named(source, id), sheet)
	for index in images.size():
		source.create_tile(_place(index))
		if sheet in BLOCKING:
			var tile := source.get_tile_data(_place(index), 0)
			tile.add_collision_polygon(0)
			tile.set_collision_polygon_points(0, 0, TileKit.WHOLE_CELL)


static func _place(index: int) -> Vector2i:
	return Vector2i(index % COLUMNS, floori(float(index) / COLUMNS))
