extends SceneTree
## Plays ten floors of the game with its own input actions, physics and navigation. The last
## argument is the game's scene. Halfway, it saves, starts the scene again and resumes.

const FLOORS := 10
## A floor takes about a tenth of this.
const PATIENCE_FRAMES := 20_000
const WANTED: Array[int] = [DungeonMap.SPAWN_KEY, DungeonMap.SPAWN_TREASURE, DungeonMap.SPAWN_EXIT]

var _game: Game
var _player: Node
var _generator: Node
var _path := PackedVector2Array()
var _goal: Node
var _gone: Dictionary[int, int] = {}
var _chasers: Dictionary[int, bool] = {}


func _initialize() -> void:
	await _open()
	for depth: int in range(1, FLOORS + 1):
		if not await _play_floor(depth):
			push_error("The bot did not get past floor %d." % depth)
			break
	var gone := [DungeonMap.SPAWN_GATE, DungeonMap.SPAWN_LOCK, DungeonMap.SPAWN_TREASURE]
	var counts := gone.map(func(kind: int) -> int: return _gone.get(kind, 0))
	print("depth %d, gates %d, locks %d, treasure %d" % ([_game.map.depth] + counts))
	print("gold %d, chased by %d" % [_game.rules.gold, _chasers.size()])
	quit()


func _open() -> void:
	change_scene_to_file(OS.get_cmdline_user_args()[-1])
	while current_scene == null:
		await process_frame
	_game = current_scene
	_player = _game.get_node("Player")
	_generator = _game.get_node("Generator")
	await _until_playing()


func _until_playing() -> void:
	await Signal(_generator, "level_ready")
	_goal = null


func _play_floor(depth: int) -> bool:
	var gold := _game.rules.gold
	var has_resumed := depth != FLOORS >> 1
	for _frame: int in PATIENCE_FRAMES:
		_steer()
		await physics_frame
		if not _player.can_process():
			await _until_playing()
			return _game.map.depth == depth + 1
		if not has_resumed and _game.rules.gold > gold:
			has_resumed = true
			await _save_and_resume()
	return false


func _save_and_resume() -> void:
	await process_frame
	var path := "user://bot_%d.json" % OS.get_process_id()
	var before := _describe()
	_game.save(path)
	await _open()
	_game.resume(path)
	DirAccess.remove_absolute(path)
	await _until_playing()
	print("resumed alike: ", _describe() == before)


func _describe() -> Array:
	var cell: Vector2i = _generator.call("global_to_cell", _player.get("global_position"))
	var gone: PackedInt64Array = _generator.call("get_gone_spawns")
	return [_game.map.get_fingerprint(), _game.rules.to_dictionary(), cell, gone]


func _steer() -> void:
	var here := _cells_at(_player)
	if not is_instance_valid(_goal) or _path.is_empty():
		_choose_goal()
	while _path.size() > 1 and here.distance_to(_path[0]) < 0.08:
		_path.remove_at(0)
	var is_swinging := not (_player.get_node("Swing") as Timer).is_stopped()
	var way := Vector2.ZERO if is_swinging or _path.is_empty() else here.direction_to(_path[0])
	Input.action_press("move_left", maxf(-way.x, 0.0))
	Input.action_press("move_right", maxf(way.x, 0.0))
	Input.action_press("move_up", maxf(-way.y, 0.0))
	Input.action_press("move_down", maxf(way.y, 0.0))
	var near: Array = _player.get_node("Reach").call("get_overlapping_bodies")
	if near.any(_needs_a_strike):
		Input.action_press("strike")
	else:
		Input.action_release("strike")


func _needs_a_strike(thing: Node) -> bool:
	if not thing.is_in_group("enemies"):
		return _spawn_of(thing).kind == DungeonMap.SPAWN_GATE
	if thing.get("velocity"):
		_chasers[thing.get_instance_id()] = true
	return (thing.get_node("Stun") as Timer).time_left < 0.5


## The first key, else treasure, else the exit, that no lock without its key is in the way of.
func _choose_goal() -> void:
	var things := _generator.get_children()
	var blocked: Array[Vector2i] = _generator.call("get_obstacle_cells")
	for thing: Node in things:
		var spawn := _spawn_of(thing)
		var has_no_key := (
			spawn.kind == DungeonMap.SPAWN_LOCK and spawn.lock_id not in _game.rules.keys
		)
		if has_no_key:
			for index: int in spawn.footprint.x * spawn.footprint.y:
				blocked.append(
					spawn.cell + Vector2i.ONE.min(spawn.footprint - Vector2i.ONE) * index
				)
		if not thing.tree_exited.is_connected(_count):
			thing.tree_exited.connect(_count.bind(spawn, _game.map))
	var here := Vector2i(_cells_at(_player).floor())
	for kind: int in WANTED:
		for thing: Node in things:
			var spawn := _spawn_of(thing)
			if spawn.kind == kind and _game.map.find_path(here, spawn.cell, blocked):
				_goal = thing
				_path = _navigate(thing)
				return


## Counts what went while its floor was being played.
func _count(spawn: DungeonMapSpawn, map: DungeonMap) -> void:
	if map == _game.map and _player.is_inside_tree() and _player.can_process():
		_gone[spawn.kind] = _gone.get(spawn.kind, 0) + 1


func _navigate(goal: Node) -> PackedVector2Array:
	var path := PackedVector2Array()
	if goal is Node2D:
		var ends: Array[Vector2] = [(_player as Node2D).position, (goal as Node2D).position]
		var world := root.world_2d.navigation_map
		for point: Vector2 in NavigationServer2D.map_get_path(world, ends[0], ends[1], true):
			path.append(point / 16.0)
	else:
		var ends: Array[Vector3] = [(_player as Node3D).position, (goal as Node3D).position]
		var world := root.world_3d.navigation_map
		for point: Vector3 in NavigationServer3D.map_get_path(world, ends[0], ends[1], true):
			path.append(Vector2(point.x, point.z) / 2.0)
	return path


## A node's position in cells.
func _cells_at(node: Node) -> Vector2:
	if node is Node2D:
		return (node as Node2D).position / 16.0
	var at := (node as Node3D).position
	return Vector2(at.x, at.z) / 2.0


func _spawn_of(thing: Node) -> DungeonMapSpawn:
	return thing.get_meta("dungeon_spawn")
