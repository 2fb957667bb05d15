class_name TextDemo
extends OverviewDemo
## A demo of a layout whose text can be edited beside the level.

@onready var _text: TextEdit = %Text
@onready var _message: Label = %Message


func _ready() -> void:
	super()
	generator.generation_failed.connect(_message.set_text)
	_text.text = generator.layout.get("text")


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		_text.release_focus()


func _on_layout_chosen(layout: Resource) -> void:
	_text.text = layout.get("text")
	super(layout)


func _on_generated(map: DungeonMap) -> void:
	super(map)
	_message.text = ""


## The text covers the left third of the window.
func _view_of(level: Rect2) -> Rect2:
	return level.grow_side(SIDE_LEFT, level.size.x / 2.0)


func _on_build_pressed() -> void:
	_text.release_focus()
	# The presets are shared, so only a copy is changed.
	var layout := generator.layout.duplicate()
	layout.set("text", _text.text)
	generator.layout = layout
	generator.generate()
