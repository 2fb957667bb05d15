extends RefCounted
## Makes the MeshLibrary of the surfaces, with eight ids for each.
##
## The ids are those of rust/core/src/tiling/surface_art.rs. Baked scenes refer to them, so none
## may change.

enum Sheet { WATER, LAVA, PIT, SHALLOWS, GRASS, BRIDGE, LIQUID, PATCH, COLLISION, SHALLOW_PIT }

const Look := preload("res://look.gd")
const SurfaceMeshes := preload("res://surface_meshes.gd")
const TextResource := preload("res://text_resource.gd")

const IDS_PER_SHEET := 8
## The sides that have a bank in each shape.
const SHAPES: Dictionary[String, int] = {
	"open": 0, "side": 8, "corner": 12, "channel": 5, "end": 13, "alone": 15
}
const BARRIER := AABB(Vector3(-1, -0.25, -1), Vector3(2, 2.25, 2))
const FOOTING := AABB(Vector3(-1, -0.25, -1), Vector3(2, 0.25, 2))

var _library := MeshLibrary.new()


static func build(look: Look) -> MeshLibrary:
	var meshes := SurfaceMeshes.new(look)
	var kit := new()
	kit._add_basins(Sheet.WATER, meshes, meshes.water)
	kit._add_basins(Sheet.LAVA, meshes, meshes.lava)
	kit._add_basins(Sheet.PIT, meshes, meshes.darkness)
	kit._add_basins(Sheet.SHALLOWS, meshes, meshes.shallows)
	kit._add_shapes(Sheet.GRASS, meshes.film.bind(meshes.turf))
	for rails in 4:
		kit._add_mesh(
			Sheet.BRIDGE, rails, str(rails), meshes.bridge(rails & 1 != 0, rails & 2 != 0)
		)
	kit._add_basins(Sheet.LIQUID, meshes, meshes.liquid)
	kit._add_shapes(Sheet.PATCH, meshes.film.bind(meshes.patch))
	kit._add_box(0, "barrier", BARRIER)
	kit._add_box(1, "footing", FOOTING)
	kit._add_basins(Sheet.SHALLOW_PIT, meshes, meshes.darkness)
	return kit._library


func _add_basins(sheet: Sheet, meshes: SurfaceMeshes, bottom: Material) -> void:
	_add_shapes(sheet, meshes.basin.bind(bottom, sheet == Sheet.PIT))
	_add_mesh(sheet, SHAPES.size(), "flat", meshes.film(0, bottom))


func _add_shapes(sheet: Sheet, sculpt: Callable) -> void:
	for shape: String in SHAPES:
		var mesh: ArrayMesh = sculpt.call(SHAPES[shape])
		_add_mesh(sheet, SHAPES.keys().find(shape), shape, mesh)


func _add_mesh(sheet: Sheet, index: int, shape: String, mesh: ArrayMesh) -> void:
	var item := _add_item(sheet, index, shape)
	_library.set_item_mesh(item, TextResource.named(mesh, _library.get_item_name(item)))


func _add_box(index: int, box_name: String, box: AABB) -> void:
	var shape := BoxShape3D.new()
	shape.size = box.size
	TextResource.named(shape, box_name)
	var item := _add_item(Sheet.COLLISION, index, box_name)
	_library.set_item_shapes(item, [shape, Transform3D(Basis(), box.get_center())])


func _add_item(sheet: Sheet, index: int, shape: String) -> int:
	var item := sheet * IDS_PER_SHEET + index
	var sheet_name: String = Sheet.find_key(sheet).to_lower()
	_library.create_item(item)
	_library.set_item_name(item, "%s_%s" % [sheet_name, shape])
	return item
