extends RefCounted
## The meshes that join storeys. The generator stretches each to fit, and gives it its collision.

const Look := preload("res://look.gd")
const Materials := preload("res://materials.gd")
const Sculptor := preload("res://sculptor.gd")
const Tone := preload("res://tone.gd")

const STEPS := 12
const TREAD := 0.5
const RISER := 0.25
## The lighter stone that covers each step.
const SLAB := 0.07
const KERB_WIDTH := 0.14
const KERB_HEIGHT := 0.16
const RAIL_HEIGHT := 1.0
const BALUSTERS := 5

var _look: Look
var _materials: Materials


func _init(look: Look, materials: Materials) -> void:
	_look = look
	_materials = materials


## It is three cells long, and rises toward -Z.
func stair() -> ArrayMesh:
	var sculptor := Sculptor.new()
	var half := 1.0 - KERB_WIDTH
	var edge := Materials.dimmed(_look.floor_ramp)[Tone.SHADE]
	for step in STEPS:
		var back := 1.0 - TREAD * (step + 1)
		var height := RISER * (step + 1)
		var body := AABB(Vector3(-half, -1, back), Vector3(2 * half, height - SLAB, TREAD - 0.04))
		sculptor.add_box(body.expand(Vector3(0, -1, maxf(back - 0.04, -5))), _materials.wall_side)
		var slab := AABB(Vector3(-half, height - SLAB - 1, back), Vector3(2 * half, SLAB, TREAD))
		sculptor.add_box(slab, _materials.painted, _materials.paving, edge)
		# The last kerb is level with the floor above.
		var kerb := Vector3(KERB_WIDTH, height + (KERB_HEIGHT if step < STEPS - 1 else 0.0), TREAD)
		for left: float in [-1.0, half]:
			var box := AABB(Vector3(left, -1, back), kerb)
			sculptor.add_box(box, _materials.wall_side, _materials.wall_top)
	return sculptor.finish()


## It has half a post at each end, so that two railings share a whole one.
func railing() -> ArrayMesh:
	var sculptor := Sculptor.new()
	var paint := _materials.painted
	var wood := Materials.dimmed(_look.wood_ramp)
	for left: float in [-1.0, 0.93]:
		var post := AABB(Vector3(left, -1, -0.07), Vector3(0.07, RAIL_HEIGHT, 0.14))
		sculptor.add_box(post, paint, null, wood[Tone.SHADE])
	for height: float in [0.14, RAIL_HEIGHT - 0.16]:
		var rail := AABB(Vector3(-0.93, height - 1, -0.045), Vector3(1.86, 0.08, 0.09))
		sculptor.add_box(rail, paint, null, wood[Tone.BASE])
	for index in BALUSTERS:
		var left := 2.0 * (index + 1) / (BALUSTERS + 1) - 1.025
		var bar := AABB(Vector3(left, -0.78, -0.025), Vector3(0.05, RAIL_HEIGHT - 0.38, 0.05))
		sculptor.add_box(bar, paint, null, wood[Tone.SHADE])
	return sculptor.finish()


## The side of a floor, where an opening cuts it.
func rim() -> ArrayMesh:
	var sculptor := Sculptor.new()
	sculptor.add_box(AABB(Vector3(-1, -1.5, -0.02), Vector3(2, 0.5, 0.04)), _materials.wall_side)
	return sculptor.finish()


## A ceiling that has only an underside, so that a camera above the level looks into the rooms.
func underside() -> ArrayMesh:
	var sculptor := Sculptor.new()
	var corners: Array[Vector3] = [
		Vector3(-1, -1, 1), Vector3(1, -1, 1), Vector3(1, -1, -1), Vector3(-1, -1, -1)
	]
	sculptor.add_face(corners, _materials.wall_top, Color.WHITE)
	return sculptor.finish()
