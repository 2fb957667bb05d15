extends Pictures
## The pictures of docs/worlds.md.

const THEMES := "res://addons/dungeon_generator/themes/%s.tres"
const TILE := 16


func _draw_all() -> void:
	var layouts: Array[Resource] = [
		DungeonCaveLayout.new(),
		DungeonWalkerLayout.new(),
		DungeonBspLayout.new(),
		DungeonMazeLayout.new(),
		DungeonRoomGridLayout.new(),
		DungeonConnectorLayout.new(),
	]
	var images: Dictionary[String, Image] = {}
	for layout: Resource in layouts:
		var world := DungeonWorld2D.new()
		world.layout = layout
		images[layout.get_class()] = _image_of_chunks(world, 2, 2)
		world.free()
	await save_sheet("worlds/layouts", images)

	var scene: PackedScene = load("res://mine/mine_2d.tscn")
	var mine := scene.instantiate()
	save("worlds/rings", _image_of_chunks(mine.get_node("World") as DungeonWorld2D, 7, 2))
	mine.free()
	await _draw_corner()


## The chunks within [param radius] of chunk (0, 0), without their spawns.
func _image_of_chunks(world: DungeonWorld2D, radius: int, pixels_per_cell: int) -> Image:
	var size := world.chunk_size * (2 * radius + 1)
	var image := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	for y: int in 2 * radius + 1:
		for x: int in 2 * radius + 1:
			var map := world.make_chunk_map(Vector2i(x - radius, y - radius))
			var part := map.to_image([], [Color.TRANSPARENT])
			image.blit_rect(part, Rect2i(Vector2i.ZERO, map.size), Vector2i(x, y) * map.size)
	image.resize(size.x * pixels_per_cell, size.y * pixels_per_cell, Image.INTERPOLATE_NEAREST)
	return image


## Four chunks meet in the middle of the picture.
func _draw_corner() -> void:
	var world := DungeonWorld2D.new()
	world.layout = DungeonCaveLayout.new()
	world.layout_modifiers = [DungeonSurfaceModifier.new()]
	world.theme = load(THEMES % "earth_2d")
	world.position = Vector2(30, 17) * TILE
	await save_node("worlds/corner", world, Vector2i(world.position * 2.0))
