@tool
extends RefCounted
## The models of a folder, and the MeshLibrary and the theme that they give.

## The slots of each way to build walls. All ways also have [constant FLOOR_SLOTS].
const WALL_SLOTS: Dictionary[String, Array] = {
	"Panels on cell edges": ["edge_wall", "edge_door", "edge_pillar"],
	"Thin walls through cells":
	["wall_straight", "door", "wall_corner", "wall_t", "wall_cross", "wall_end", "wall_pillar"],
	"Whole blocks": ["wall", "door", "solid"],
}
const FLOOR_SLOTS: PackedStringArray = ["floor", "corridor", "ceiling"]
## The slots whose models fill a cell, and so are centred in it.
const CENTRED_SLOTS: PackedStringArray = ["floor", "corridor", "ceiling", "wall", "solid"]
## The slots whose models must run along the X axis.
const PANEL_SLOTS: PackedStringArray = ["edge_wall", "edge_door", "wall_straight", "door"]
## What a file name must say for these slots. For the others it must say the slot's name.
const GUESSES: Dictionary[String, String] = {
	"edge_wall": "wall",
	"edge_door": "door",
	"edge_pillar": "pillar",
	"wall_straight": "wall",
	"wall_pillar": "pillar",
}
const NO_MODEL := -1

## A model's index is its id in the MeshLibrary.
var names: PackedStringArray = []
var meshes: Array[Mesh] = []
## Why each of the other scenes was left out.
var errors: PackedStringArray = []
## About the library that was made last.
var warnings: PackedStringArray = []

var _scenes: Array[PackedScene] = []
var _items: Array[Dictionary] = []


func read_folder(folder: String) -> void:
	var extensions := ResourceLoader.get_recognized_extensions_for_type("PackedScene")
	var files := ResourceLoader.list_directory(folder)
	files.sort()
	for file: String in files:
		var path := folder.path_join(file)
		var extension := file.get_extension().to_lower()
		if extension not in extensions or extension in ["res", "tres"]:
			continue
		var scene := load(path) as PackedScene
		var item := {"error": "%s cannot be loaded. Import it again." % path}
		if scene != null:
			item = DungeonImporter._read_model(scene, false)
		if "error" in item:
			errors.append(str(item["error"]))
			continue
		names.append(file.get_basename())
		meshes.append(item["mesh"])
		_scenes.append(scene)
		_items.append(item)


## Returns the model whose name says that it is for [param slot], or NO_MODEL. Of several floors it
## takes the one that is as wide as the wall, and otherwise the shortest name.
func guess(slot: String) -> int:
	var wall := guess("wall") if slot in FLOOR_SLOTS else NO_MODEL
	var best := NO_MODEL
	var least_flaw := INF
	for model: int in names.size():
		var flaw := float(names[model].length())
		if wall != NO_MODEL:
			flaw += 1000.0 * snappedf(absf(width_of(model) / width_of(wall) - 1.0), 0.1)
		var fits: bool = DungeonImporter._guess_slot(names[model]) == GUESSES.get(slot, slot)
		if fits and flaw < least_flaw:
			best = model
			least_flaw = flaw
	return best


func size_of(model: int) -> Vector3:
	return meshes[model].get_aabb().size


func width_of(model: int) -> float:
	return maxf(size_of(model).x, size_of(model).z)


func is_block(model: int) -> bool:
	return minf(size_of(model).x, size_of(model).z) > 0.75 * width_of(model)


## Returns a library of every model. [param chosen] maps slots to their models, and [param wall]
## is the model of a plain wall.
func make_library(chosen: Dictionary[String, int], wall: int) -> MeshLibrary:
	var library := MeshLibrary.new()
	warnings.clear()
	for model: int in names.size():
		var slots := chosen.keys().filter(func(slot: String) -> bool: return chosen[slot] == model)
		var item := _items[model]
		if "door" in slots or "edge_door" in slots:
			item = DungeonImporter._read_model(_scenes[model], true)
		if not slots.is_empty() and item["warning"]:
			warnings.append(str(item["warning"]))
		var mesh: Mesh = item["mesh"]
		var shapes: Array = item["shapes"]
		var shift := Transform3D(Basis(), _shift_of(model, slots, wall))
		shapes = shapes.duplicate()
		for index: int in range(1, shapes.size(), 2):
			shapes[index] = shift * shapes[index]
		library.create_item(model)
		library.set_item_name(model, names[model])
		library.set_item_mesh(model, mesh)
		library.set_item_shapes(model, shapes)
		library.set_item_mesh_transform(model, shift)
	return library


## Centres a model whose origin is at a corner. Sinks a floor that is a whole block, because it
## would fill the cell in which the walls stand.
func _shift_of(model: int, slots: Array, wall: int) -> Vector3:
	var bounds := meshes[model].get_aabb()
	var wall_bounds := meshes[wall].get_aabb()
	var shift := -bounds.get_center() * Vector3(1, 0, 1)
	if not slots.any(CENTRED_SLOTS.has) or shift.length() < 0.25 * bounds.size.x:
		shift = Vector3.ZERO
	var is_floor := model != wall and ("floor" in slots or "corridor" in slots)
	if is_floor and bounds.end.y > wall_bounds.get_center().y:
		shift.y = wall_bounds.position.y - bounds.end.y
	return shift
