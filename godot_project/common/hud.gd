class_name DemoHud
extends CanvasLayer
## The bars above and below a demo: the way back to the menu, playback, presets, the seed and help.

## A preset was picked.
signal layout_chosen(layout: Resource)
## A seed was typed.
signal seed_entered(text: String)
## The step playback has left or reached its end.
signal playback_toggled(is_playing: bool)

const PlaybackBar := preload("playback_bar.gd")
const MENU := "res://menu/menu.tscn"
const PRESETS := "res://addons/dungeon_generator/presets/"
const FLOORS := "res://addons/dungeon_generator/floors/"
## The height of both bars together, which cameras leave free.
const BARS_HEIGHT := 80.0

## The demo's name.
@export var title: String
## The demo's keys, in one line.
@export var help: String
## The layout or [DungeonFloor] that the list of presets begins with. The others have its class.
@export var first_layout: Resource

var _layouts: Array[Resource] = []

@onready var _presets: OptionButton = %Presets
@onready var _seed: LineEdit = %Seed
@onready var _status: Label = %Status


func _ready() -> void:
	(%Title as Label).text = title
	(%Help as Label).text = help
	(%Playback as PlaybackBar).generator = owner.get_node("%Generator")
	_presets.visible = first_layout != null
	if first_layout:
		_list_presets()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		_go_to_menu()
	elif event is InputEventMouseButton:
		_seed.release_focus()


## The direction of the held movement keys. Zero while they are typing into a field.
static func get_movement(viewport: Viewport) -> Vector2:
	if viewport.gui_get_focus_owner() is LineEdit:
		return Vector2.ZERO
	return Input.get_vector("move_left", "move_right", "move_up", "move_down")


## Shows the seed and some figures of [param map], and the text that was typed for it, if any.
func show_map(map: DungeonMap, seed_text: String = "") -> void:
	_seed.text = str(map.seed) if seed_text.strip_edges().is_empty() else seed_text
	var steps := map.get_storey(map.exit_storey).get_distance(map.exit)
	var figures := [map.size.x, map.size.y, map.get_rooms().size(), steps]
	_status.text = "%d × %d cells  ·  %d rooms  ·  %d steps to the exit" % figures


## Picks one of the listed presets, as a click on it does.
func choose_layout(layout: Resource) -> void:
	_presets.select(_layouts.find(layout))
	layout_chosen.emit(layout)


func _list_presets() -> void:
	_layouts = [first_layout]
	var folder := FLOORS if first_layout is DungeonFloor else PRESETS
	for file: String in ResourceLoader.list_directory(folder):
		var preset := load(folder + file) if file.ends_with(".tres") else null
		if preset and preset != first_layout and preset.get_class() == first_layout.get_class():
			_layouts.append(preset)
	for layout: Resource in _layouts:
		_presets.add_item(layout.resource_name if layout.resource_name else "Default")


func _go_to_menu() -> void:
	get_tree().change_scene_to_file(MENU)


func _on_playback_toggled(is_playing: bool) -> void:
	playback_toggled.emit(is_playing)


func _on_presets_item_selected(index: int) -> void:
	layout_chosen.emit(_layouts[index])


func _on_seed_text_submitted(text: String) -> void:
	seed_entered.emit(text)


func _on_seed_editing_toggled(is_editing: bool) -> void:
	if not is_editing:
		_seed.release_focus()
