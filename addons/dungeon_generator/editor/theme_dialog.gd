@tool
extends ConfirmationDialog
## What the dialogs that import a theme share: picking the art, the preview, messages and saving.
##
## A dialog fills [member art_column] and [member settings], and overrides [method _load_source]
## and [method _make_theme].

const ThemeFiles := preload("theme_files.gd")
const ThemePreview := preload("theme_preview.gd")

var art_column := VBoxContainer.new()
## Two columns: a label, and its control.
var settings := GridContainer.new()
var browser := EditorFileDialog.new()
var save_path := LineEdit.new()
var status := Label.new()
var question := ConfirmationDialog.new()

var _is_flat: bool
var _holder: Object
var _property: String
var _source := Button.new()
var _preview := ThemePreview.new()
var _made: Resource
var _is_stale := false


func _init(is_flat: bool) -> void:
	_is_flat = is_flat
	ok_button_text = "Create Theme"
	dialog_hide_on_ok = false
	var scale := EditorInterface.get_editor_scale()
	_source.icon = EditorInterface.get_editor_theme().get_icon("Load", "EditorIcons")
	_source.alignment = HORIZONTAL_ALIGNMENT_LEFT
	_source.clip_text = true
	_source.pressed.connect(browser.popup_file_dialog)
	art_column.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	art_column.size_flags_stretch_ratio = 1.7
	art_column.add_child(_source)
	settings.columns = 2
	var right := VBoxContainer.new()
	right.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	right.size_flags_vertical = Control.SIZE_EXPAND_FILL
	right.add_child(_preview)
	right.add_child(settings)
	# On a small screen, the settings would push the buttons out of sight.
	var scroll := ScrollContainer.new()
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	scroll.add_child(right)
	var body := HBoxContainer.new()
	body.size_flags_vertical = Control.SIZE_EXPAND_FILL
	body.add_child(art_column)
	body.add_child(scroll)
	status.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	status.max_lines_visible = 3
	status.mouse_filter = Control.MOUSE_FILTER_PASS
	# Without a minimum width, the label wraps into a narrow column and makes the dialog very tall.
	status.custom_minimum_size = Vector2(760, 48) * scale
	save_path.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	save_path.text_changed.connect(refresh.unbind(1))
	var column := VBoxContainer.new()
	for control: Control in [body, status, row([label("Save as"), save_path])]:
		column.add_child(control)
	add_child(column)

	browser.file_selected.connect(choose)
	browser.dir_selected.connect(choose)
	add_child(browser)
	question.ok_button_text = "Replace"
	question.confirmed.connect(_save)
	add_child(question)
	confirmed.connect(_save_or_ask)


## Shows the dialog. The new theme will go into [param property] of [param holder].
func open(holder: Object, property: String) -> void:
	_holder = holder
	_property = property
	popup_centered_clamped(Vector2(1280, 740) * EditorInterface.get_editor_scale(), 0.92)
	if _source.text.begins_with("res://"):
		choose(_source.text)
	else:
		_source.text = browser.title + "…"
		refresh()
		browser.popup_file_dialog()


## Takes the art from the file or folder at [param path].
func choose(path: String) -> void:
	_source.text = path
	var is_folder := DirAccess.dir_exists_absolute(path)
	var stem := path.path_join(path.get_file()) if is_folder else path.get_basename()
	stem += "theme" if stem.ends_with("/") else "_theme"
	save_path.text = stem + ".tres"
	var number := 1
	while not _files().get_existing().is_empty():
		number += 1
		save_path.text = "%s_%d.tres" % [stem, number]
	_load_source(path)
	refresh()


## Makes the theme and the preview again, once for all the changes of a frame.
func refresh() -> void:
	if not _is_stale:
		_is_stale = true
		_update.call_deferred()


## Shows [param text] in the editor's [param color], such as "error_color".
func report(text: String, color: String = "font_color") -> void:
	status.text = text
	status.tooltip_text = text
	var editor_theme := EditorInterface.get_editor_theme()
	status.add_theme_color_override("font_color", editor_theme.get_color(color, "Editor"))


func add_setting(caption: Control, control: Control) -> void:
	control.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	settings.add_child(caption)
	settings.add_child(control)


func number_box(lowest: float, highest: float, value: float, step: float = 1.0) -> SpinBox:
	var box := SpinBox.new()
	box.step = step
	box.min_value = lowest
	box.max_value = highest
	box.value = value
	box.select_all_on_focus = true
	box.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	box.value_changed.connect(refresh.unbind(1))
	return box


static func label(text: String) -> Label:
	var made := Label.new()
	made.text = text
	return made


static func row(controls: Array) -> HBoxContainer:
	var made := HBoxContainer.new()
	for control: Control in controls:
		made.add_child(control)
	return made


func _load_source(_path: String) -> void:
	pass


## Returns the theme that the settings give, or null. Calls [method report] in both cases.
func _make_theme() -> Resource:
	return null


func _update() -> void:
	_made = _make_theme()
	_is_stale = false
	var error := _preview.show_theme(_made)
	if not error.is_empty():
		_made = null
		report(error, "error_color")
	get_ok_button().disabled = _made == null


func _files() -> ThemeFiles:
	return ThemeFiles.new(save_path.text.strip_edges(), _is_flat)


func _save_or_ask() -> void:
	# A number that is still being typed takes effect at the end of this frame.
	await get_tree().process_frame
	if _made == null:
		return
	var error := _files().get_error()
	var existing := _files().get_existing()
	if not error.is_empty():
		report(error, "error_color")
	elif existing.is_empty():
		_save()
	else:
		question.dialog_text = "Replace these files?\n\n" + "\n".join(existing)
		question.popup_centered()


func _save() -> void:
	var error := "The generator is gone. Close this dialog, and open it from another generator."
	if is_instance_valid(_holder):
		error = _files().save(_made, _holder, _property, title)
	if error.is_empty():
		hide()
	else:
		report(error, "error_color")
