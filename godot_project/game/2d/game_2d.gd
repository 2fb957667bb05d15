extends Game
## The run on a TileMapLayer.

@onready var _generator: DungeonGenerator2D = $Generator
@onready var _body: Node2D = $Player


func _generate(run_seed: int, depth: int) -> void:
	_generator.seed = run_seed
	_generator.depth = depth
	_generator.generate_async()


func _apply(saved: DungeonMap, gone: PackedInt64Array) -> bool:
	return _generator.apply(saved, gone)


func _get_gone_spawns() -> PackedInt64Array:
	return _generator.get_gone_spawns()


func _get_player_cell() -> Vector2i:
	return _generator.global_to_cell(_body.global_position)


func _move_player(cell: Vector2i) -> void:
	_body.global_position = _generator.cell_to_global(cell)
