extends CharacterBody2D
## Chases the player along the generator's navigation mesh while they are near.

const PIXELS_PER_SECOND := 40.0
const SIGHT_PIXELS := 112.0

@onready var _agent: NavigationAgent2D = $Agent
@onready var _sprite: Sprite2D = $Sprite
@onready var _player: Node2D = get_tree().get_first_node_in_group("player")


func _physics_process(_delta: float) -> void:
	var is_stunned := is_in_group("stunned")
	_sprite.modulate.a = 0.4 if is_stunned else 1.0
	var is_near := global_position.distance_to(_player.global_position) < SIGHT_PIXELS
	# The player waits for level_ready, and until then there is no path to ask for.
	if is_near and not is_stunned and _player.can_process():
		_agent.target_position = _player.global_position
		velocity = global_position.direction_to(_agent.get_next_path_position()) * PIXELS_PER_SECOND
		move_and_slide()


func _on_stun_timeout() -> void:
	remove_from_group("stunned")
