@tool
extends Button
## The gallery's button for one seed. Shows the map, the room count and the main path's length.

var map_seed := 0

var _picture := TextureRect.new()
var _caption := Label.new()


func _init() -> void:
	toggle_mode = true
	size_flags_horizontal = SIZE_EXPAND_FILL
	size_flags_vertical = SIZE_EXPAND_FILL
	custom_minimum_size = Vector2(130, 130) * EditorInterface.get_editor_scale()
	_picture.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	_picture.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	_picture.texture_filter = TEXTURE_FILTER_NEAREST
	_picture.size_flags_vertical = SIZE_EXPAND_FILL
	_picture.mouse_filter = MOUSE_FILTER_IGNORE
	_caption.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_caption.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	var column := VBoxContainer.new()
	column.mouse_filter = MOUSE_FILTER_IGNORE
	column.add_theme_constant_override("separation", 0)
	column.add_child(_picture)
	column.add_child(_caption)
	add_child(column)
	column.set_anchors_and_offsets_preset(PRESET_FULL_RECT, PRESET_MODE_MINSIZE, 4)


func show_sample(sample: Dictionary, current_seed: int) -> void:
	var image: Image = sample["image"]
	map_seed = sample["seed"]
	_picture.texture = ImageTexture.create_from_image(image)
	var rooms := "1 room" if sample["rooms"] == 1 else "{rooms} rooms"
	_caption.text = ("Seed {seed}\n%s, path {main_path_length}" % rooms).format(sample)
	tooltip_text = "Seed {seed}: {main_path_length} steps from the start to the exit".format(sample)
	disabled = false
	set_pressed_no_signal(map_seed == current_seed)


func show_nothing() -> void:
	_picture.texture = null
	_caption.text = ""
	tooltip_text = ""
	disabled = true
	set_pressed_no_signal(false)
