extends CharacterBody2D
## Walks with the movement keys. The tiles' own collision stops it at walls.

const PIXELS_PER_SECOND := 110.0


func _physics_process(_delta: float) -> void:
	velocity = DemoHud.get_movement(get_viewport()) * PIXELS_PER_SECOND
	move_and_slide()


func _draw() -> void:
	draw_rect(Rect2(-4, 4, 8, 2), Color(0.0, 0.0, 0.0, 0.3))
	draw_rect(Rect2(-5, -7, 10, 11), Color("16161e"))
	draw_rect(Rect2(-4, -8, 8, 13), Color("16161e"))
	draw_rect(Rect2(-4, -6, 8, 9), Color("d9534f"))
	draw_rect(Rect2(-3, -7, 6, 11), Color("d9534f"))
	draw_rect(Rect2(-3, -5, 6, 4), Color("f6dcb4"))
	draw_rect(Rect2(-2, -4, 1, 2), Color("16161e"))
	draw_rect(Rect2(1, -4, 1, 2), Color("16161e"))
