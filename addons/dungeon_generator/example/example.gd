extends Node2D
## A small game: walk to the exit with the arrow keys to reach the next level.
##
## Select the DungeonGenerator2D node to change its layout, population or theme. The shapes with
## letters are placeholders for enemies and treasure. To replace them, add entries with your own
## scenes to the population.

const PIXELS_PER_SECOND := 110.0

@onready var _generator: DungeonGenerator2D = $DungeonGenerator2D
@onready var _player: CharacterBody2D = $Player
@onready var _hint: Label = $Hud/Hint


func _ready() -> void:
	# The seed is set only once, because each depth gives a different level from the same seed.
	_generator.randomize_seed()


func _physics_process(_delta: float) -> void:
	var map := _generator.get_map()
	if map == null:
		return
	var direction := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	_player.velocity = direction * PIXELS_PER_SECOND
	_player.move_and_slide()
	if _generator.global_to_cell(_player.global_position) == map.exit:
		_generator.depth = map.depth + 1
		_generator.generate()


func _on_generated(map: DungeonMap) -> void:
	_player.global_position = _generator.cell_to_global(map.start)
	_hint.text = "Floor %d. Find the exit (>) with the arrow keys." % map.depth
