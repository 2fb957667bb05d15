@tool
extends GraphNode
## One room in the Room Graph panel. A link starts at the dot on its right side.

const GraphDocument := preload("graph_document.gd")

var room_name: String

var _name := Label.new()
var _notes := Label.new()


func _init() -> void:
	# The name is in the body, so that a room is small enough for many to fit the panel.
	for title_label: Control in get_titlebar_hbox().get_children(true):
		title_label.hide()
	for style: String in ["titlebar", "titlebar_selected"]:
		add_theme_stylebox_override(style, StyleBoxEmpty.new())
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	var lines := VBoxContainer.new()
	lines.mouse_filter = MOUSE_FILTER_IGNORE
	lines.add_theme_constant_override("separation", 0)
	for label: Label in [_name, _notes]:
		label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
		label.add_theme_stylebox_override("normal", StyleBoxEmpty.new())
		lines.add_child(label)
	_notes.add_theme_color_override("font_color", editor_color("warning_color"))
	add_child(lines)
	set_slot(0, true, 0, Color.TRANSPARENT, true, 0, editor_color("font_color"))


static func editor_color(color_name: String) -> Color:
	return EditorInterface.get_editor_theme().get_color(color_name, "Editor")


func show_room(room: GraphDocument.Room, document: GraphDocument) -> void:
	room_name = room.name
	_name.text = room.name + (":" + room.written_role if room.written_role else "")
	var keys := document.keys.keys().filter(
		func(key: String) -> bool: return document.keys[key] == room.name
	)
	_notes.text = "+" + " +".join(keys)
	_notes.visible = not keys.is_empty()
	var role := room.written_role if room.written_role else room.role_by_name
	var base := editor_color("base_color")
	var color: Color = document.role_colors.get(role, base.lerp(editor_color("font_color"), 0.35))
	var fill := base.lerp(color, 0.3)
	add_theme_stylebox_override("panel", _box(fill, color, 1))
	add_theme_stylebox_override("panel_selected", _box(fill, editor_color("accent_color"), 3))
	reset_size()


## The room's middle, in the graph's own coordinates.
func get_middle() -> Vector2:
	return position_offset + size / 2.0


static func _box(fill: Color, border: Color, border_width: int) -> StyleBoxFlat:
	var editor_scale := EditorInterface.get_editor_scale()
	var box := StyleBoxFlat.new()
	box.bg_color = fill
	box.border_color = border
	box.set_border_width_all(ceili(border_width * editor_scale))
	box.set_corner_radius_all(ceili(5 * editor_scale))
	box.set_content_margin_all(5 * editor_scale)
	box.content_margin_left = 14 * editor_scale
	box.content_margin_right = 14 * editor_scale
	return box
