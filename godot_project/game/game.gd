class_name Game
extends Node
## A run of floors, whichever way it is seen. The 2D and the 3D game fill in the last five methods.

const SAVE_PATH := "user://run.json"
const MENU := "res://menu/menu.tscn"

## The run that is on its way to the other view.
static var _handed_over := {}

## The scene that shows the same run the other way.
@export_file("*.tscn") var other_view: String

var rules := GameRules.new()
var map: DungeonMap

@onready var _player: Node = $Player
@onready var _hud: GameHud = $Hud


func _ready() -> void:
	rules.exit_reached.connect(func() -> void: _enter(map.seed, map.depth + 1))
	rules.died.connect(_start_again)
	_player.connect("touched", rules.touch)
	_player.connect("struck", rules.strike)
	_hud.show_run(rules, $Generator, _player)
	if _handed_over:
		_restore(_handed_over)
		_handed_over = {}


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		get_tree().change_scene_to_file(MENU)
	elif not _player.can_process():
		return
	elif event.is_action_pressed("regenerate"):
		_start_again()
	elif event.is_action_pressed("save"):
		_hud.tell("Saved" if save() else "The run could not be saved")
	elif event.is_action_pressed("resume"):
		_hud.tell("Resumed" if resume() else "There is no saved run")
	elif event.is_action_pressed("toggle"):
		_handed_over = _snapshot()
		get_tree().change_scene_to_file(other_view)


func save(path: String = SAVE_PATH) -> bool:
	var file := FileAccess.open(path, FileAccess.WRITE)
	return file != null and file.store_string(JSON.stringify(_snapshot()))


func resume(path: String = SAVE_PATH) -> bool:
	if not FileAccess.file_exists(path):
		return false
	var parsed: Variant = JSON.parse_string(FileAccess.get_file_as_string(path))
	var data: Dictionary = parsed if parsed is Dictionary else {}
	return data.has_all(["map", "gone", "cell", "revealed", "rules"]) and _restore(data)


func _snapshot() -> Dictionary:
	var cell := _get_player_cell()
	return {
		"map": map.to_json(),
		"gone": Array(_get_gone_spawns()),
		"cell": [cell.x, cell.y],
		"revealed": _hud.minimap.save_revealed(),
		"rules": rules.to_dictionary(),
	}


func _restore(data: Dictionary) -> bool:
	var saved := DungeonMap.from_json(str(data["map"]))
	var gone: Array = data["gone"]
	if saved == null or not _apply(saved, gone):
		return false
	var cell: PackedInt32Array = data["cell"]
	var state: Dictionary = data["rules"]
	_move_player(Vector2i(cell[0], cell[1]))
	rules.from_dictionary(state)
	return _hud.minimap.restore_revealed(str(data["revealed"]))


func _start_again() -> void:
	rules.from_dictionary(GameRules.new().to_dictionary())
	_enter(randi(), 1)


func _enter(run_seed: int, depth: int) -> void:
	_hold_player("Floor %d" % depth)
	_generate(run_seed, depth)


## The floor is taken apart and rebuilt over several frames, so the player waits behind a curtain.
func _hold_player(caption: String) -> void:
	_player.set_deferred("process_mode", PROCESS_MODE_DISABLED)
	_hud.close_curtain(caption)


func _on_generated(new_map: DungeonMap) -> void:
	map = new_map
	rules.keys.clear()
	_hud.depth = map.depth
	_hold_player("Floor %d" % map.depth)
	_move_player(map.start)


func _on_level_ready(_map: DungeonMap) -> void:
	_player.process_mode = PROCESS_MODE_INHERIT
	_hud.open_curtain()


func _generate(_run_seed: int, _depth: int) -> void:
	pass


func _apply(_saved: DungeonMap, _gone: PackedInt64Array) -> bool:
	return false


func _get_gone_spawns() -> PackedInt64Array:
	return []


func _get_player_cell() -> Vector2i:
	return Vector2i.ZERO


func _move_player(_cell: Vector2i) -> void:
	pass
