extends RefCounted
## Makes a MeshLibrary of edge walls for a GridMap with default settings, whose cells span -1 to 1.

## Users' scenes refer to items by these ids, so none may change.
enum Item {
	FLOOR,
	CORRIDOR,
	CEILING,
	EDGE_WALL,
	EDGE_DOOR,
	EDGE_PILLAR,
	TORCH,
	BANNER,
	RUBBLE,
	BONES,
	STAIR,
	RAILING,
	RIM
}

const Look := preload("res://look.gd")
const Materials := preload("res://materials.gd")
const MeshKit := preload("res://mesh_kit.gd")
const Props := preload("res://props.gd")
const Sculptor := preload("res://sculptor.gd")
const StairMeshes := preload("res://stair_meshes.gd")
const TextResource := preload("res://text_resource.gd")
const Tone := preload("res://tone.gd")

const HALF_THICKNESS := 0.125
## The course of stones at the foot of a panel stands out this far.
const PLINTH := 0.04
const PLINTH_HEIGHT := 0.25
const HALF_OPENING := 0.65
const LINTEL := 0.85
const PILLAR := AABB(Vector3(-0.25, -1, -0.25), Vector3(0.5, 2, 0.5))
# Profiles for Sculptor.add_turned.
const PILLAR_FOOT: Array[Vector2] = [
	Vector2(0.35, -1), Vector2(0.35, -0.68), Vector2(0.28, -0.6), Vector2(0, -0.6)
]
const PILLAR_SHAFT: Array[Vector2] = [Vector2(0.26, -0.62), Vector2(0.26, 1), Vector2(0, 1)]
const HANDLE: Array[Vector2] = [Vector2(0, -0.25), Vector2(0.025, -0.24), Vector2(0.04, 0.16)]
const BASKET: Array[Vector2] = [
	Vector2(0, 0.12), Vector2(0.05, 0.12), Vector2(0.085, 0.24), Vector2(0, 0.24)
]
const FLAME: Array[Vector2] = [Vector2(0.05, 0.24), Vector2(0.075, 0.31), Vector2(0, 0.5)]

var _library := MeshLibrary.new()
var _look: Look
var _materials: Materials


func _init(look: Look) -> void:
	_look = look
	_materials = Materials.new(look)


func build() -> MeshLibrary:
	var props := Props.new(_look, _materials.painted)
	var stairs := StairMeshes.new(_look, _materials)
	_add(Item.FLOOR, _slab(_materials.paving), [MeshKit.SLAB])
	_add(Item.CORRIDOR, _slab(_materials.path), [MeshKit.SLAB])
	_add(Item.CEILING, stairs.underside())
	_add(Item.EDGE_WALL, _wall(), [_panel(-1, 1, -1, 1)])
	var jambs: Array[AABB] = [_panel(-1, -HALF_OPENING, -1, 1), _panel(HALF_OPENING, 1, -1, 1)]
	_add(Item.EDGE_DOOR, _door(jambs), jambs)
	_add(Item.EDGE_PILLAR, _pillar(), [PILLAR])
	_add(Item.TORCH, _torch())
	_add(Item.BANNER, _banner())
	_add(Item.RUBBLE, props.rubble())
	_add(Item.BONES, props.bones())
	_add(Item.STAIR, stairs.stair())
	_add(Item.RAILING, stairs.railing())
	_add(Item.RIM, stairs.rim())
	return _library


static func _panel(left: float, right: float, low: float, high: float, extra := 0.0) -> AABB:
	var half := HALF_THICKNESS + extra
	return AABB(Vector3(left, low, -half), Vector3(right - left, high - low, 2.0 * half))


static func _slab(material: Material) -> ArrayMesh:
	var sculptor := Sculptor.new()
	sculptor.add_box(MeshKit.SLAB, material)
	return sculptor.finish()


