extends Node
## A turn-based game. This script has its keys and its floors, and turns.gd the rest.

const SAVE_PATH := "user://roguelike.json"
const WAYS: Dictionary[StringName, Vector2i] = {
	&"move_left": Vector2i.LEFT,
	&"move_right": Vector2i.RIGHT,
	&"move_up": Vector2i.UP,
	&"move_down": Vector2i.DOWN,
}

@onready var _generator: DungeonGenerator2D = $Generator
@onready var _turns: RoguelikeTurns = $Turns
@onready var _hud: GameHud = $Hud


func _ready() -> void:
	_turns.rules.exit_reached.connect(_descend)
	_turns.rules.died.connect(_start_again.bind("You died"))
	_turns.told.connect(_hud.tell)
	_hud.show_run(_turns.rules, _generator, _turns.player)
	_hud.minimap.fog = _turns.fog
	_hud.open_curtain()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		get_tree().change_scene_to_file(Game.MENU)
	elif event.is_action_pressed("regenerate"):
		_start_again("")
	elif event.is_action_pressed("save"):
		_hud.tell("Saved" if save() else "The run could not be saved")
	elif event.is_action_pressed("resume"):
		_hud.tell("Resumed" if resume() else "There is no saved run")
	elif event.is_action_pressed("strike", true):
		_turns.search()
	for action: StringName in WAYS:
		if event.is_action_pressed(action, true):
			_turns.move(WAYS[action])


func save(path: String = SAVE_PATH) -> bool:
	var file := FileAccess.open(path, FileAccess.WRITE)
	return file != null and file.store_string(RoguelikeSaving.to_text(_turns))


func resume(path: String = SAVE_PATH) -> bool:
	if not FileAccess.file_exists(path):
		return false
	return RoguelikeSaving.restore(_turns, FileAccess.get_file_as_string(path))


func _descend() -> void:
	_enter(_generator.get_map().seed, _generator.get_map().depth + 1)


func _start_again(news: String) -> void:
	_turns.rules.from_dictionary(RoguelikeRules.new().to_dictionary())
	_enter(randi(), 1)
	_hud.tell(news)


func _enter(run_seed: int, depth: int) -> void:
	_turns.rules.swings = RoguelikeRules.SWINGS_PER_FLOOR
	_generator.seed = run_seed
	_generator.depth = depth
	_generator.generate()


func _on_generated(map: DungeonMap) -> void:
	_hud.depth = map.depth
	_turns.player.put_at(map.start, _generator)
	($Player/Camera as Camera2D).reset_smoothing()
