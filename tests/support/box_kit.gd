@tool
class_name BoxKit
## A 3D kit of boxes for cells of 4 m, with its origins at the height of the floor.

const CELL := Vector3(4, 3, 4)
const FLOOR := AABB(Vector3(-2, -0.2, -2), Vector3(4, 0.2, 4))
const WALL := AABB(Vector3(-2, 0, -0.4), Vector3(4, 3, 0.8))
const PILLAR := AABB(Vector3(-0.7, 0, -0.7), Vector3(1.4, 3, 1.4))
## Its opening is 1.4 m wide, and not in the middle.
const DOOR: Array[AABB] = [
	AABB(Vector3(-2, 0, -0.4), Vector3(2.1, 2.4, 0.8)),
	AABB(Vector3(1.5, 0, -0.4), Vector3(0.5, 2.4, 0.8)),
	AABB(Vector3(-2, 2.4, -0.4), Vector3(4, 0.6, 0.8)),
]
const CORNER: Array[AABB] = [
	AABB(Vector3(-2, 0, -0.4), Vector3(2.4, 3, 0.8)),
	AABB(Vector3(-0.4, 0, 0.4), Vector3(0.8, 3, 1.6))
]
const EDGES: Dictionary[String, Array] = {
	"floor": [FLOOR], "edge_wall": [WALL], "edge_door": DOOR, "edge_pillar": [PILLAR]
}
## It has no T and no cross.
const THIN_WALLS: Dictionary[String, Array] = {
	"floor": [FLOOR], "wall_straight": [WALL], "door": DOOR, "wall_corner": CORNER
}
const ROOMS := """
#############
#<..#.......#
#...+...#...#
#...#.......#
##+####..++.#
#...#....##.#
#...+...>####
#########
"""


## An item for each name, with a mesh and a collision shape for each of its boxes. Ids count from 0.
static func library(items: Dictionary) -> MeshLibrary:
	var result := MeshLibrary.new()
	for item_name: String in items:
		var id := result.get_last_unused_item_id()
		var tool := SurfaceTool.new()
		var shapes := []
		for box: AABB in items[item_name]:
			var place := Transform3D(Basis(), box.get_center())
			var mesh := BoxMesh.new()
			mesh.size = box.size
			tool.append_from(mesh, 0, place)
			shapes.append_array([Make.with(BoxShape3D.new(), {size = box.size}), place])
		result.create_item(id)
		result.set_item_name(id, item_name)
		result.set_item_mesh(id, tool.commit())
		result.set_item_shapes(id, shapes)
	return result


## A theme that takes [param items] by their names.
static func theme(items: Dictionary, properties: Dictionary = {}) -> DungeonTheme3D:
	var settings := {mesh_library = library(items), cell_size = CELL}
	return Make.with(DungeonTheme3D.new(), properties.merged(settings))


static func generator(shown: DungeonTheme3D, properties: Dictionary = {}) -> DungeonGenerator3D:
	var settings := {
		theme = shown, layout = Make.drawn(ROOMS), generate_on_ready = false, auto_camera = false
	}
	return Make.with(DungeonGenerator3D.new(), properties.merged(settings))


## The global bounds of each mesh of [param grid] whose item has that name, or of all meshes.
static func bounds_in(grid: GridMap, item_name := "") -> Array[AABB]:
	var all: Array[AABB] = []
	var items := grid.mesh_library
	for cell: Vector3i in grid.get_used_cells():
		var item := grid.get_cell_item(cell)
		if item_name in ["", items.get_item_name(item)]:
			var turn := grid.get_cell_item_basis(cell) * grid.cell_scale
			var place := grid.global_transform * Transform3D(turn, grid.map_to_local(cell))
			place *= items.get_item_mesh_transform(item)
			all.append(place * items.get_item_mesh(item).get_aabb())
	return all


## How far a ray gets from [param height] above a cell. INF if it gets past [param way].
static func free_way(
	level: DungeonGenerator3D, cell: Vector2i, way: Vector3, height := 1.0
) -> float:
	var from := level.cell_to_global(cell) + Vector3.UP * height
	var ray := PhysicsRayQueryParameters3D.create(from, from + way)
	var hit := level.get_world_3d().direct_space_state.intersect_ray(ray)
	var end: Vector3 = hit.get("position", Vector3.INF)
	return from.distance_to(end)
