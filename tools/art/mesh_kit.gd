extends RefCounted
## Makes a MeshLibrary for a GridMap with default settings, whose cells span -1 to 1.

## Users' scenes refer to items by these ids, so none may change.
enum Item {
	FLOOR,
	CORRIDOR,
	DOOR,
	WALL,
	CEILING,
	RUBBLE,
	MUSHROOMS,
	BONES,
	PILLAR,
	STAIR,
	RAILING,
	RIM,
	UNDERSIDE
}

const Look := preload("res://look.gd")
const Materials := preload("res://materials.gd")
const Props := preload("res://props.gd")
const Sculptor := preload("res://sculptor.gd")
const StairMeshes := preload("res://stair_meshes.gd")
const TextResource := preload("res://text_resource.gd")

const SLAB := AABB(Vector3(-1, -1.25, -1), Vector3(2, 0.25, 2))
## No taller than its cell, or one stacked over a door would lower the doorway.
const BLOCK := AABB(Vector3(-1, -1, -1), Vector3(2, 2, 2))
const CEILING := AABB(Vector3(-1, -1, -1), Vector3(2, 0.25, 2))
const PILLAR := AABB(Vector3(-0.4, -1, -0.4), Vector3(0.8, 2, 0.8))
const DOOR_FRAME: Array[AABB] = [
	AABB(Vector3(-1, -1, -0.1875), Vector3(0.1875, 1.8125, 0.375)),
	AABB(Vector3(0.8125, -1, -0.1875), Vector3(0.1875, 1.8125, 0.375)),
	AABB(Vector3(-1, 0.8125, -0.25), Vector3(2, 0.1875, 0.5)),
]

var _library := MeshLibrary.new()


static func build(look: Look) -> MeshLibrary:
	var materials := Materials.new(look)
	var props := Props.new(look, materials.painted)
	var kit := new()
	kit._add(Item.FLOOR, _box(SLAB, materials.paving), SLAB)
	kit._add(Item.CORRIDOR, _box(SLAB, materials.path), SLAB)
	kit._add(Item.DOOR, _door(materials), SLAB)
	kit._add(Item.WALL, _box(BLOCK, materials.wall_side, materials.wall_top), BLOCK)
	kit._add(Item.CEILING, _box(CEILING, materials.wall_top))
	kit._add(Item.RUBBLE, props.rubble())
	kit._add(Item.MUSHROOMS, props.mushrooms())
	kit._add(Item.BONES, props.bones())
	kit._add(Item.PILLAR, props.pillar(materials.wall_side), PILLAR)
	var stairs := StairMeshes.new(look, materials)
	kit._add(Item.STAIR, stairs.stair())
	kit._add(Item.RAILING, stairs.railing())
	kit._add(Item.RIM, stairs.rim())
	kit._add(Item.UNDERSIDE, stairs.underside())
	return kit._library


static func _box(box: AABB, material: Material, top: Material = null) -> ArrayMesh:
	var sculptor := Sculptor.new()
	sculptor.add_box(box, material, top)
	return sculptor.finish()


static func _door(materials: Materials) -> ArrayMesh:
	var sculptor := Sculptor.new()
	sculptor.add_box(SLAB, materials.path)
	for beam in DOOR_FRAME:
		sculptor.add_box(beam, materials.wood)
	return sculptor.finish()


func _add(item: Item, mesh: ArrayMesh, collision := AABB()) -> void:
	var item_name: String = Item.find_key(item).to_lower()
	_library.create_item(item)
	_library.set_item_name(item, item_name)
	_library.set_item_mesh(item, TextResource.named(mesh, item_name + "_mesh"))
	if collision.has_volume():
		var shape := BoxShape3D.new()
		shape.size = collision.size
		TextResource.named(shape, item_name + "_shape")
		_library.set_item_shapes(item, [shape, Transform3D(Basis(), collision.get_center())])
