extends RefCounted
## The meshes of water, lava, pits, grass and bridges, in a cell that spans -1 to 1. The top of the
## floor around them is at 0.
##
## Sides are a bit for each side that has a bank: +X, +Z, -X and -Z.

const Grain := preload("res://grain.gd")
const Look := preload("res://look.gd")
const Masonry := preload("res://masonry.gd")
const Materials := preload("res://materials.gd")
const Sculptor := preload("res://sculptor.gd")
const SurfaceTiles := preload("res://surface_tiles.gd")
const Tone := preload("res://tone.gd")

const WATER_LEVEL := -0.3
const PIT_BOTTOM := -3.0
## Just above a floor that stays.
const FILM := 0.03
const CORNERS: Array[Vector3] = [
	Vector3(1, 0, 1), Vector3(-1, 0, 1), Vector3(-1, 0, -1), Vector3(1, 0, -1)
]
const ARC_STEPS := 3
const BLADE: Array[Vector2] = [Vector2(0.13, 0), Vector2(0, 1)]
const STONE: Array[Vector2] = [Vector2(1, WATER_LEVEL), Vector2(0.8, -0.06), Vector2(0, -0.03)]

var water: Material
var shallows: Material
var lava: Material
var darkness: Material
var turf: Material
## These two are grey, to be tinted with the user's colour.
var liquid: Material
var patch: Material

var _look: Look
var _materials: Materials
var _bank: StandardMaterial3D


func _init(look: Look) -> void:
	_look = look
	_materials = Materials.new(look)
	_bank = _materials.wall_side
	_bank.vertex_color_use_as_albedo = true
	var size := Materials.SIZE
	water = _flowing(SurfaceTiles.ripples(2 * size, look.lake_ramp, 9, 1), "water")
	var pale := look.shallows_ramp
	shallows = _flowing(SurfaceTiles.ripples(2 * size, pale, 9, 2), "shallows")
	liquid = _flowing(SurfaceTiles.ripples(2 * size, SurfaceTiles.GREYS, 9, 1), "liquid")
	lava = _unlit(_flowing(SurfaceTiles.melt(2 * size, 4, look.lava_ramp, 3), "lava"))
	turf = _flowing(SurfaceTiles.turf(2 * size, Materials.dimmed(look.grass_ramp), 1), "turf")
	patch = _flowing(Masonry.soil(2 * size, SurfaceTiles.GREYS, 1), "patch")
	var black := Masonry.blank(2)
	black.fill(look.ink.darkened(0.6))
	darkness = _unlit(Materials.textured(black, "darkness"))


## A sunken cell with [param bottom] in it. The bottom comes first among the mesh's materials.
func basin(sides: int, bottom: Material, is_pit := false) -> ArrayMesh:
	var sculptor := Sculptor.new()
	var level := PIT_BOTTOM if is_pit else WATER_LEVEL
	sculptor.add_face(_raised(CORNERS, level), bottom, Color.WHITE)
	for corner in 4:
		var arc := _arc(sides, corner)
		if arc.size() > 1:
			var land: Array[Vector3] = [CORNERS[corner]]
			land.append_array(arc)
			land.reverse()
			land.push_front(land.pop_back())
			sculptor.add_face(land, _materials.paving, Color.WHITE)
		if sides & (1 << corner):
			arc.push_front(_arc(sides, corner - 1)[-1])
		for index in arc.size() - 1:
			_add_bank(sculptor, arc[index], arc[index + 1], level, 4 if is_pit else 1)
	if bottom == shallows:
		_add_stones(sculptor, sides)
	return sculptor.finish()


## A thin layer on a floor.
func film(sides: int, material: Material) -> ArrayMesh:
	var sculptor := Sculptor.new()
	var outline: Array[Vector3] = []
	for corner in 4:
		outline.append_array(_arc(sides, corner))
	sculptor.add_face(_raised(outline, FILM), material, Color.WHITE)
	if material == turf:
		_add_blades(sculptor, sides)
	return sculptor.finish()


