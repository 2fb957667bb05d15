extends Pictures
## The pictures of docs/modifiers.md, and the one at the top of the README.

const FLOORS := "res://addons/dungeon_generator/floors/%s.tres"
const THEMES := "res://addons/dungeon_generator/themes/%s_%s.tres"
const TILE := 16
const SEEDS: Dictionary[String, int] = {
	"flooded_crypt": 11, "lava_keep": 14, "overgrown_ruins": 5, "mine_and_temple": 3
}
const STEP_SIZE := Vector2i(44, 28)
const SURFACES := """
###################
#..:::.....^^.....#
#.::~~:...^^^..__.#
#<:~~~~:..===.___.#
#.:~~~::;.^^^.___.#
#..:::;;;;.^^....>#
###################
"""


func _draw_all() -> void:
	await _draw_presets()
	await _draw_steps()
	await _draw_surfaces()


func _draw_presets() -> void:
	var images: Dictionary[String, Image] = {}
	for file: String in SEEDS:
		var preset: DungeonFloor = load(FLOORS % file)
		var generator := DungeonGenerator2D.new()
		generator.floors = [preset]
		generator.seed = SEEDS[file]
		images[preset.resource_name] = await _shot_2d(generator, 10)
	await save_sheet("modifiers/presets", images, 2)

	var keep := DungeonGenerator3D.new()
	keep.floors = [load(FLOORS % "lava_keep")]
	keep.seed = SEEDS["lava_keep"]
	save("modifiers/keep_3d", await _shot_3d(keep, Vector2i(1200, 600), 1.0))


func _draw_steps() -> void:
	var lakes := changed(DungeonSurfaceModifier.new(), {shore_surface = &"shallows"})
	var river := {surface = &"lava", shape = DungeonSurfaceModifier.SHAPE_RIVER}
	var crypt: DungeonFloor = load(FLOORS % "flooded_crypt")
	var steps: Dictionary[String, Resource] = {
		"No modifier": null,
		"Surface: lakes with a shore": lakes,
		"Surface: a river": changed(DungeonSurfaceModifier.new(), river),
		"Vault": crypt.layout_modifiers[1],
		"Room shape": changed(DungeonRoomShapeModifier.new(), {rectangle_weight = 0.0}),
		"Erosion": DungeonErosionModifier.new(),
		"Blend": DungeonBlendModifier.new(),
		"Script": _script_of_the_manual().new(),
	}
	var images: Dictionary[String, Image] = {}
	for caption: String in steps:
		var generator := DungeonGenerator2D.new()
		generator.layout = changed(crypt.layout, {size = STEP_SIZE})
		generator.layout_modifiers = [steps[caption]]
		generator.seed = 1
		images[caption] = await _shot_2d(generator, 10)
	await save_sheet("modifiers/steps", images, 2)


func _draw_surfaces() -> void:
	var layout := changed(DungeonDrawnLayout.new(), {text = SURFACES})
	var images: Dictionary[String, Image] = {}
	for look: String in ["stone", "earth", "moss"]:
		var flat := DungeonGenerator2D.new()
		flat.layout = layout
		flat.theme = load(THEMES % [look, "2d"])
		images[look + "_2d"] = await _shot_2d(flat, 2 * TILE)
		var spatial := DungeonGenerator3D.new()
		spatial.layout = layout
		spatial.theme = load(THEMES % [look, "3d"])
		images[look + "_3d"] = await _shot_3d(spatial, images[look + "_2d"].get_size(), 0.72)
	await save_sheet("modifiers/surfaces", images, 2)


func _script_of_the_manual() -> GDScript:
	var page := OS.get_cmdline_user_args()[-1].path_join("../modifiers.md")
	var block := FileAccess.get_file_as_string(page).get_slice("```gdscript\n@tool\n", 1)
	var script := GDScript.new()
	script.source_code = block.get_slice("```", 0)
	script.reload()
	return script


## Smaller tiles are scaled down afterwards, so that no thin line is lost.
func _shot_2d(generator: DungeonGenerator2D, pixels_per_cell: int) -> Image:
	var drawn := maxi(pixels_per_cell, TILE)
	generator.scale = Vector2.ONE * drawn / TILE
	var size := generator.generate().size
	var image := await render(generator, size * drawn)
	image.resize(size.x * pixels_per_cell, size.y * pixels_per_cell, Image.INTERPOLATE_LANCZOS)
	return image


## [param distance] is that of the camera, in widths of the level.
func _shot_3d(generator: DungeonGenerator3D, size: Vector2i, distance: float) -> Image:
	var cells := generator.generate().size
	var camera := Camera3D.new()
	camera.fov = 32.0
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = BACKGROUND
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.6, 0.62, 0.75)
	var middle := Vector3(cells.x, -1.0, cells.y * 1.15)
	camera.look_at_from_position(middle + Vector3(0, 0.78, 0.62) * 2.0 * cells.x * distance, middle)
	var sun := DirectionalLight3D.new()
	sun.rotation = Vector3(-1.0, -0.6, 0.0)
	generator.add_child(camera)
	generator.add_child(sun)
	return await render(generator, size)
