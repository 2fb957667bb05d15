class_name PanZoomCamera
extends Camera2D
## Pans with a drag or the movement keys, and zooms on the pointer with the wheel or a pinch.

const MIN_ZOOM := 0.25
const MAX_ZOOM := 8.0
const ZOOM_STEP := 1.2
const PIXELS_PER_SECOND := 700.0


func _process(delta: float) -> void:
	position += DemoHud.get_movement(get_viewport()) * PIXELS_PER_SECOND * delta / zoom


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	var button := event as InputEventMouseButton
	var pinch := event as InputEventMagnifyGesture
	if motion and motion.button_mask != 0:
		position -= motion.relative / zoom
	elif button and button.pressed and button.button_index == MOUSE_BUTTON_WHEEL_UP:
		_zoom_on(button.position, ZOOM_STEP)
	elif button and button.pressed and button.button_index == MOUSE_BUTTON_WHEEL_DOWN:
		_zoom_on(button.position, 1.0 / ZOOM_STEP)
	elif pinch:
		_zoom_on(pinch.position, pinch.factor)


## The zoom at which [param size] fits between the bars: a whole number if it can be, which keeps
## pixel art crisp.
static func zoom_to_fit(size: Vector2, viewport: Viewport) -> Vector2:
	var ratio := (viewport.get_visible_rect().size - Vector2(0.0, DemoHud.BARS_HEIGHT)) / size
	var fit := minf(ratio.x, ratio.y)
	return Vector2.ONE * (floorf(fit) if fit >= 1.0 else fit)


## Shows all of the global rectangle [param rect].
func frame(rect: Rect2) -> void:
	global_position = rect.get_center()
	zoom = zoom_to_fit(rect.size, get_viewport())


func _zoom_on(pointer: Vector2, factor: float) -> void:
	var from_middle := pointer - get_viewport_rect().size / 2.0
	var spot := position + from_middle / zoom
	zoom = (zoom * factor).clampf(MIN_ZOOM, MAX_ZOOM)
	position = spot - from_middle / zoom
