@tool
class_name ModelArt
## Builds the models of a small kit with cells of 3 by 3, and walls that are 2.5 high.


static func box(bounds: AABB, material: Material = null) -> MeshInstance3D:
	var mesh := BoxMesh.new()
	mesh.size = bounds.size
	mesh.material = material
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.position = bounds.get_center()
	return instance


## A scene of [param children] and all below them, which are freed.
static func scene(name: String, children: Array) -> PackedScene:
	var root := Node3D.new()
	root.name = name
	for child: Node in children:
		root.add_child(child, true)
	for node: Node in root.find_children("*", "", true, false):
		node.owner = root
	return Make.scene(root)


## Its origin is at a corner.
static func floor_tile(side := 3.0) -> Array:
	return [box(AABB(Vector3(0, -0.2, 0), Vector3(side, 0.2, side)))]


static func wall() -> Array:
	return [box(AABB(Vector3(-1.5, 0, -0.1), Vector3(3, 2.5, 0.2)))]


## Two posts, a lintel, and a leaf that shuts the opening from x = -0.75 to 0.75.
static func doorway() -> Array:
	return [
		box(AABB(Vector3(-1.5, 0, -0.1), Vector3(0.75, 2.5, 0.2))),
		box(AABB(Vector3(0.75, 0, -0.1), Vector3(0.75, 2.5, 0.2))),
		box(AABB(Vector3(-0.75, 2, -0.1), Vector3(1.5, 0.5, 0.2))),
		box(AABB(Vector3(-0.75, 0, -0.05), Vector3(1.5, 2, 0.1))),
	]
