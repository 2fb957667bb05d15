@tool
extends VBoxContainer
## The playback slider, with a play button and the name of the current generation step.
##
## The playback position is not saved, so moving the slider adds no undo action and does not mark
## the scene as modified.

const SECONDS := 5.0

var generator: Node

var _play := Button.new()
var _slider := HSlider.new()
var _step := Label.new()
## The map's instance id and the step index in the label. The label changes only when these do.
var _shown_step := []


func _init() -> void:
	_play.icon = EditorInterface.get_editor_theme().get_icon("Play", "EditorIcons")
	_play.tooltip_text = "Replays how the dungeon was made."
	_play.flat = true
	_play.pressed.connect(func() -> void: generator.call("play_steps", SECONDS))
	_slider.max_value = 1.0
	_slider.step = 0.001
	_slider.scrollable = false
	_slider.size_flags_horizontal = SIZE_EXPAND_FILL
	_slider.size_flags_vertical = SIZE_SHRINK_CENTER
	_slider.value_changed.connect(_seek)
	_step.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	var row := HBoxContainer.new()
	row.add_child(_play)
	row.add_child(_slider)
	add_child(_step)
	add_child(row)


func _process(_delta: float) -> void:
	if not is_instance_valid(generator):
		return
	var ratio: float = generator.get("playback")
	_slider.set_value_no_signal(ratio)
	var index: int = generator.call("get_current_step")
	var map: DungeonMap = generator.call("get_map")
	var current_step := [0 if map == null else map.get_instance_id(), index]
	if current_step == _shown_step:
		return
	_shown_step = current_step
	if index < 0:
		_step.text = "Playback"
	else:
		var steps: PackedStringArray = generator.call("get_steps")
		_step.text = "Step %d/%d: %s" % [index + 1, steps.size(), steps[index]]


func _seek(ratio: float) -> void:
	# Showing step -1 stops a running replay, which would otherwise move the slider again.
	generator.call("show_step", -1)
	generator.set("playback", ratio)
