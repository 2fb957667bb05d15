extends DungeonGenerator2D
## All of the game's dungeon code. The roles in the Inspector decide what each room holds.

const BARS := preload("bars.tscn")
const TILE := 16
const FlipCamera := preload("res://demos/room_grid/flip_camera.gd")

@export var player: Node2D
@export var camera: FlipCamera
@export var tracker: DungeonRoomTracker


func enter_level(level_seed: int, level_depth: int) -> void:
	seed = level_seed
	depth = level_depth
	generate()


func _on_generated(map: DungeonMap) -> void:
	_open_doors()
	player.global_position = cell_to_global(map.start)
	camera.flip_to(_view_of(map.get_area_at(map.start)), false)


func _on_room_entered(room: DungeonMapArea) -> void:
	camera.flip_to(_view_of(room), true)
	if not tracker.is_room_cleared(room.id):
		_shut_doors(room)
		for index: int in room.spawns:
			var monster := get_spawn_node(index) as Monster
			if monster:
				monster.wake(player)


func _on_room_cleared(_room: DungeonMapArea) -> void:
	_open_doors()


func _shut_doors(room: DungeonMapArea) -> void:
	var doors := get_map().get_doors()
	for index: int in room.doors:
		for cell: Vector2i in doors[index].cells:
			var bars: Node2D = BARS.instantiate()
			bars.position = to_local(cell_to_global(cell))
			add_child(bars)


func _open_doors() -> void:
	get_tree().call_group("bars", "queue_free")


func _view_of(room: DungeonMapArea) -> Rect2:
	return Rect2(room.rect.position * TILE, room.rect.size * TILE).grow(TILE)
