extends CharacterBody3D
## Walks, and reports the things that it touches or strikes.

signal touched(thing: Node)
signal struck(thing: Node)

const METRES_PER_SECOND := 12.0

@onready var _touch: Area3D = $Touch
@onready var _reach: Area3D = $Reach
@onready var _swing: Timer = $Swing
@onready var _flash: Sprite3D = $Flash


func _physics_process(_delta: float) -> void:
	var way := Input.get_vector("move_left", "move_right", "move_up", "move_down")
	velocity = Vector3(way.x, 0.0, way.y) * METRES_PER_SECOND
	move_and_slide()
	if Input.is_action_pressed("strike") and _swing.is_stopped():
		_swing.start()
		_reach.get_overlapping_bodies().map(struck.emit)
	_flash.modulate.a = _swing.time_left / _swing.wait_time
	_touch.get_overlapping_bodies().map(touched.emit)
