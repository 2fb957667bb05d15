extends SceneTree
## Plays three floors of the room-by-room game with its own input actions and physics. In each room
## with monsters, it first tries to leave by the way it came.

const RoomGame := preload("res://room_game/room_game.gd")
const FLOORS := 3
## A floor takes about a fifth of this.
const PATIENCE_FRAMES := 20_000
const FLEEING_FRAMES := 20
const WANTED: Array[StringName] = [&"key", &"chest", &"heart", &"stairs_down"]

var _game: RoomGame
var _dungeon: DungeonGenerator2D
var _tracker: DungeonRoomTracker
var _player: Node2D
var _fleeing_left := 0
## The cell that the player is walking to.
var _next := Vector2i.MAX
var _counts: Dictionary[String, int] = {"boss": 0, "fight": 0, "escape": 0, "heart": 0, "lock": 0}


func _initialize() -> void:
	change_scene_to_file("res://room_game/room_game.tscn")
	while current_scene == null:
		await process_frame
	_game = current_scene
	_dungeon = _game.get_node("Dungeon")
	_tracker = _game.get_node("Tracker")
	_player = _game.get_node("Player")
	_tracker.room_entered.connect(_on_room_entered)
	_tracker.room_exited.connect(_on_room_exited)
	_tracker.room_cleared.connect(_on_room_cleared)
	_game.rules.died.connect(push_error.bind("The bot died."))
	_player.connect("touched", _on_touched)
	await _dungeon.level_ready
	for _frame: int in FLOORS * PATIENCE_FRAMES:
		if _dungeon.depth > FLOORS:
			break
		if _player.can_process():
			_steer()
		await physics_frame
	print("depth %d, %s" % [_dungeon.depth, JSON.stringify(_counts)])
	quit()


func _on_room_entered(room: DungeonMapArea) -> void:
	_fleeing_left = 0 if _tracker.is_room_cleared(room.id) else FLEEING_FRAMES


func _on_room_exited(room: DungeonMapArea) -> void:
	if _player.can_process() and not _tracker.is_room_cleared(room.id):
		_counts["escape"] += 1


func _on_room_cleared(room: DungeonMapArea) -> void:
	_counts[room.role_id] += 1


## The game's rules have had their turn by now.
func _on_touched(thing: Node) -> void:
	var spawn: DungeonMapSpawn = thing.get_meta("dungeon_spawn")
	if thing.is_queued_for_deletion() and spawn.entry_id in [&"heart", &"lock"]:
		_counts[spawn.entry_id] += 1


func _steer() -> void:
	var room := _tracker.get_room()
	var way := Vector2.ZERO
	var is_fighting := room and not _tracker.is_room_cleared(room.id)
	if _fleeing_left > 0:
		_fleeing_left -= 1
		_next = _step_to(_dungeon.get_map().start, [])
	elif is_fighting:
		_next = Vector2i.MAX
	elif _next == Vector2i.MAX or (_next - _here()).length_squared() != 1:
		_next = _step_to_goal()
	if _next != Vector2i.MAX:
		way = _player.position.direction_to(_dungeon.cell_to_global(_next))
	Input.action_press("move_left", maxf(-way.x, 0.0))
	Input.action_press("move_right", maxf(way.x, 0.0))
	Input.action_press("move_up", maxf(-way.y, 0.0))
	Input.action_press("move_down", maxf(way.y, 0.0))
	if is_fighting:
		Input.action_press("strike")
	else:
		Input.action_release("strike")


## Toward the first wanted thing that the player can pay for and has the key to.
func _step_to_goal() -> Vector2i:
	var spawns := _dungeon.get_map().get_spawns().filter(
		func(spawn: DungeonMapSpawn) -> bool: return _dungeon.get_spawn_node(spawn.index) != null
	)
	var locked: Array[Vector2i] = []
	for spawn: DungeonMapSpawn in spawns:
		if spawn.kind == DungeonMap.SPAWN_LOCK and spawn.lock_id not in _game.rules.keys:
			locked.append(spawn.cell)
	for id: StringName in WANTED:
		for spawn: DungeonMapSpawn in spawns:
			if spawn.entry_id == id and (id != &"heart" or _game.rules.gold >= RoomGameRules.PRICE):
				var step := _step_to(spawn.cell, locked)
				if step != Vector2i.MAX:
					return step
	return Vector2i.MAX


func _step_to(cell: Vector2i, blocked: Array[Vector2i]) -> Vector2i:
	var path := _dungeon.get_map().find_path(_here(), cell, blocked)
	return path[mini(1, path.size() - 1)] if path else Vector2i.MAX


func _here() -> Vector2i:
	return _dungeon.global_to_cell(_player.position)
