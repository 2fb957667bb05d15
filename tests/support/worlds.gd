@tool
class_name Worlds
## Short ways for tests to build worlds, walk through them and wait for them.

const SIDE := 24
const PATIENCE_MS := 30_000


## A world of small chunks below [param test], with a node to follow. It does not run yet.
static func make(test: TestCase, is_3d: bool, properties: Dictionary = {}) -> Node:
	var world: Node = ClassDB.instantiate("DungeonWorld3D" if is_3d else "DungeonWorld2D")
	var player: Node = ClassDB.instantiate("Node3D" if is_3d else "Node2D")
	world.set("auto_camera", false)
	var defaults := {
		generate_on_ready = false,
		chunk_size = Vector2i(SIDE, SIDE),
		frame_budget_ms = 50.0,
		follow = player,
	}
	Make.with(world, properties.merged(defaults))
	test.keep(world)
	test.keep(player)
	return world


static func both(test: TestCase, properties: Dictionary = {}) -> Array[Node]:
	return [make(test, false, properties), make(test, true, properties)]


## The chunks within [param radius] of [param chunk], row by row.
static func around(chunk: Vector2i, radius := 1) -> Array[Vector2i]:
	var chunks: Array[Vector2i] = []
	for y: int in range(-radius, radius + 1):
		for x: int in range(-radius, radius + 1):
			chunks.append(chunk + Vector2i(x, y))
	return chunks


## Puts [param node] on a cell of [param world].
static func put(world: Node, node: Node, cell: Vector2i) -> void:
	node.set("global_position", world.call("cell_to_global", cell))


## Puts the followed node in the middle of [param chunk], and waits until all around it is ready.
static func visit(world: Node, chunk: Vector2i) -> void:
	var size: Vector2i = world.get("chunk_size")
	var player: Node = world.get("follow")
	put(world, player, chunk * size + Vector2i(size * 0.5))
	var is_ready := func(it: Vector2i) -> bool: return world.call("is_chunk_ready", it)
	await until(
		world,
		func() -> bool:
			var loaded: Array[Vector2i] = world.call("get_loaded_chunks")
			return loaded == around(chunk) and loaded.all(is_ready)
	)


static func until(node: Node, condition: Callable) -> void:
	var deadline := Time.get_ticks_msec() + PATIENCE_MS
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			push_error("The world did not get there in time.")
			return
		await node.get_tree().process_frame


## The spawned nodes below [param parent] whose spawns belong to [param chunk].
static func spawns_of(parent: Node, chunk: Vector2i) -> Array[Node]:
	var is_own := func(it: Node) -> bool:
		return it.get_meta("dungeon_chunk", false) is Vector2i and not it.is_queued_for_deletion()
	var nodes := parent.find_children("*", "", true, false).filter(is_own)
	return nodes.filter(func(it: Node) -> bool: return it.get_meta("dungeon_chunk") == chunk)


## A floor cell of [param chunk], as a cell of the world.
static func floor_in(world: Node, chunk: Vector2i) -> Vector2i:
	var map: DungeonMap = world.call("make_chunk_map", chunk)
	return chunk * map.size + map.get_openings()[0]
