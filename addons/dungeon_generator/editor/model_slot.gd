@tool
extends HBoxContainer
## Picks the model for one brush of a theme, from a menu or by a drop from the list of models.

signal changed

const ModelKit := preload("model_kit.gd")

## The name of the brush without "_brush".
var slot: String
var model := ModelKit.NO_MODEL:
	set = set_model
var quarter_turns := 0
var menu := OptionButton.new()

var _kit: ModelKit
var _turn := Button.new()


func _init(slot_name: String, kit: ModelKit) -> void:
	slot = slot_name
	_kit = kit
	var icon_size := int(28 * EditorInterface.get_editor_scale())
	menu.fit_to_longest_item = false
	menu.clip_text = true
	menu.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	menu.size_flags_horizontal = SIZE_EXPAND_FILL
	menu.custom_minimum_size = Vector2(8, 1) * icon_size
	for control: Object in [menu, menu.get_popup()]:
		control.call("add_theme_constant_override", "icon_max_width", icon_size)
	menu.add_item("None")
	for model_name: String in kit.names:
		menu.add_item(model_name)
	menu.item_selected.connect(func(index: int) -> void: model = index - 1)
	menu.set_drag_forwarding(Callable(), _can_drop_data, _drop_data)
	_turn.icon = EditorInterface.get_editor_theme().get_icon("RotateLeft", "EditorIcons")
	_turn.tooltip_text = "Turns the model by 90 degrees, if it faces the wrong way."
	_turn.pressed.connect(func() -> void: _set_turns(quarter_turns + 1))
	add_child(menu)
	add_child(_turn)
	model = kit.guess(slot)


func _can_drop_data(_at: Vector2, data: Variant) -> bool:
	return data is Dictionary and "dungeon_model" in data


func _drop_data(_at: Vector2, data: Variant) -> void:
	model = data["dungeon_model"]


func set_model(value: int) -> void:
	model = value
	menu.select(model + 1)
	_turn.disabled = model == ModelKit.NO_MODEL
	var size_3d := Vector3.ZERO if _turn.disabled else _kit.size_of(model)
	_set_turns(1 if slot in ModelKit.PANEL_SLOTS and size_3d.z > 1.5 * size_3d.x else 0)


func _set_turns(turns: int) -> void:
	quarter_turns = turns % 4
	_turn.text = "%d°" % (quarter_turns * 90)
	changed.emit()
