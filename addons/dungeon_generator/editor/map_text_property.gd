@tool
extends EditorProperty
## Edits a text map. The script editor's font and unwrapped lines keep the columns aligned.

const LEGEND := """#  wall
.  room floor
,  corridor
+  door or connector
S  secret door (only in a drawn layout)
(space)  solid rock
<  start
>  exit
$  treasure
i  item
g  gate
e, h, s, d  easy, hard, special and door enemy
k, L  key and lock
~, ^, _  water, lava and pit
:, =, ;  shallows, bridge and grass"""
const MIN_LINES := 6
const MAX_LINES := 30

var _legend := Label.new()
var _text := TextEdit.new()


func _init() -> void:
	var editor_theme := EditorInterface.get_editor_theme()
	var font := FontVariation.new()
	font.base_font = editor_theme.get_font("source", "EditorFonts")
	# Ligatures would join cells such as "##" and "..".
	font.opentype_features = {"calt": 0, "liga": 0}
	_text.add_theme_font_override("font", font)
	_text.add_theme_constant_override("line_spacing", 0)
	_text.draw_spaces = true
	_text.text_direction = TEXT_DIRECTION_LTR
	_text.text_changed.connect(_on_text_changed)
	_legend.text = "Legend"
	_legend.tooltip_text = LEGEND
	_legend.mouse_filter = MOUSE_FILTER_PASS
	_legend.mouse_default_cursor_shape = CURSOR_HELP
	_legend.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	add_child(_legend)
	add_child(_text)
	add_focusable(_text)
	set_bottom_editor(_text)


func _update_property() -> void:
	var text: String = get_edited_object().get(get_edited_property())
	if _text.text != text:
		_text.text = text
	_update_height()


func _set_read_only(is_read_only: bool) -> void:
	_text.editable = not is_read_only


func _on_text_changed() -> void:
	emit_changed(get_edited_property(), _text.text, "", true)
	_update_height()


func _update_height() -> void:
	var lines := clampi(_text.get_line_count() + 2, MIN_LINES, MAX_LINES)
	_text.custom_minimum_size.y = lines * _text.get_line_height()
