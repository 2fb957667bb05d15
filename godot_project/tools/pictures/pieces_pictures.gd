extends Pictures
## The pictures of docs/layouts/connector.md and docs/pieces.md.

const OwnRoom := preload("own_room.gd")

const ADDON := "res://addons/dungeon_generator/"
const KIT_THEMES: Dictionary[String, String] = {"temple": "moss", "burrow": "earth"}
const VIEW := Vector2i(600, 400)


func _draw_all() -> void:
	await _draw_seeds()
	await _draw_settings()
	await _draw_kits()
	await _draw_own_room(false)
	await _draw_own_room(true)


func _draw_seeds() -> void:
	var images: Dictionary[String, Image] = {}
	for map_seed: int in range(1, 25):
		var map := map_of(DungeonConnectorLayout.new(), map_seed)
		var profile: String = map.get_stats()["profile"]
		images["seed %d  %s" % [map_seed, profile]] = image_of(map)
	await save_sheet("layouts/connector_seeds", images, 4)


func _draw_settings() -> void:
	var base := {room_count = Vector2i(9, 9), huge_weight = 0.0, hub_weight = 0.0}
	var layout := changed(DungeonConnectorLayout.new(), base)
	var images: Dictionary[String, Image] = {"room_count = (9, 9)": image_of(map_of(layout))}
	var changes := {
		corridor_chance = 0.0,
		corridor_length = Vector2i(6, 10),
		loop_chance = 0.0,
		alcove_chance = 1.0,
		width_3_weight = 100.0,
	}
	for property: String in changes:
		var map := map_of(changed(layout, {property: changes[property]}))
		images["%s = %s" % [property, changes[property]]] = image_of(map)
	await save_sheet("layouts/connector_settings", images)


func _draw_kits() -> void:
	var images: Dictionary[String, Image] = {}
	for kit: String in KIT_THEMES:
		var layout := load(ADDON + "presets/connector_%s.tres" % kit)
		for suffix: String in ["2d", "3d"]:
			var theme := load(ADDON + "themes/%s_%s.tres" % [KIT_THEMES[kit], suffix])
			var caption := "connector_%s with %s_%s" % [kit, KIT_THEMES[kit], suffix]
			images[caption] = await _level(layout, theme, suffix == "3d")
	await save_sheet("pieces/kits", images, 2)


func _draw_own_room(is_3d: bool) -> void:
	var scene := OwnRoom.pack(is_3d)
	var piece := DungeonPiece.new()
	piece.set("scene_3d" if is_3d else "scene_2d", scene)
	piece.min_count = 2
	var settings := {
		size = Vector2i(42, 28),
		room_count = Vector2i(5, 5),
		pieces = [piece],
		procedural_share = 1.0
	}
	var room := scene.instantiate()
	OwnRoom.label_markers(room)
	# This margin makes the zoom a whole number.
	_add_camera(room, Rect2(OwnRoom.BOUNDS).grow(2.0 / 3.0))
	var images: Dictionary[String, Image] = {
		"The scene, with its markers' settings": await render(room, VIEW),
		"Placed twice among procedural rooms":
		await _level(changed(DungeonConnectorLayout.new(), settings), null, is_3d),
	}
	await save_sheet("pieces/own_room_3d" if is_3d else "pieces/own_room_2d", images, 2)


func _level(layout: Resource, theme: Resource, is_3d: bool) -> Image:
	var generator := DungeonGenerator3D.new() as Node if is_3d else DungeonGenerator2D.new() as Node
	generator.set("layout", layout)
	generator.set("theme", theme)
	generator.set("seed", 1)
	var walls := map_of(layout).get_cells_of(DungeonMap.CELL_WALL)
	var bounds := Rect2(walls[0], Vector2.ONE)
	for cell: Vector2i in walls:
		bounds = bounds.merge(Rect2(cell, Vector2.ONE))
	_add_camera(generator, bounds.grow(0.5))
	return await render(generator, VIEW)


## Shows those [param cells] of the built-in art's size.
func _add_camera(parent: Node, cells: Rect2) -> void:
	var span := maxf(cells.size.y, cells.size.x / VIEW.aspect())
	if parent is Node2D:
		var flat := Camera2D.new()
		flat.position = cells.get_center() * OwnRoom.TILE
		flat.zoom = Vector2.ONE * VIEW.y / (span * OwnRoom.TILE)
		(parent as Node2D).texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
		parent.add_child(flat)
		return
	var middle := (
		Vector3(cells.get_center().x, 0.0, cells.get_center().y + span * 0.04) * OwnRoom.CELL
	)
	var camera := Camera3D.new()
	camera.fov = 35.0
	camera.look_at_from_position(middle + Vector3(0.0, 1.5, 0.85) * span * OwnRoom.CELL, middle)
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.75, 0.75, 0.8)
	var sun := DirectionalLight3D.new()
	sun.light_energy = 1.0
	sun.rotation_degrees = Vector3(5.0, -25.0, 0.0)
	camera.add_child(sun)
	parent.add_child(camera)