## Crossed along Z. The first rail is at -X.
func bridge(has_first_rail: bool, has_second_rail: bool) -> ArrayMesh:
	var sculptor := Sculptor.new()
	var wood := Materials.dimmed(Materials.dimmed(_look.wood_ramp))
	for plank in 4:
		var box := AABB(Vector3(-1, -0.12, plank * 0.5 - 0.97), Vector3(2, 0.14, 0.44))
		_add_beam(sculptor, box, wood[Tone.BASE + plank % 2])
	_add_beam(sculptor, AABB(Vector3(-0.95, -0.22, -1), Vector3(1.9, 0.12, 2)), wood[Tone.JOINT])
	for x: float in [-0.92, 0.92]:
		if has_first_rail if x < 0.0 else has_second_rail:
			var post := AABB(Vector3(x - 0.1, -0.6, -0.1), Vector3(0.2, 1.35, 0.2))
			_add_beam(sculptor, post, wood[Tone.SHADE])
			var rail := AABB(Vector3(x - 0.06, 0.5, -1), Vector3(0.12, 0.12, 2))
			_add_beam(sculptor, rail, wood[Tone.SHINE])
	return sculptor.finish()


# Clockwise from above. A corner is round only between two banks.
static func _arc(sides: int, corner: int) -> Array[Vector3]:
	corner = posmod(corner, 4)
	if sides & (1 << corner) == 0 or sides & (1 << ((corner + 1) % 4)) == 0:
		return [CORNERS[corner]]
	var arc: Array[Vector3] = []
	for step in ARC_STEPS + 1:
		var spoke := Vector2.from_angle((corner + float(step) / ARC_STEPS) * PI / 2.0)
		arc.append(Vector3(spoke.x, 0, spoke.y).snappedf(1.0 / 1024.0))
	return arc


static func _raised(points: Array[Vector3], height: float) -> Array[Vector3]:
	var raised: Array[Vector3] = []
	for point in points:
		raised.append(point + Vector3.UP * height)
	return raised


# Each band is darker than the one above.
func _add_bank(sculptor: Sculptor, from: Vector3, to: Vector3, level: float, bands: int) -> void:
	for band in bands:
		var top := Vector3.UP * level * band / bands
		var foot := Vector3.UP * level * (band + 1) / bands
		var shade := Color.WHITE.darkened(1.0 - pow(0.4, band))
		sculptor.add_face([from + top, to + top, to + foot, from + foot], _bank, shade)


# A body crosses shallows at the floor's height, and these show on what.
func _add_stones(sculptor: Sculptor, salt: int) -> void:
	for index in 1 + salt % 2:
		var spot := _spot(index, salt) * 0.55
		var place := Transform3D(Basis(Vector3.UP, index + salt), spot)
		place = place.scaled_local(Vector3(0.3 - 0.1 * index, 1, 0.22))
		var color := _look.floor_ramp[Tone.JOINT].darkened(0.25)
		sculptor.add_turned(STONE, 5, place, _materials.painted, color)


func _add_blades(sculptor: Sculptor, salt: int) -> void:
	for index in 12:
		var lean := Basis(Vector3.UP, index * 2.4) * Basis(Vector3.RIGHT, 0.25)
		var height := 0.45 + 0.5 * Grain.white(Vector2i(index, 2), salt)
		var place := Transform3D(lean, _spot(index, salt) * 0.8).scaled_local(Vector3(1, height, 1))
		var color := _look.grass_ramp[Tone.BASE + index % 3]
		sculptor.add_turned(BLADE, 3, place, _materials.painted, color)


func _add_beam(sculptor: Sculptor, box: AABB, color: Color) -> void:
	sculptor.add_box(box, _materials.painted, null, color)


static func _spot(index: int, salt: int) -> Vector3:
	var x := Grain.white(Vector2i(index, 0), salt)
	return Vector3(x, 0.5, Grain.white(Vector2i(index, 1), salt)) * 2.0 - Vector3.ONE


# The picture is fixed to the world, so that it goes on across cells that are turned.
static func _flowing(image: Image, id: String) -> StandardMaterial3D:
	var material: StandardMaterial3D = Materials.textured(image, id)
	material.uv1_triplanar = true
	material.uv1_world_triplanar = true
	material.uv1_scale = Vector3.ONE * 0.25
	return material


static func _unlit(material: StandardMaterial3D) -> StandardMaterial3D:
	material.albedo_color = Color.WHITE
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	return material
