@tool
class_name SheetArt
## Draws tile sheets. A mask's bits go clockwise from the top, and say where the terrain goes on.

const TILE := 8
const BITS: Array[int] = [12, 15, 0, 3, 4, 7, 8, 11]
## The orders in Godot 3's manual, and of an RPG Maker autotile. -1 is no tile.
const ROWS: Dictionary[int, Array] = {
	DungeonImporter.TEMPLATE_BLOB_47:
	[
		[16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112],
		[17, 21, 85, 81, 29, 127, 253, 113, 31, 119, -1, 245],
		[1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241],
		[0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193],
	],
	DungeonImporter.TEMPLATE_SIDES_16:
	[[16, 20, 84, 80], [17, 21, 85, 81], [1, 5, 69, 65], [0, 4, 68, 64]],
	DungeonImporter.TEMPLATE_CORNERS_16:
	[[112, 31, 253, 124], [221, 127, 255, 247], [7, 199, 223, 241], [-1, 28, 119, 193]],
	DungeonImporter.TEMPLATE_BOX_3X3: [[28, 124, 112], [31, 255, 241], [7, 199, 193]],
	DungeonImporter.TEMPLATE_RPG_MAKER: [[-1, 85], [28, 112], [7, 193]],
}


## A tile with a rim of one pixel wherever its terrain ends.
static func tile(mask: int) -> Image:
	var image := Image.create_empty(TILE, TILE, false, Image.FORMAT_RGBA8)
	image.fill(Color.GRAY)
	var last := TILE - 1
	var rims: Array[Rect2i] = [
		Rect2i(0, 0, TILE, 1),
		Rect2i(last, 0, 1, 1),
		Rect2i(last, 0, 1, TILE),
		Rect2i(last, last, 1, 1),
		Rect2i(0, last, TILE, 1),
		Rect2i(0, last, 1, 1),
		Rect2i(0, 0, 1, TILE),
		Rect2i(0, 0, 1, 1),
	]
	for bit: int in 8:
		if not mask & (1 << bit):
			image.fill_rect(rims[bit], Color.RED)
	return image


## A sheet of 14×6 green tiles, with [param template] at [param origin].
static func sheet(template: int, origin: Vector2i, margin := 0, separation := 0) -> Image:
	var step := TILE + separation
	var size := Vector2i(14, 6) * step + Vector2i.ONE * margin
	var image := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	image.fill(Color.GREEN)
	for y: int in ROWS[template].size():
		var row: Array = ROWS[template][y]
		for x: int in row.size():
			var mask: int = row[x]
			var at := (origin + Vector2i(x, y)) * step + Vector2i.ONE * margin
			if mask >= 0:
				image.blit_rect(tile(mask), Rect2i(0, 0, TILE, TILE), at)
	return image


## A sheet with tiles of 16 pixels and a box at (1, 0). While it lives, [param path] loads it.
static func stand_in(path: String) -> Texture2D:
	var image := sheet(DungeonImporter.TEMPLATE_BOX_3X3, Vector2i(1, 0))
	image.resize(image.get_width() * 2, image.get_height() * 2, Image.INTERPOLATE_NEAREST)
	var texture := ImageTexture.create_from_image(image)
	texture.take_over_path(path)
	return texture


## The mask of each tile of [param terrain] whose picture is the one that its peering bits need.
## [param ignored] has the bits that the art does not show.
static func right_masks(tile_set: TileSet, terrain: int, ignored := 0) -> Dictionary:
	var masks := {}
	for index: int in tile_set.get_source_count():
		var atlas: TileSetAtlasSource = tile_set.get_source(tile_set.get_source_id(index))
		var image := atlas.texture.get_image()
		for number: int in atlas.get_tiles_count():
			var coords := atlas.get_tile_id(number)
			var pixels := image.get_region(atlas.get_tile_texture_region(coords)).get_data()
			for alternative: int in atlas.get_alternative_tiles_count(coords):
				var data := atlas.get_tile_data(coords, alternative)
				if data.terrain == terrain and pixels == tile(_mask(data) & ~ignored).get_data():
					masks[_mask(data)] = true
	return masks


static func _mask(data: TileData) -> int:
	var mask := 0
	for bit: int in 8:
		if data.get_terrain_peering_bit(BITS[bit] as TileSet.CellNeighbor) == data.terrain:
			mask |= 1 << bit
	return mask
