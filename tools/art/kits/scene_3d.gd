extends RefCounted
## A piece's 3D scene, from the built-in meshes.

const MeshKit := preload("res://mesh_kit.gd")
const PiecePlan := preload("res://kits/piece_plan.gd")
const SceneText := preload("res://kits/scene_text.gd")

const CELL_SIZE := 2.0
const LIGHT_HEIGHT := 2.5
const DECORATION: Dictionary[String, MeshKit.Item] = {
	"r": MeshKit.Item.RUBBLE, "b": MeshKit.Item.BONES, "m": MeshKit.Item.MUSHROOMS
}


static func write(id: String, plan: PiecePlan, art_suffix: String, light: Color) -> String:
	var scene := SceneText.new()
	scene.add_art("MeshLibrary", "mesh_library" + art_suffix)
	scene.add('node name="%s" type="Node3D"' % id.to_pascal_case())
	var grids := _grids(plan)
	for name in grids:
		_add_grid(scene, name, grids[name])
	for marker in plan.markers:
		scene.add_marker(marker, "DungeonMarker3D", {transform = _middle(marker.cell, 0.0)})
	if "*" in plan.cells.values():
		var lamp := {
			transform = _middle(plan.cells.find_key("*"), LIGHT_HEIGHT),
			light_color = var_to_str(light),
			light_energy = 2.0,
			omni_range = 9.0,
		}
		scene.add_child("Light", "OmniLight3D", lamp)
	return scene.finish()


## The item in each cell of each grid.
static func _grids(plan: PiecePlan) -> Dictionary[String, Dictionary]:
	var grids: Dictionary[String, Dictionary] = {"Floor": {}, "Walls": {}, "Decoration": {}}
	for cell in plan.cells:
		var symbol := plan.cells[cell]
		if plan.is_wall(cell):
			grids.Walls[cell] = MeshKit.Item.PILLAR if symbol == "P" else MeshKit.Item.WALL
		if plan.is_floor(cell) or symbol == "P":
			grids.Floor[cell] = MeshKit.Item.CORRIDOR if plan.is_path(cell) else MeshKit.Item.FLOOR
		if symbol in DECORATION:
			grids.Decoration[cell] = DECORATION[symbol]
	return grids


static func _add_grid(scene: SceneText, name: String, items: Dictionary) -> void:
	if items.is_empty():
		return
	var grid := GridMap.new()
	for cell: Vector2i in items:
		grid.set_cell_item(Vector3i(cell.x, 0, cell.y), items[cell])
	var data := var_to_str(grid.get("data"))
	scene.add_child(name, "GridMap", {mesh_library = 'ExtResource("art")', data = data})
	grid.free()


static func _middle(cell: Vector2i, height: float) -> String:
	var middle := (Vector2(cell) + Vector2(0.5, 0.5)) * CELL_SIZE
	return var_to_str(Transform3D(Basis(), Vector3(middle.x, height, middle.y)))
