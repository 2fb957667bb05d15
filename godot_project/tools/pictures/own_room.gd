extends RefCounted
## The room that docs/pieces.md has its reader paint.

const ART := "res://addons/dungeon_generator/art/"
const TILE := 16.0
const CELL := 2.0
const BOUNDS := Rect2i(0, 0, 9, 7)
const RUG := Rect2i(3, 2, 3, 3)
const PILLARS: Array[Vector2i] = [Vector2i(2, 2), Vector2i(6, 2), Vector2i(2, 4), Vector2i(6, 4)]
## The cell, the label and the settings of each marker.
const MARKERS: Array[Array] = [
	[Vector2i(4, 0), "Connector\nfacing Up", {facing = DungeonMarker2D.FACING_UP}],
	[Vector2i(0, 3), "Connector\nfacing Left", {facing = DungeonMarker2D.FACING_LEFT}],
	[
		Vector2i(3, 6),
		"Connector, width 3\nfacing Down",
		{facing = DungeonMarker2D.FACING_DOWN, width = 3}
	],
	[Vector2i(4, 3), "Treasure", {kind = DungeonMap.SPAWN_TREASURE}],
]


static func pack(is_3d: bool) -> PackedScene:
	var root := Node3D.new() as Node if is_3d else Node2D.new() as Node
	var floors := _add(
		root, GridMap.new() as Node if is_3d else TileMapLayer.new() as Node, "Floor"
	)
	var walls := _add(root, floors.duplicate(), "Walls")
	var inside := _cells_of(BOUNDS.grow(-1))
	_paint(floors, inside, 0, 0)
	_paint(floors, _cells_of(RUG), 1, 1)
	_paint(
		walls,
		_cells_of(BOUNDS).filter(func(cell: Vector2i) -> bool: return cell not in inside),
		3,
		3
	)
	_paint(walls, PILLARS, 3, 8)
	for entry: Array in MARKERS:
		var cell: Vector2i = entry[0]
		var middle := Vector2(cell) + Vector2(0.5, 0.5)
		var marker := DungeonMarker3D.new() as Node if is_3d else DungeonMarker2D.new() as Node
		if is_3d:
			marker.set("position", Vector3(middle.x, 0.0, middle.y) * CELL)
		else:
			marker.set("position", middle * TILE)
		var settings: Dictionary = entry[2]
		for property: String in settings:
			marker.set(property, settings[property])
		_add(root, marker, "Marker%d" % MARKERS.find(entry))
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


## Markers are drawn only in the editor, so a picture has to name them.
static func label_markers(root: Node) -> void:
	for index: int in MARKERS.size():
		var text: String = "◆\n" + MARKERS[index][1]
		var label: Node = _label_3d(text) as Node if root is Node3D else _label_2d(text) as Node
		root.get_node("Marker%d" % index).add_child(label)


static func _label_2d(text: String) -> Label:
	var label := Label.new()
	label.text = text
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	label.add_theme_constant_override("outline_size", 8)
	label.add_theme_constant_override("line_spacing", -4)
	label.add_theme_color_override("font_outline_color", Color.BLACK)
	label.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR
	label.size.x = 200.0
	label.scale = Vector2.ONE * 0.36
	label.position = Vector2(-100.0, -12.0) * label.scale
	return label


static func _label_3d(text: String) -> Label3D:
	var label := Label3D.new()
	label.text = text
	label.pixel_size = 0.026
	label.vertical_alignment = VERTICAL_ALIGNMENT_TOP
	label.offset.y = 22.0
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.no_depth_test = true
	return label


static func _add(root: Node, child: Node, name: String) -> Node:
	child.name = name
	root.add_child(child)
	child.owner = root
	return child


static func _paint(target: Node, cells: Array, terrain: int, item: int) -> void:
	if target is GridMap:
		var grid: GridMap = target
		grid.mesh_library = load(ART + "mesh_library.tres")
		for cell: Vector2i in cells:
			grid.set_cell_item(Vector3i(cell.x, 0, cell.y), item)
		return
	var layer: TileMapLayer = target
	layer.tile_set = load(ART + "tile_set.tres")
	# The engine draws a terrain's variants from the global generator.
	seed(1)
	layer.set_cells_terrain_connect(cells, 0, terrain)


static func _cells_of(rect: Rect2i) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for y: int in range(rect.position.y, rect.end.y):
		for x: int in range(rect.position.x, rect.end.x):
			cells.append(Vector2i(x, y))
	return cells
