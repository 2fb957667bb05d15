extends Demo2D
## One layout under a list of modifiers, with a switch for each.

@onready var _camera: PanZoomCamera = $Camera
@onready var _switches: Container = %Switches


func _ready() -> void:
	super()
	_use(hud.first_layout as DungeonFloor)


## Turns all switches off, or all on if none is.
func _toggle() -> void:
	var switches := _switches.get_children()
	var is_any_on := switches.any(func(it: CheckButton) -> bool: return it.button_pressed)
	for index: int in switches.size():
		(switches[index] as CheckButton).set_pressed_no_signal(not is_any_on)
	_follow_switches()


func _on_layout_chosen(preset: Resource) -> void:
	_use(preset as DungeonFloor)
	generator.generate()


func _on_generated(map: DungeonMap) -> void:
	super(map)
	var level := cells_to_global(Rect2i(Vector2i.ZERO, map.size))
	# The switches cover the left of the window.
	_camera.frame(level.grow_side(SIDE_LEFT, level.size.x / 4.0))


func _use(preset: DungeonFloor) -> void:
	generator.layout = preset.layout
	generator.theme = preset.theme_2d
	generator.layout_modifiers = []
	for old: Node in _switches.get_children():
		old.free()
	for modifier: Resource in preset.layout_modifiers:
		# The presets are shared, so only copies are changed.
		generator.layout_modifiers.append(modifier.duplicate())
		var switch := CheckButton.new()
		switch.text = modifier.resource_name
		switch.tooltip_text = modifier.get_class()
		switch.button_pressed = true
		switch.focus_mode = Control.FOCUS_NONE
		switch.pressed.connect(_follow_switches)
		_switches.add_child(switch)


func _follow_switches() -> void:
	for index: int in _switches.get_child_count():
		var switch: CheckButton = _switches.get_child(index)
		var modifier: Resource = generator.layout_modifiers[index]
		modifier.set("enabled", switch.button_pressed)
	generator.generate()
