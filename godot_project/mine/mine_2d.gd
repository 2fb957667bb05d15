extends Mine
## The mine in TileMapLayers.

@onready var _world: DungeonWorld2D = $World
@onready var _body: Node2D = $Player


func _start_world(world_seed: int, changes: String, cell: Vector2i) -> bool:
	_world.seed = world_seed
	if changes.is_empty():
		return _world.generate()
	return _world.load_changes(changes) and _world.teleport(cell)


func _describe_world() -> Dictionary:
	var cell := _get_cell()
	return {
		"seed": _world.get_world_seed(), "changes": _world.save_changes(), "cell": [cell.x, cell.y]
	}


func _teleport_to_start() -> void:
	_world.teleport(_world.start)


func _dig(way: Vector2i) -> void:
	_world.dig_map_cells([_get_cell() + way])


func _get_depth() -> int:
	return _world.make_chunk_map(_world.cell_to_chunk(_get_cell())).depth


func _get_cell() -> Vector2i:
	return _world.global_to_cell(_body.global_position)
