class_name Mine
extends Node
## An endless mine, whichever way it is seen. The 2D and the 3D scene fill in the last five methods.

const SAVE_PATH := "user://mine.json"

## The game that is on its way to the other view.
static var _handed_over := {}

## The scene that shows the same mine the other way.
@export_file("*.tscn") var other_view: String

var rules := GameRules.new()

var _facing := Vector2i.DOWN
var _biome: DungeonFloor

@onready var _player: Node = $Player
@onready var _hud: GameHud = $Hud
@onready var _biomes: Array[DungeonFloor] = $World.get("floors")


func _ready() -> void:
	rules.died.connect(_wake_at_camp)
	_player.connect("touched", rules.touch)
	_player.connect("struck", _on_struck)
	($Player/Swing as Timer).timeout.connect(func() -> void: _dig(_facing))
	_hud.show_run(rules, $World, _player)
	if not _restore(_handed_over):
		_enter(7)
	_handed_over = {}


func _physics_process(_delta: float) -> void:
	var way := Input.get_vector("move_left", "move_right", "move_up", "move_down")
	if way != Vector2.ZERO:
		_facing = Vector2i.ZERO
		_facing[way.abs().max_axis_index()] = int(signf(way[way.abs().max_axis_index()]))
	if _player.can_process():
		_show_depth(_get_depth())


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		get_tree().change_scene_to_file(Game.MENU)
	elif not _player.can_process():
		return
	elif event.is_action_pressed("regenerate"):
		rules.from_dictionary(GameRules.new().to_dictionary())
		_enter(randi())
	elif event.is_action_pressed("save"):
		var file := FileAccess.open(SAVE_PATH, FileAccess.WRITE)
		var is_saved := file != null and file.store_string(JSON.stringify(_snapshot()))
		_hud.tell("Saved" if is_saved else "The mine could not be saved")
	elif event.is_action_pressed("resume"):
		_hud.tell("Resumed" if _restore(_read_save()) else "There is no saved mine")
	elif event.is_action_pressed("toggle"):
		_handed_over = _snapshot()
		get_tree().change_scene_to_file(other_view)


func _snapshot() -> Dictionary:
	var own := {"rules": rules.to_dictionary(), "revealed": _hud.minimap.save_revealed()}
	return _describe_world().merged(own)


func _read_save() -> Dictionary:
	if not FileAccess.file_exists(SAVE_PATH):
		return {}
	var parsed: Variant = JSON.parse_string(FileAccess.get_file_as_string(SAVE_PATH))
	return parsed if parsed is Dictionary else {}


func _restore(data: Dictionary) -> bool:
	if not data.has_all(["seed", "changes", "cell", "rules", "revealed"]):
		return false
	var world_seed: int = data["seed"]
	var cell: PackedInt32Array = data["cell"]
	var state: Dictionary = data["rules"]
	if not _start_world(world_seed, str(data["changes"]), Vector2i(cell[0], cell[1])):
		return false
	rules.from_dictionary(state)
	_hud.minimap.restore_revealed(str(data["revealed"]))
	_hold_player()
	return true


func _enter(world_seed: int) -> void:
	_start_world(world_seed, "", Vector2i.ZERO)
	_hold_player()
	_teleport_to_start()


func _wake_at_camp() -> void:
	rules.hearts = GameRules.MAX_HEARTS
	rules.gold = 0
	_hold_player()
	_teleport_to_start.call_deferred()


## The player waits behind a curtain until the world emits teleported.
func _hold_player() -> void:
	_player.set_deferred("process_mode", PROCESS_MODE_DISABLED)
	_hud.close_curtain("The endless mine")


func _on_teleported(_cell: Vector2i) -> void:
	_player.set_deferred("process_mode", PROCESS_MODE_INHERIT)
	_hud.open_curtain()


# The world remembers a freed monster, so it stays dead.
func _on_struck(thing: Node) -> void:
	if thing.is_in_group("enemies"):
		thing.queue_free()


func _show_depth(depth: int) -> void:
	_hud.depth = depth
	var reached := _biomes.filter(func(it: DungeonFloor) -> bool: return it.min_depth <= depth)
	if reached[-1] != _biome:
		_biome = reached[-1]
		_hud.tell(_biome.resource_name)


## With [param changes], the player goes to [param cell].
func _start_world(_world_seed: int, _changes: String, _cell: Vector2i) -> bool:
	return false


func _describe_world() -> Dictionary:
	return {}


func _teleport_to_start() -> void:
	pass


func _dig(_way: Vector2i) -> void:
	pass


func _get_depth() -> int:
	return 1
