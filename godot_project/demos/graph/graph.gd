extends Demo2D
## One flow of rooms in many shapes. The graph's text can be edited beside the level.

@onready var _camera: PanZoomCamera = $Camera
@onready var _text: TextEdit = %Text
@onready var _message: Label = %Message


func _ready() -> void:
	super()
	generator.generation_failed.connect(_message.set_text)
	_text.text = (generator.layout as DungeonGraphLayout).text


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		_text.release_focus()


func _toggle() -> void:
	generator.overlays ^= DungeonGenerator2D.OVERLAY_NAMES


func _on_layout_chosen(layout: Resource) -> void:
	_text.text = (layout as DungeonGraphLayout).text
	super(layout)


func _on_generated(map: DungeonMap) -> void:
	super(map)
	_message.text = ""
	var level := cells_to_global(Rect2i(Vector2i.ZERO, map.size))
	# The text covers the left third of the window.
	_camera.frame(level.grow_side(SIDE_LEFT, level.size.x / 2.0))


func _on_build_pressed() -> void:
	_text.release_focus()
	# The presets are shared, so only a copy is changed.
	var layout: DungeonGraphLayout = generator.layout.duplicate()
	layout.text = _text.text
	generator.layout = layout
	generator.generate()
