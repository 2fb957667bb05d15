extends RefCounted
## A piece's 2D scene, from the built-in tiles.

const GroundTiles := preload("res://ground_tiles.gd")
const PiecePlan := preload("res://kits/piece_plan.gd")
const SceneText := preload("res://kits/scene_text.gd")
const TileKit := preload("res://tile_kit.gd")
const WallTiles := preload("res://wall_tiles.gd")

## Columns of the atlas. All of these look right at any turn.
const DECORATION: Dictionary[String, int] = {"r": 0, "b": 1, "m": 2, "~": 3}


static func write(id: String, plan: PiecePlan, art_suffix: String, light: Color) -> String:
	var scene := SceneText.new()
	scene.add_art("TileSet", "tile_set" + art_suffix)
	if "*" in plan.cells.values():
		_add_glow(scene)
	scene.add('node name="%s" type="Node2D"' % id.to_pascal_case())
	var layers := _layers(id, plan)
	for name in layers:
		_add_layer(scene, name, layers[name])
	for marker in plan.markers:
		scene.add_marker(marker, "DungeonMarker2D", {position = _middle(marker.cell)})
	if "*" in plan.cells.values():
		var lamp := {
			position = _middle(plan.cells.find_key("*")),
			color = var_to_str(light),
			energy = 0.4,
			texture = 'SubResource("glow")',
		}
		scene.add_child("Light", "PointLight2D", lamp)
	return scene.finish()


## The atlas coordinates in each cell of each layer.
static func _layers(id: String, plan: PiecePlan) -> Dictionary[String, Dictionary]:
	var random := RandomNumberGenerator.new()
	random.seed = id.hash()
	var layers: Dictionary[String, Dictionary] = {"Floor": {}, "Walls": {}, "Decoration": {}}
	for cell in plan.cells:
		if plan.is_wall(cell):
			layers.Walls[cell] = _wall_tile(plan, cell)
			continue
		var row := TileKit.Row.CORRIDOR if plan.is_path(cell) else TileKit.Row.FLOOR
		layers.Floor[cell] = Vector2i(random.rand_weighted(GroundTiles.PROBABILITIES), row)
		if plan.cells[cell] in DECORATION:
			layers.Decoration[cell] = Vector2i(DECORATION[plan.cells[cell]], TileKit.Row.DECORATION)
	return layers


static func _wall_tile(plan: PiecePlan, cell: Vector2i) -> Vector2i:
	var mask := 0
	for bit in WallTiles.STEPS.size():
		var step := WallTiles.STEPS[bit]
		var sharing: Array[Vector2i] = [step, Vector2i(step.x, 0), Vector2i(0, step.y)]
		if sharing.all(func(offset: Vector2i) -> bool: return plan.is_wall(cell + offset)):
			mask |= 1 << bit
	var row := WallTiles.SHEET.find_custom(func(masks: Array) -> bool: return mask in masks)
	var masks: Array = WallTiles.SHEET[row]
	return Vector2i(masks.find(mask), TileKit.Row.FIRST_WALL + row)


static func _add_layer(scene: SceneText, name: String, tiles: Dictionary) -> void:
	if tiles.is_empty():
		return
	var layer := TileMapLayer.new()
	for cell: Vector2i in tiles:
		layer.set_cell(cell, 0, tiles[cell])
	var data := 'PackedByteArray("%s")' % Marshalls.raw_to_base64(layer.tile_map_data)
	scene.add_child(name, "TileMapLayer", {tile_map_data = data, tile_set = 'ExtResource("art")'})
	layer.free()


static func _add_glow(scene: SceneText) -> void:
	var colors := var_to_str(PackedColorArray([Color.WHITE, Color.TRANSPARENT]))
	scene.add('sub_resource type="Gradient" id="fade"', {colors = colors})
	var glow := {
		gradient = 'SubResource("fade")',
		width = 96,
		height = 96,
		fill = GradientTexture2D.FILL_RADIAL,
		fill_from = "Vector2(0.5, 0.5)",
		fill_to = "Vector2(1, 0.5)",
	}
	scene.add('sub_resource type="GradientTexture2D" id="glow"', glow)


static func _middle(cell: Vector2i) -> String:
	return var_to_str(Vector2(cell * TileKit.TILE) + TileKit.TILE / 2.0)
