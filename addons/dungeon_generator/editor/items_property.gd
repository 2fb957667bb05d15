@tool
extends "picker.gd"
## Edits a [DungeonBrush3D]'s MeshLibrary items by name, with a weight slider for each item.

var _menu := MenuButton.new()
var _rows := VBoxContainer.new()


func _init() -> void:
	super()
	_menu.text = "Add Item"
	_menu.icon = EditorInterface.get_editor_theme().get_icon("Add", "EditorIcons")
	_menu.get_popup().auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_menu.get_popup().id_pressed.connect(_add)
	_rows.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	add_child(_menu)
	add_child(_rows)
	add_focusable(_menu)
	set_bottom_editor(_rows)


func _refresh() -> void:
	var library: MeshLibrary = _library
	var names: Dictionary[int, String] = {}
	_menu.get_popup().clear()
	_menu.disabled = read_only
	for id: int in PackedInt32Array() if library == null else library.get_item_list():
		var title := library.get_item_name(id)
		names[id] = "Item %d" % id if title.is_empty() else title
		_menu.get_popup().add_item(names[id], id)

	# Rows are reused, because freeing a slider would interrupt the user's drag.
	var items := _items()
	while _rows.get_child_count() < items.size():
		_rows.add_child(_make_row(_rows.get_child_count()))
	for index: int in _rows.get_child_count():
		var row: Control = _rows.get_child(index)
		row.visible = index < items.size()
		if row.visible:
			var slider: EditorSpinSlider = row.get_child(1)
			slider.set_value_no_signal(_weights()[index])
			slider.read_only = read_only
			slider.queue_redraw()
			row.get_child(0).set("text", names.get(items[index], "Missing: item %d" % items[index]))
			row.get_child(2).set("disabled", read_only)


func _make_row(index: int) -> Control:
	var title := Label.new()
	title.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	title.size_flags_horizontal = SIZE_EXPAND_FILL
	var slider := EditorSpinSlider.new()
	slider.label = "weight"
	slider.max_value = 10.0
	slider.step = 0.01
	slider.allow_greater = true
	slider.size_flags_horizontal = SIZE_EXPAND_FILL
	slider.value_changed.connect(_set_weight.bind(index))
	var remove := Button.new()
	remove.icon = EditorInterface.get_editor_theme().get_icon("Remove", "EditorIcons")
	remove.tooltip_text = "Remove Item"
	remove.flat = true
	remove.pressed.connect(_remove.bind(index))
	var row := HBoxContainer.new()
	for control: Control in [title, slider, remove]:
		row.add_child(control)
	return row


func _items() -> Array[int]:
	var brush: DungeonBrush3D = get_edited_object()
	var items: Array[int] = []
	items.assign(brush.items)
	return items


## Returns exactly one weight for each item. A missing weight is 1.
func _weights() -> Array[float]:
	var brush: DungeonBrush3D = get_edited_object()
	var weights: Array[float] = []
	for index: int in brush.items.size():
		weights.append(brush.weights[index] if index < brush.weights.size() else 1.0)
	return weights


func _add(id: int) -> void:
	_change("Add Item", {"items": _items() + [id], "weights": _weights() + [1.0]})


func _remove(index: int) -> void:
	var items := _items()
	var weights := _weights()
	items.remove_at(index)
	weights.remove_at(index)
	_change("Remove Item", {"items": items, "weights": weights})


func _set_weight(weight: float, index: int) -> void:
	var weights := _weights()
	weights[index] = weight
	emit_changed("weights", weights)
