extends Pictures
## The pictures of docs/themes.md and docs/walls_3d.md.

const THEME := "res://addons/dungeon_generator/themes/%s_%s.tres"
const PANELS: MeshLibrary = preload("res://addons/dungeon_generator/art/panel_library.tres")
const DRAWING := """
###############
#.....#.......#
#..<..+...#...#
#.....#.......#
###+#####..####
  #,#  #....#
  #,####...>#
  #,,,,+....#
  ###########
"""
const SCENE_SIZE := Vector2i(300, 200)
const SLOT_SIZE := Vector2i(130, 100)
const WALL_COLOR := Color("b9a58a")
const FLOOR_COLOR := Color("566078")
## The sides that each slot's mesh reaches or closes, in map directions.
const WALL_KIT: Dictionary[String, Array] = {
	"wall_straight": [Vector2.LEFT, Vector2.RIGHT],
	"wall_corner": [Vector2.LEFT, Vector2.DOWN],
	"wall_t": [Vector2.LEFT, Vector2.RIGHT, Vector2.DOWN],
	"wall_cross": [Vector2.LEFT, Vector2.RIGHT, Vector2.DOWN, Vector2.UP],
	"wall_end": [Vector2.LEFT],
	"wall_pillar": [],
}
const FLOOR_KIT: Dictionary[String, Array] = {
	"floor_open": [],
	"floor_one_wall": [Vector2.UP],
	"floor_corner": [Vector2.UP, Vector2.LEFT],
	"floor_corridor": [Vector2.LEFT, Vector2.RIGHT],
	"floor_dead_end": [Vector2.LEFT, Vector2.UP, Vector2.RIGHT],
}


func _draw_all() -> void:
	await _draw_ready_made()
	await _draw_brushes()
	await _draw_kit("wall_kit", WALL_KIT, true)
	await _draw_kit("floor_kit", FLOOR_KIT, false)
	await _draw_edge_kit()


func _draw_edge_kit() -> void:
	var images: Dictionary[String, Image] = {}
	for slot: String in ["edge_wall", "edge_door", "edge_pillar"]:
		var stage := Node3D.new()
		var places: Dictionary[String, Vector3] = {"floor": Vector3.BACK}
		places[slot] = Vector3.LEFT if slot == "edge_pillar" else Vector3.ZERO
		for item: String in places:
			var instance := MeshInstance3D.new()
			instance.mesh = PANELS.get_item_mesh(PANELS.find_item_by_name(item))
			instance.position = places[item]
			stage.add_child(instance)
		images[slot] = await render(_lit(stage, Vector3(0, -0.4, 0.7), 3.4), SLOT_SIZE * 3 / 2)
	await save_sheet("themes/edge_kit_slots", images)
	var theme := DungeonTheme3D.new()
	theme.mesh_library = PANELS
	save("themes/edge_kit", await _shot_3d(theme, SCENE_SIZE * 3 / 2))


func _draw_ready_made() -> void:
	var images: Dictionary[String, Image] = {}
	for look: String in ["stone", "earth", "moss"]:
		var theme: DungeonTheme2D = load(THEME % [look, "2d"])
		images[look + "_2d"] = await _shot_2d(theme)
	for look: String in ["stone", "earth", "moss"]:
		var theme: DungeonTheme3D = load(THEME % [look, "3d"])
		images[look + "_3d"] = await _shot_3d(theme)
	await save_sheet("themes/ready_made", images)


func _draw_brushes() -> void:
	var stone: DungeonTheme2D = load(THEME % ["stone", "2d"])
	var theme := DungeonTheme2D.new()
	var images: Dictionary[String, Image] = {}
	theme.floor_brush = _tile(Vector2i(0, 0))
	theme.wall_brush = _tile(Vector2i(0, 7))
	images["one tile each"] = await _shot_2d(theme)
	theme = stone.duplicate()
	theme.decorations = []
	images["terrains"] = await _shot_2d(theme)
	var mushrooms := DungeonDecoration2D.new()
	mushrooms.brush = _tile(Vector2i(4, 3))
	mushrooms.places = DungeonDecoration2D.PLACE_CORNERS
	mushrooms.density = 1.0
	theme.decorations = [mushrooms]
	images["decoration in corners"] = await _shot_2d(theme)
	await save_sheet("themes/brushes", images)


