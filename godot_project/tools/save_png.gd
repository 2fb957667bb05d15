extends SceneTree
## Saves a picture of a dungeon, for a machine with no display. The last argument is its path.

const PIXELS_PER_CELL := 12


func _initialize() -> void:
	var generator := DungeonGenerator.new()
	generator.use_random_seed = true
	var image := generator.generate().to_image()
	generator.free()
	var size := image.get_size() * PIXELS_PER_CELL
	image.resize(size.x, size.y, Image.INTERPOLATE_NEAREST)
	quit(image.save_png(OS.get_cmdline_user_args()[-1]))
