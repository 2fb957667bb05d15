class_name Monster
extends CharacterBody2D
## Sleeps until its room is entered, and then walks straight at the player.

const WAKING_SECONDS := 0.6
const RECOIL_SECONDS := 0.35
const RECOIL_PIXELS_PER_SECOND := 70.0

@export var hit_points := 2
@export var pixels_per_second := 30.0

var _target: Node2D
var _waking_left := WAKING_SECONDS
var _recoil_left := 0.0


func _physics_process(delta: float) -> void:
	if not is_awake():
		return
	_waking_left -= delta
	_recoil_left -= delta
	var way := global_position.direction_to(_target.global_position)
	var is_recoiling := _recoil_left > 0.0
	modulate.a = 0.5 if is_recoiling else 1.0
	velocity = way * (-RECOIL_PIXELS_PER_SECOND if is_recoiling else pixels_per_second)
	if is_recoiling or _waking_left <= 0.0:
		move_and_slide()


func wake(target: Node2D) -> void:
	_target = target


func is_awake() -> bool:
	return _target != null


func can_bite() -> bool:
	return is_awake() and _waking_left <= 0.0 and _recoil_left <= 0.0


func recoil() -> void:
	_recoil_left = RECOIL_SECONDS


func take_hit() -> void:
	recoil()
	hit_points -= 1
	if hit_points == 0:
		queue_free()