## Each slot of a kit made of boxes, unturned, and then a dungeon built from them.
func _draw_kit(name: String, slots: Dictionary[String, Array], is_wall_kit: bool) -> void:
	var theme := DungeonTheme3D.new()
	theme.mesh_library = MeshLibrary.new()
	var meshes: Dictionary[String, Mesh] = {"floor": _piece([], false)}
	var images: Dictionary[String, Image] = {}
	for slot: String in slots:
		meshes[slot] = _piece(slots[slot], is_wall_kit)
		var stage := Node3D.new()
		for mesh: Mesh in [meshes[slot], meshes["floor"]]:
			var instance := MeshInstance3D.new()
			instance.mesh = mesh
			stage.add_child(instance)
		images[slot] = await render(_lit(stage, Vector3(0, -0.6, 0), 2.8), SLOT_SIZE)
	await save_sheet("themes/%s_slots" % name, images, slots.size())
	for slot: String in meshes:
		var id := theme.mesh_library.get_last_unused_item_id()
		theme.mesh_library.create_item(id)
		theme.mesh_library.set_item_name(id, slot)
		theme.mesh_library.set_item_mesh(id, meshes[slot])
	save("themes/" + name, await _shot_3d(theme, SCENE_SIZE * 3 / 2))


## Thin walls from the middle of a cell to its [param sides], or a floor with walls along them.
func _piece(sides: Array, is_wall_kit: bool) -> Mesh:
	var mesh := ArrayMesh.new()
	if is_wall_kit:
		_add_box(mesh, Vector3(0, -0.35, 0), Vector3(0.6, 1.3, 0.6), WALL_COLOR)
	else:
		_add_box(mesh, Vector3(0, -1.05, 0), Vector3(1.94, 0.1, 1.94), FLOOR_COLOR)
	for side: Vector2 in sides:
		var way := Vector3(side.x, 0, side.y)
		var across := Vector3(absf(side.y), 0, absf(side.x))
		var size := way.abs() + across * 0.3 if is_wall_kit else way.abs() * 0.3 + across * 2
		var center := way * (0.5 if is_wall_kit else 0.85) + Vector3(0, -0.45, 0)
		_add_box(mesh, center, size + Vector3(0, 1.1, 0), WALL_COLOR)
	return mesh


func _add_box(mesh: ArrayMesh, center: Vector3, size: Vector3, color: Color) -> void:
	var box := BoxMesh.new()
	box.size = size
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	var tool := SurfaceTool.new()
	tool.append_from(box, 0, Transform3D(Basis(), center))
	tool.set_material(material)
	tool.commit(mesh)


func _tile(atlas_coords: Vector2i) -> DungeonBrush2D:
	var brush := DungeonBrush2D.new()
	brush.add_tile(0, atlas_coords)
	return brush


func _layout() -> DungeonDrawnLayout:
	return changed(DungeonDrawnLayout.new(), {text = DRAWING})


func _shot_2d(theme: DungeonTheme2D) -> Image:
	var generator := DungeonGenerator2D.new()
	generator.layout = _layout()
	generator.theme = theme
	generator.position = Vector2(30, 8)
	var paper := ColorRect.new()
	paper.color = BACKGROUND
	paper.size = Vector2(300, 160)
	paper.add_child(generator)
	return await render(paper, paper.size)


func _shot_3d(theme: DungeonTheme3D, size: Vector2i = SCENE_SIZE) -> Image:
	var generator := DungeonGenerator3D.new()
	generator.layout = _layout()
	generator.theme = theme
	return await render(_lit(generator, Vector3(15, 0, 8.5), 23), size)


## Adds a light, and a camera that sees [param height] metres around [param target] from +Z.
func _lit(stage: Node3D, target: Vector3, height: float) -> Node3D:
	var camera := Camera3D.new()
	camera.set_orthogonal(height, 1, 100)
	camera.look_at_from_position(target + Vector3(3, 32, 22), target)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = BACKGROUND
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.45, 0.45, 0.5)
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-65, -30, 0)
	stage.add_child(camera)
	stage.add_child(sun)
	return stage
