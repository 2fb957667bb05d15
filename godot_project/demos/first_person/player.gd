extends CharacterBody3D
## Walks and turns with the movement keys, and looks around while the mouse is dragged.
##
## The stairs have ramps as their collision, so it needs no code to climb them.

const METRES_PER_SECOND := 5.0
const RADIANS_PER_SECOND := 2.4
const RADIANS_PER_PIXEL := 0.004
const STEEPEST_LOOK := 1.2

@onready var _camera: Camera3D = $Camera


func _physics_process(delta: float) -> void:
	var way := DemoHud.get_movement(get_viewport())
	rotate_y(-way.x * RADIANS_PER_SECOND * delta)
	var fall := Vector3.ZERO if is_on_floor() else Vector3.UP * velocity.y + get_gravity() * delta
	velocity = basis.z * way.y * METRES_PER_SECOND + fall
	move_and_slide()


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and motion.button_mask != 0:
		var turn := -motion.relative * RADIANS_PER_PIXEL
		rotate_y(turn.x)
		_camera.rotation.x = clampf(_camera.rotation.x + turn.y, -STEEPEST_LOOK, STEEPEST_LOOK)
