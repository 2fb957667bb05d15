class_name MapEdits
## Makes random edits, and compares an edited level with a fresh one.

const SURFACES: Array[StringName] = [&"water", &"bridge", &"grass", &"pit", &"ice", &""]


## Tries one random edit of a short line of cells, and returns the generator's answer.
static func edit_at_random(generator: Node, random: RandomNumberGenerator) -> bool:
	var map: DungeonMap = generator.call("get_map")
	var first := Vector2i(
		random.randi_range(1, map.size.x - 2), random.randi_range(1, map.size.y - 2)
	)
	var way := Vector2i.RIGHT if random.randf() < 0.5 else Vector2i.DOWN
	var cells: Array[Vector2i] = []
	for step: int in random.randi_range(1, 5):
		cells.append(first + way * step)
	var choice := random.randi_range(0, 3)
	if choice == 3:
		return generator.call("set_map_surface", cells, SURFACES[random.randi() % SURFACES.size()])
	return generator.call("fill_map_cells" if choice == 2 else "dig_map_cells", cells)


## The cells of [param ground] and of each layer below it, by path. Empty layers are left out.
static func cells_below(ground: Node) -> Dictionary:
	var all := {}
	var nodes: Array[Node] = [ground]
	while not nodes.is_empty():
		var node: Node = nodes.pop_back()
		nodes.append_array(node.get_children(true))
		var is_layer := node is TileMapLayer or node is GridMap
		if is_layer and not Make.cells_of(node).is_empty():
			all[str(ground.get_path_to(node))] = Make.cells_of(node)
	return all


## Describes the first cell in which two results of [method cells_below] differ, if there is one.
static func difference(own: Dictionary, other: Dictionary) -> String:
	for path: String in own.merged(other):
		var own_cells: Dictionary = own.get(path, {})
		var other_cells: Dictionary = other.get(path, {})
		for cell: Variant in own_cells.merged(other_cells):
			if own_cells.get(cell) != other_cells.get(cell):
				return (
					"%s at %s: %s, not %s"
					% [path, cell, own_cells.get(cell), other_cells.get(cell)]
				)
	return ""
