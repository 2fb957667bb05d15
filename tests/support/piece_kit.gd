class_name PieceKit
## Paints pieces from drawings, with the built-in art, and reads placed ones.

const ART := "res://addons/dungeon_generator/art/"
## No turn or mirror of it equals another.
const ROOM := """
##+####
#<....#
#.....+
+..#..+
#.....#
#...###
##+##
"""
const WAYS: Array[Vector2i] = [Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT, Vector2i.UP]
const WALL_TERRAIN := 3
const WALL_ITEM := 3


## The symbol of each cell that is not solid rock.
static func symbols(drawing: String) -> Dictionary[Vector2i, String]:
	var cells: Dictionary[Vector2i, String] = {}
	var rows := drawing.split("\n", false)
	for y: int in rows.size():
		for x: int in rows[y].length():
			if rows[y][x] != " ":
				cells[Vector2i(x, y)] = rows[y][x]
	return cells


static func cells_with(drawing: String, wanted: String) -> Array[Vector2i]:
	var cells := symbols(drawing)
	var found: Array[Vector2i] = []
	found.assign(cells.keys().filter(func(cell: Vector2i) -> bool: return cells[cell] in wanted))
	return found


## A root with the layers Floor and Walls, and markers called Start, Door0, Door1 and so on.
static func paint(is_3d: bool, drawing := ROOM, art := "", offset := Vector2i.ZERO) -> Node:
	var root := holder(is_3d)
	var floors := add(root, layer(is_3d, art), "Floor")
	var walls := add(root, layer(is_3d, art), "Walls")
	for cell: Vector2i in cells_with(drawing, ".<"):
		put(floors, cell + offset, false)
	for cell: Vector2i in cells_with(drawing, "#+"):
		put(walls, cell + offset, true)
	mark(root, drawing, offset)
	return root


static func mark(root: Node, drawing := ROOM, offset := Vector2i.ZERO) -> void:
	for cell: Vector2i in cells_with(drawing, "<"):
		add(root, marker(root, cell + offset), "Start").set("kind", DungeonMap.SPAWN_START)
	var doors := cells_with(drawing, "+")
	var floors := cells_with(drawing, ".<")
	var count := 0
	for cell: Vector2i in doors:
		if cell + Vector2i.UP in doors or cell + Vector2i.LEFT in doors:
			continue
		var facing := WAYS.find_custom(func(way: Vector2i) -> bool: return cell - way in floors)
		var width := 1
		while cell + WAYS[1 - facing % 2] * width in doors:
			width += 1
		var door := add(root, marker(root, cell + offset), "Door%d" % count)
		Make.with(door, {facing = facing, width = width})
		count += 1


static func holder(is_3d: bool) -> Node:
	return Node3D.new() as Node if is_3d else Node2D.new() as Node


static func layer(is_3d: bool, art := "") -> Node:
	if is_3d:
		return Make.with(GridMap.new(), {mesh_library = load(ART + "mesh_library%s.tres" % art)})
	return Make.with(TileMapLayer.new(), {tile_set = load(ART + "tile_set%s.tres" % art)})


## Every wall tile is the same one, so that only a fresh choice makes it fit.
static func put(target: Node, cell: Vector2i, is_wall: bool) -> void:
	if target is GridMap:
		(target as GridMap).set_cell_item(Vector3i(cell.x, 0, cell.y), WALL_ITEM if is_wall else 1)
	else:
		(target as TileMapLayer).set_cell(cell, 0, Vector2i(0, 7) if is_wall else Vector2i(5, 1))


static func marker(root: Node, cell: Vector2i) -> Node:
	var node := DungeonMarker3D.new() as Node if root is Node3D else DungeonMarker2D.new() as Node
	node.set("position", middle(root, cell))
	return node


## The middle of a cell in a piece's own space.
static func middle(root: Node, cell: Vector2i) -> Variant:
	var at := Vector2(cell) + Vector2(0.5, 0.5)
	if root is Node3D:
		return Vector3(at.x, 0, at.y) * 2.0
	return at * 16.0


static func add(parent: Node, child: Node, name: String) -> Node:
	child.name = name
	parent.add_child(child)
	child.owner = parent.owner if parent.owner else parent
	return child


## A piece whose scene is [param root], which is freed.
static func piece(root: Node, properties: Dictionary = {}) -> DungeonPiece:
	var slot := "scene_3d" if root is Node3D else "scene_2d"
	return Make.with(DungeonPiece.new(), properties.merged({"id": &"room", slot: Make.scene(root)}))


static func layout(pieces: Array, properties: Dictionary = {}) -> DungeonConnectorLayout:
	var settings := {pieces = pieces, room_count = Vector2i(6, 6)}
	return Make.with(DungeonConnectorLayout.new(), properties.merged(settings))


static func generator(is_3d: bool, pieces: Array, properties: Dictionary = {}) -> Node:
	var node := DungeonGenerator3D.new() as Node if is_3d else DungeonGenerator2D.new() as Node
	if is_3d:
		node.set("auto_camera", false)
	return Make.with(node, properties.merged({layout = layout(pieces), generate_on_ready = false}))


## The roots of the placed pieces under [param ground].
static func placed(ground: Node) -> Array[Node]:
	var is_piece := func(node: Node) -> bool:
		return node.has_meta("dungeon_piece") and not node.is_queued_for_deletion()
	var roots: Array[Node] = []
	roots.assign(ground.get_children().filter(is_piece))
	return roots


## The class, place and cells of [param node] and of everything below it, by their paths.
static func describe(node: Node, top: Node = node) -> Dictionary:
	var facts: Array = [node.get_class()]
	if node is Node2D:
		var flat := (node as Node2D).global_transform
		facts.append([flat.x, flat.y, flat.origin].map(_rounded))
	elif node is Node3D:
		var solid := (node as Node3D).global_transform
		facts.append([solid.basis.x, solid.basis.z, solid.origin].map(_rounded))
	if node is TileMapLayer or node is GridMap:
		facts.append(Make.cells_of(node))
	var all := {str(top.get_path_to(node)): facts}
	for child: Node in node.get_children(true):
		all.merge(describe(child, top))
	return all


static func _rounded(vector: Variant) -> Variant:
	return round(vector * 100.0)
