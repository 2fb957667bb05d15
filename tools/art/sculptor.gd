extends RefCounted
## Builds a flat-shaded mesh from boxes and turned shapes, with one surface for each material.

const CELL_METRES := 2.0

var _surfaces: Dictionary[Material, SurfaceTool] = {}


## A box whose top may be of another material than the rest.
func add_box(box: AABB, material: Material, top: Material = null, color := Color.WHITE) -> void:
	var low: Array[Vector3] = []
	var high: Array[Vector3] = []
	for corner: Vector3 in [Vector3.ZERO, Vector3.RIGHT, Vector3(1, 0, 1), Vector3.BACK]:
		low.append(box.position + corner * box.size)
		high.append(box.position + (corner + Vector3.UP) * box.size)
	add_face(high, top if top else material, color)
	_add_band(low, high, material, color)
	low.reverse()
	add_face(low, material, color)


## A shape turned about Y. The profile's points are (radius, height), from the bottom up.
func add_turned(
	profile: Array[Vector2], sides: int, place: Transform3D, material: Material, color: Color
) -> void:
	var below: Array[Vector3] = []
	for point in profile:
		var ring: Array[Vector3] = []
		for side in sides:
			var spoke := Vector2.from_angle(TAU * (side + 0.5) / sides) * point.x
			# Rounding hides the last digits of a sine, in which platforms differ.
			ring.append((place * Vector3(spoke.x, point.y, spoke.y)).snappedf(1.0 / 1024.0))
		if not below.is_empty():
			_add_band(below, ring, material, color)
		below = ring


func finish() -> ArrayMesh:
	var mesh := ArrayMesh.new()
	for surface: SurfaceTool in _surfaces.values():
		surface.index()
		surface.commit(mesh)
	return mesh


func _add_band(low: Array[Vector3], high: Array[Vector3], material: Material, color: Color) -> void:
	for side in low.size():
		add_face([low[side - 1], low[side], high[side], high[side - 1]], material, color)


## Corners run clockwise as seen from outside.
func add_face(corners: Array[Vector3], material: Material, color: Color) -> void:
	if material not in _surfaces:
		_surfaces[material] = SurfaceTool.new()
		_surfaces[material].begin(Mesh.PRIMITIVE_TRIANGLES)
		_surfaces[material].set_material(material)
	var surface := _surfaces[material]
	for last in range(2, corners.size()):
		var normal := Plane(corners[0], corners[last - 1], corners[last]).normal
		if normal.is_zero_approx():
			continue
		for corner: Vector3 in [corners[0], corners[last - 1], corners[last]]:
			surface.set_color(color)
			# Adding zero turns -0.0 into 0.0, so that equal vertices are merged.
			surface.set_normal(normal + Vector3.ZERO)
			surface.set_uv(_project(corner, normal))
			surface.add_vertex(corner)


# Pictures are fixed to the cell, not to the face. Where stacked walls overlap, both therefore
# show the same pixels, and nothing flickers.
static func _project(point: Vector3, normal: Vector3) -> Vector2:
	var flat := Vector2(point.x, point.z)
	match normal.abs().max_axis_index():
		Vector3.AXIS_X:
			flat = Vector2(-point.z * signf(normal.x), -point.y)
		Vector3.AXIS_Z:
			flat = Vector2(point.x * signf(normal.z), -point.y)
	return flat / CELL_METRES + Vector2(0.5, 0.5)
