extends HBoxContainer
## Replays how a demo's dungeon was made: P or the button plays it, and the slider scrubs it.

## The playback has left or reached its end.
signal toggled(is_playing: bool)

const SECONDS_PER_STEP := 0.3
const MAX_SECONDS := 12.0

## A DungeonGenerator2D or a DungeonGenerator3D, which have no common class to name.
var generator: Node

var _was_playing := false

@onready var _slider: HSlider = $Slider
@onready var _step: Label = $Step


func _process(_delta: float) -> void:
	visible = generator != null and generator.has_method("play_steps")
	if not visible:
		return
	var step: int = generator.call("get_current_step")
	var ratio: float = generator.get("playback")
	_slider.set_value_no_signal(ratio)
	_step.text = _steps()[step] if step >= 0 else ""
	if _was_playing != (step >= 0):
		_was_playing = step >= 0
		toggled.emit(_was_playing)


func _unhandled_key_input(event: InputEvent) -> void:
	if visible and event.is_action_pressed("play_steps"):
		_play()


func _play() -> void:
	generator.call("play_steps", minf(_steps().size() * SECONDS_PER_STEP, MAX_SECONDS))


func _steps() -> PackedStringArray:
	return generator.call("get_steps")


func _on_slider_value_changed(ratio: float) -> void:
	generator.call("show_step", int(ratio * _steps().size()))
