extends CharacterBody2D
## A character that is taller than a cell. Its origin is between its feet, which Y-sort needs.

const PIXELS_PER_SECOND := 90.0
const INK := Color("16161e")
const STEEL := Color("d5dbe8")
const CLOTH := Color("2f9e6b")


func _physics_process(_delta: float) -> void:
	velocity = DemoHud.get_movement(get_viewport()) * PIXELS_PER_SECOND
	move_and_slide()


func _draw() -> void:
	draw_rect(Rect2(-5, 0, 10, 2), Color(INK, 0.35))
	for outline: Rect2 in [Rect2(-4, -23, 8, 24), Rect2(-6, -15, 12, 9), Rect2(-2, -26, 4, 4)]:
		draw_rect(outline, INK)
	draw_rect(Rect2(-1, -25, 2, 3), Color("d9534f"))
	draw_rect(Rect2(-3, -22, 6, 7), STEEL)
	draw_rect(Rect2(-2, -19, 4, 1), INK)
	draw_rect(Rect2(-5, -14, 10, 7), STEEL.darkened(0.25))
	draw_rect(Rect2(-3, -14, 6, 9), CLOTH)
	draw_rect(Rect2(-3, -9, 6, 1), Color("e0ae66"))
	for x: int in [-3, 1]:
		draw_rect(Rect2(x, -5, 2, 5), STEEL.darkened(0.25))
