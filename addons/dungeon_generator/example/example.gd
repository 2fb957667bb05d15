extends Node2D
## Walk to the exit with the arrow keys, and go down a floor.
##
## Select the generator to change its layout, population or theme. The lettered tokens stand in
## for enemies and loot until the population has entries with scenes.

const PIXELS_PER_SECOND := 110.0

@onready var _generator: DungeonGenerator2D = $DungeonGenerator2D
@onready var _player: CharacterBody2D = $Player
@onready var _hint: Label = $Hud/Hint


func _ready() -> void:
	# One seed serves a whole run: the depth makes each floor different.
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
