@tool
class_name Storeys
## Short ways for tests to make levels with storeys.

const THEMES := "res://addons/dungeon_generator/themes/%s.tres"


## Three small storeys, with every open hall that fits.
static func layout(properties: Dictionary = {}) -> DungeonStackLayout:
	var settings := {size = Vector2i(28, 20), open_hall_chance = 1.0}
	return Make.with(DungeonStackLayout.new(), properties.merged(settings))


static func generator(node: Node, properties: Dictionary = {}) -> Node:
	if node is Node3D:
		node.set("auto_camera", false)
	return Make.with(node, properties.merged({layout = layout(), generate_on_ready = false}))


## One generator for 2D and one for 3D.
static func both(properties: Dictionary = {}) -> Array[Node]:
	return [
		generator(DungeonGenerator2D.new(), properties),
		generator(DungeonGenerator3D.new(), properties)
	]


static func theme(name: String) -> Resource:
	return load(THEMES % name)


## The nodes under [param parent] that stand for spawns.
static func spawn_nodes(parent: Node) -> Array[Node]:
	var is_spawn := func(node: Node) -> bool:
		return node.has_meta("dungeon_spawn") and not node.is_queued_for_deletion()
	return parent.find_children("*", "", true, false).filter(is_spawn)


static func floor_of(map: DungeonMap) -> Array[Vector2i]:
	var cells := map.get_cells_of(DungeonMap.CELL_ROOM) + map.get_cells_of(DungeonMap.CELL_CORRIDOR)
	return cells.filter(map.is_walkable)
