extends Pictures
## The pictures of the page on storeys.

const ADDON := "res://addons/dungeon_generator/"
const VIEW := Vector2i(440, 330)
const EYES := Vector3.UP * 1.5


func _draw_all() -> void:
	var descent := map_of(load(ADDON + "presets/stack_descent.tres"))
	var storeys: Dictionary[String, Image] = {}
	for index: int in descent.get_storey_count():
		storeys["Storey %d" % index] = image_of(descent.get_storey(index))
	await save_sheet("storeys/descent", storeys, 4)

	var views: Dictionary[String, Image] = {}
	views["The tower preset"] = await _tower()
	views["The foot of a stair"] = await _inside(_look_at_stair.bind(true))
	views["The head of a stair"] = await _inside(_look_at_stair.bind(false))
	views["An open hall"] = await _inside(_look_into_hall)
	await save_sheet("storeys/3d", views, 2)

	var layers: Dictionary[String, Image] = {}
	for storey: int in 2:
		layers["visible_storey = %d" % storey] = await _flat(storey)
	await save_sheet("storeys/2d", layers, 2)


func _small_stack() -> DungeonStackLayout:
	var layout := DungeonStackLayout.new()
	layout.size = Vector2i(28, 18)
	layout.open_hall_chance = 1.0
	return layout


func _environment() -> Environment:
	var environment := Environment.new()
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = Color(0.6, 0.6, 0.7)
	return environment


func _flat(storey: int) -> Image:
	var generator := DungeonGenerator2D.new()
	generator.layout = _small_stack()
	generator.seed = 3
	generator.visible_storey = storey
	return await render(generator, _small_stack().size * 16)


func _tower() -> Image:
	var generator := DungeonGenerator3D.new()
	generator.layout = load(ADDON + "presets/stack_tower.tres")
	generator.visible_storey = 3
	generator.auto_camera = false
	var camera := Camera3D.new()
	camera.fov = 40.0
	camera.look_at_from_position(Vector3(75, 55, 85), Vector3(26, 0, 26))
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-55, 25, 0)
	sun.shadow_enabled = true
	camera.environment = _environment()
	generator.add_child(camera)
	generator.add_child(sun)
	return await render(generator, VIEW)


## [param aim] gets the map, the generator and the camera.
func _inside(aim: Callable) -> Image:
	var generator := DungeonGenerator3D.new()
	generator.layout = _small_stack()
	generator.seed = 3
	generator.theme = load(ADDON + "themes/panels_3d.tres")
	generator.auto_camera = false
	var camera := Camera3D.new()
	camera.environment = _environment()
	var grid := GridMap.new()
	grid.cell_octant_size = 4
	grid.add_child(camera)
	grid.add_child(generator)
	generator.generated.connect(aim.bind(generator, camera))
	return await render(grid, VIEW)


func _look_at_stair(
	map: DungeonMap, generator: DungeonGenerator3D, camera: Camera3D, is_foot: bool
) -> void:
	var stair := map.get_stairs()[0]
	var storey := 1 if is_foot else 0
	var cell := stair.to + stair.facing if is_foot else stair.from
	var from := generator.cell_to_global(cell + Vector2i.LEFT * (2 if is_foot else 1), storey)
	var goal := generator.cell_to_global(stair.cells[1], storey) + (EYES if is_foot else -EYES / 2)
	camera.look_at_from_position(from + EYES, goal)


func _look_into_hall(map: DungeonMap, generator: DungeonGenerator3D, camera: Camera3D) -> void:
	var cells := map.get_storey(1).get_surface_cells(&"@opening")
	var from := generator.cell_to_global(cells[0] - Vector2i.ONE, 1)
	camera.look_at_from_position(from + EYES * 1.5, generator.cell_to_global(cells[-1], 2))
