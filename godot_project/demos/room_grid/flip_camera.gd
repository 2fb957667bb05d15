extends Camera2D
## Shows one rectangle at a time, and shades everything around it.

const GLIDE_SECONDS := 0.3
const SHADE := Color(0.086, 0.086, 0.118, 0.8)
const SHADE_WIDTH := 2000.0

var _size: Vector2
var _glide: Tween


func _draw() -> void:
	draw_rect(Rect2(-_size / 2.0, _size).grow(SHADE_WIDTH / 2.0), SHADE, false, SHADE_WIDTH)


func flip_to(rect: Rect2, glide: bool) -> void:
	_size = rect.size
	zoom = PanZoomCamera.zoom_to_fit(_size, get_viewport())
	queue_redraw()
	if _glide:
		_glide.kill()
	if glide:
		_glide = create_tween().set_trans(Tween.TRANS_SINE)
		_glide.tween_property(self, "global_position", rect.get_center(), GLIDE_SECONDS)
	else:
		global_position = rect.get_center()