func _wall() -> ArrayMesh:
	var sculptor := Sculptor.new()
	var stone := _look.rim_ramp[Tone.SHADE]
	sculptor.add_box(_panel(-1, 1, PLINTH_HEIGHT - 1, 1), _materials.wall_side, _materials.wall_top)
	sculptor.add_box(_panel(-1, 1, -1, PLINTH_HEIGHT - 1, PLINTH), _materials.painted, null, stone)
	return sculptor.finish()


func _door(jambs: Array[AABB]) -> ArrayMesh:
	var sculptor := Sculptor.new()
	for jamb: AABB in jambs:
		sculptor.add_box(_panel(jamb.position.x, jamb.end.x, -1, LINTEL), _materials.wood)
	sculptor.add_box(_panel(-1, 1, LINTEL, 1, PLINTH / 2.0), _materials.wood)
	return sculptor.finish()


func _pillar() -> ArrayMesh:
	var sculptor := Sculptor.new()
	var paint := _materials.painted
	sculptor.add_turned(PILLAR_FOOT, 4, Transform3D(), paint, _look.rim_ramp[Tone.SHADE])
	sculptor.add_turned(PILLAR_SHAFT, 8, Transform3D(), paint, _look.rim_ramp[Tone.BASE])
	return sculptor.finish()


## Its back is at Z = 0, like the banner's.
func _torch() -> ArrayMesh:
	var sculptor := Sculptor.new()
	var paint := _materials.painted
	var iron := _look.core_ramp[Tone.SHINE]
	var fire := StandardMaterial3D.new()
	fire.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	fire.albedo_color = _look.lava_ramp[Tone.SHINE]
	TextResource.named(fire, "fire_material")
	sculptor.add_box(AABB(Vector3(-0.06, 0.3, 0), Vector3(0.12, 0.24, 0.025)), paint, null, iron)
	sculptor.add_box(AABB(Vector3(-0.02, 0.4, 0.02), Vector3(0.04, 0.04, 0.1)), paint, null, iron)
	var place := Transform3D(Basis(Vector3.RIGHT, 0.25), Vector3(0, 0.48, 0.14))
	sculptor.add_turned(HANDLE, 5, place, paint, _look.wood_ramp[Tone.SHADE])
	sculptor.add_turned(BASKET, 6, place, paint, iron)
	sculptor.add_turned(FLAME, 5, place, fire, Color.WHITE)
	return sculptor.finish()


func _banner() -> ArrayMesh:
	var sculptor := Sculptor.new()
	var paint := _materials.painted
	var pole := AABB(Vector3(-0.45, 0.85, 0), Vector3(0.9, 0.05, 0.06))
	sculptor.add_box(pole, paint, null, _look.wood_ramp[Tone.SHADE])
	var cloth: Array[Vector3] = [
		Vector3(-0.35, 0.85, 0.03),
		Vector3(0.35, 0.85, 0.03),
		Vector3(0.35, -0.25, 0.03),
		Vector3(0, -0.5, 0.03),
		Vector3(-0.35, -0.25, 0.03),
	]
	sculptor.add_face(cloth, paint, _look.lava_ramp[Tone.JOINT])
	var diamond: Array[Vector3] = [
		Vector3(0, 0.55, 0.04),
		Vector3(0.18, 0.27, 0.04),
		Vector3(0, 0, 0.04),
		Vector3(-0.18, 0.27, 0.04)
	]
	sculptor.add_face(diamond, paint, _look.wood_ramp[Tone.SHINE])
	return sculptor.finish()


func _add(item: Item, mesh: ArrayMesh, collision: Array[AABB] = []) -> void:
	var item_name: String = Item.find_key(item).to_lower()
	_library.create_item(item)
	_library.set_item_name(item, item_name)
	_library.set_item_mesh(item, TextResource.named(mesh, item_name + "_mesh"))
	var shapes := []
	for index: int in collision.size():
		var shape := BoxShape3D.new()
		shape.size = collision[index].size
		shapes.append(TextResource.named(shape, "%s_shape_%d" % [item_name, index]))
		shapes.append(Transform3D(Basis(), collision[index].get_center()))
	_library.set_item_shapes(item, shapes)
