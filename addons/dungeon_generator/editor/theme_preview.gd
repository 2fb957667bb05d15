@tool
extends SubViewportContainer
## Shows a small dungeon with a theme that is being imported.

const DRAWING := """
	##############
	#.....########
	#.<...+,,,,,##
	#.....#####,##
	#..#..#####+##
	#.....###....#
	###+#####....#
	###,,,,,+..>.#
	#########....#
	##############
"""
const CELLS := Vector2(14, 10)

var _viewport := SubViewport.new()
var _level: Node


func _init() -> void:
	stretch = true
	custom_minimum_size = CELLS * 16 * EditorInterface.get_editor_scale()
	size_flags_vertical = SIZE_EXPAND_FILL
	_viewport.own_world_3d = true
	_viewport.transparent_bg = true
	_viewport.size_changed.connect(_fit)
	add_child(_viewport)


## Shows nothing for null. Returns the generator's error, or an empty string.
func show_theme(shown: Resource) -> String:
	if _level != null:
		_level.free()
		_level = null
	if shown == null:
		return ""
	# Outside the tree, a generator makes no preview of its own.
	var generator: Node
	if shown is DungeonTheme2D:
		_level = TileMapLayer.new()
		generator = DungeonGenerator2D.new()
	else:
		_level = GridMap.new()
		generator = DungeonGenerator3D.new()
		# A ceiling would hide everything else.
		shown = shown.duplicate()
		shown.set("ceiling_brush", null)
	_viewport.add_child(_level)
	var layout := DungeonDrawnLayout.new()
	layout.text = DRAWING
	generator.set("layout", layout)
	generator.set("theme", shown)
	generator.set("grid_map" if _level is GridMap else "tile_map_layer", _level)
	generator.call("generate")
	var error: String = generator.call("get_last_error")
	generator.free()
	if _level is GridMap:
		_add_camera(_level as GridMap)
	_fit()
	return error


func _fit() -> void:
	var layer := _level as TileMapLayer
	if layer != null and layer.tile_set != null:
		var pixels := CELLS * Vector2(layer.tile_set.tile_size)
		var room := Vector2(_viewport.size)
		layer.scale = Vector2.ONE * minf(room.x / pixels.x, room.y / pixels.y)
		layer.position = (room - pixels * layer.scale) / 2.0


func _add_camera(grid: GridMap) -> void:
	var camera := Camera3D.new()
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.keep_aspect = Camera3D.KEEP_WIDTH
	camera.size = (CELLS.x + 2.0) * grid.cell_size.x
	camera.far = camera.size * 4.0
	camera.rotation_degrees = Vector3(-60, 12, 0)
	var middle := Vector3(CELLS.x / 2.0, 1.0, CELLS.y / 2.0) * grid.cell_size
	camera.position = middle + camera.basis.z * camera.size
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.4, 0.4, 0.4)
	var light := DirectionalLight3D.new()
	light.rotation_degrees = Vector3(-30, 50, 0)
	light.light_energy = 0.7
	grid.add_child(camera)
	grid.add_child(light)
