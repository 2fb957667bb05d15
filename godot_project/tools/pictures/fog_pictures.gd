extends Pictures
## Fog of war in 2D and in 3D, after a walk along the main path.

const SIZE := Vector2i(560, 400)
const STEPS := 38


func _draw_all() -> void:
	var images: Dictionary[String, Image] = {
		"DungeonFog2D": await render(_flat(), SIZE),
		"DungeonFog3D": await render(_spatial(), SIZE),
	}
	await save_sheet("fog", images, 2)


func _flat() -> Node:
	var generator := DungeonGenerator2D.new()
	var fog := DungeonFog2D.new()
	var camera := Camera2D.new()
	fog.generator = generator
	generator.ready.connect(
		func() -> void: camera.position = generator.cell_to_global(_walk(generator, fog))
	)
	return _scene(generator, fog, camera)


func _spatial() -> Node:
	var generator := DungeonGenerator3D.new()
	var fog := DungeonFog3D.new()
	var camera := Camera3D.new()
	var sun := DirectionalLight3D.new()
	fog.generator = generator
	sun.light_energy = 1.8
	camera.fov = 45.0
	camera.rotation_degrees.x = -60.0
	camera.add_child(sun)
	generator.ready.connect(
		func() -> void:
			camera.position = generator.cell_to_global(_walk(generator, fog)) + Vector3(0, 45, 26)
	)
	return _scene(generator, fog, camera)


func _scene(generator: Node, fog: Node, camera: Node) -> Node:
	generator.set("seed", 1)
	generator.set("population", DungeonPopulation.new())
	fog.set("fade_seconds", 0.0)
	var scene := Node.new()
	for child: Node in [generator, fog, camera]:
		scene.add_child(child)
	return scene


## Returns the cell where the walk ends.
func _walk(generator: Node, fog: Node) -> Vector2i:
	var map: DungeonMap = generator.call("generate")
	var path := map.find_path(map.start, map.exit).slice(0, STEPS)
	for cell: Vector2i in path:
		fog.call("reveal", cell)
	return path[-1]
