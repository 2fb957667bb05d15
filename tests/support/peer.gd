extends Node
## One end of a multiplayer game. The guest answers each seed with what it made of it.

signal answered(level: Array)

var generator: DungeonGenerator2D


func _init() -> void:
	name = "Peer"
	generator = DungeonGenerator2D.new()
	generator.name = "Generator"
	generator.generate_on_ready = false
	generator.population = Make.with(DungeonPopulation.new(), {lock_count = 1, gate_count = 2})
	add_child(generator)


func describe(floor_seed: int, depth: int) -> Array:
	generator.seed = floor_seed
	generator.depth = depth
	generator.generate()
	var map: DungeonMap = await generator.level_ready
	var name_and_place := func(node: Node2D) -> Array:
		return [str(get_path_to(node)), node.position]
	return [map.get_fingerprint(), generator.get_children().map(name_and_place)]


@rpc("authority", "reliable")
func ask(floor_seed: int, depth: int) -> void:
	answer.rpc_id(1, await describe(floor_seed, depth))


@rpc("any_peer", "reliable")
func answer(level: Array) -> void:
	answered.emit(level)
