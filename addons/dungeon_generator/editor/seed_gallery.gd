@tool
extends AcceptDialog
## A dialog that shows pages of maps, so that the user can pick a seed.
##
## The generator makes the maps on a thread, and this dialog polls for them every frame.

const SeedCard := preload("seed_card.gd")
const Steps := preload("steps.gd")

const COLUMNS := 4
const PAGE_SIZE := 12
## The most seeds to try for one page, so that a filter with few matches still finishes.
const MAX_TRIES := 2000

var _generator: Node
var _query := DungeonQuery.new()
## The first seed of each visited page. The last element belongs to the current page.
var _page_seeds: Array[int] = []
var _next_seed := 0
var _found := 0

var _grid := GridContainer.new()
var _filter := EditorInspector.new()
var _uses_filter := CheckButton.new()
var _status := Label.new()
var _previous := Button.new()


func _init() -> void:
	title = "Seed Gallery"
	ok_button_text = "Close"
	_grid.columns = COLUMNS
	_grid.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	for _index: int in PAGE_SIZE:
		var card := SeedCard.new()
		card.pressed.connect(_use_seed.bind(card))
		_grid.add_child(card)
	_filter.custom_minimum_size.x = 260 * EditorInterface.get_editor_scale()
	_filter.hide()
	_filter.property_edited.connect(_restart.unbind(1))

	var body := HBoxContainer.new()
	body.size_flags_vertical = Control.SIZE_EXPAND_FILL
	body.add_child(_grid)
	body.add_child(_filter)
	var column := VBoxContainer.new()
	column.add_child(_make_bar())
	column.add_child(body)
	add_child(column)
	visibility_changed.connect(_stop_if_hidden)


func _ready() -> void:
	set_process(false)


func _process(_delta: float) -> void:
	if not is_instance_valid(_generator):
		hide()
		return
	var progress: Dictionary = _generator.call("_poll_gallery")
	var current: int = _generator.call("_get_fixed_seed")
	for sample: Dictionary in progress["samples"]:
		_card(_found).show_sample(sample, current)
		_found += 1
	var tries: int = progress["tries"]
	var error: String = progress["error"]
	var is_done: bool = progress["is_done"]
	_next_seed = _page_seeds[-1] + tries
	set_process(not is_done)
	if not error.is_empty():
		_status.text = error
	elif not is_done or _found < tries:
		_status.text = "%d of %d seeds match%s" % [_found, tries, "." if is_done else "…"]
	elif _filter.visible:
		_status.text = "In each range, x is the least and y the most. A y of -1 is no limit."
	else:
		_status.text = "Click a dungeon to use its seed."


func open(generator: Node) -> void:
	_generator = generator
	_page_seeds = [generator.call("_get_fixed_seed")]
	popup_centered_clamped(Vector2(1000, 680) * EditorInterface.get_editor_scale())
	_show_page()


func _make_bar() -> Control:
	_status.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_status.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	# Without a minimum width, the label wraps into a narrow column and makes the dialog very tall.
	_status.custom_minimum_size.x = 400 * EditorInterface.get_editor_scale()
	_previous.text = "Previous"
	_previous.pressed.connect(_show_previous_page)
	var next := Button.new()
	next.text = "Next"
	next.pressed.connect(_show_next_page)
	_uses_filter.text = "Filter"
	_uses_filter.tooltip_text = "Shows only the seeds that match a DungeonQuery."
	_uses_filter.toggled.connect(_toggle_filter)
	var bar := HBoxContainer.new()
	for control: Control in [_previous, next, _status, _uses_filter]:
		control.size_flags_vertical = Control.SIZE_SHRINK_CENTER
		bar.add_child(control)
	return bar


func _toggle_filter(is_on: bool) -> void:
	_filter.visible = is_on
	_filter.edit(_query if is_on else null)
	_restart()


func _restart() -> void:
	_page_seeds.resize(1)
	_show_page()


func _show_previous_page() -> void:
	_page_seeds.pop_back()
	_show_page()


func _show_next_page() -> void:
	if _next_seed != _page_seeds[-1]:
		_page_seeds.append(_next_seed)
		_show_page()


func _show_page() -> void:
	_found = 0
	_next_seed = _page_seeds[-1]
	_previous.disabled = _page_seeds.size() == 1
	for index: int in PAGE_SIZE:
		_card(index).show_nothing()
	var query := _query if _uses_filter.button_pressed else null
	_generator.call("_start_gallery", _page_seeds[-1], PAGE_SIZE, MAX_TRIES, query)
	set_process(true)


func _use_seed(card: SeedCard) -> void:
	Steps.set_properties("Pick Dungeon Seed", _generator, {"seed": card.map_seed, "seed_text": ""})
	hide()


func _stop_if_hidden() -> void:
	if not visible:
		set_process(false)
		if is_instance_valid(_generator):
			_generator.call("_stop_gallery")


func _card(index: int) -> SeedCard:
	return _grid.get_child(index)
