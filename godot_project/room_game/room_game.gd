extends Node
## A game that is played room by room. This script has its keys and bars, and dungeon.gd the rest.

const Dungeon := preload("dungeon.gd")

var rules := RoomGameRules.new()

@onready var _dungeon: Dungeon = $Dungeon
@onready var _player: Node = $Player
@onready var _hud: GameHud = $Hud


func _ready() -> void:
	rules.exit_reached.connect(func() -> void: _enter(_dungeon.seed, _dungeon.depth + 1))
	rules.died.connect(_start_again)
	rules.refused.connect(_hud.tell)
	_player.connect("touched", rules.touch)
	_player.connect("struck", rules.strike)
	_hud.show_run(rules, _dungeon, _player)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		get_tree().change_scene_to_file(Game.MENU)
	elif event.is_action_pressed("regenerate"):
		_start_again()


func _start_again() -> void:
	rules.from_dictionary(GameRules.new().to_dictionary())
	_enter(randi(), 1)


func _enter(run_seed: int, depth: int) -> void:
	rules.keys.clear()
	_player.set_deferred("process_mode", PROCESS_MODE_DISABLED)
	_hud.depth = depth
	_hud.close_curtain("Floor %d" % depth)
	_dungeon.enter_level(run_seed, depth)


func _on_level_ready(_map: DungeonMap) -> void:
	_player.process_mode = PROCESS_MODE_INHERIT
	_hud.open_curtain()
