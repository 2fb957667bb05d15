extends CharacterBody2D
## Walks, and reports the things that it touches or strikes.

signal touched(thing: Node)
signal struck(thing: Node)

const PIXELS_PER_SECOND := 96.0

@onready var _touch: Area2D = $Touch
@onready var _reach: Area2D = $Reach
@onready var _swing: Timer = $Swing
@onready var _flash: Sprite2D = $Flash


func _physics_process(_delta: float) -> void:
	var way := Input.get_vector("move_left", "move_right", "move_up", "move_down")
	velocity = way * PIXELS_PER_SECOND
	move_and_slide()
	if Input.is_action_pressed("strike") and _swing.is_stopped():
		_swing.start()
		_reach.get_overlapping_bodies().map(struck.emit)
	_flash.modulate.a = _swing.time_left / _swing.wait_time
	_touch.get_overlapping_bodies().map(touched.emit)
