@tool
extends VBoxContainer
## The buttons and menus above the properties of a generator or a [DungeonFloor].

const Framing := preload("framing.gd")
const PresetMenu := preload("preset_menu.gd")
const StoreyPicker := preload("storey_picker.gd")

## The text, icon and tooltip for each tool button property of a generator. The inspector hides
## those properties, because this toolbar shows the buttons side by side.
const BUTTONS: Dictionary[String, PackedStringArray] = {
	"new_seed_button": ["New Seed", "RandomNumberGenerator", "Picks a random seed."],
	"bake_button": ["Bake", "Bake", "Writes the level into the scene, to be edited by hand."],
	"clear_button": ["Clear", "Clear", "Empties the targets and removes what was baked."],
}
const GALLERY: PackedStringArray = ["Gallery", "FileThumbnail", "Shows a dozen seeds to pick from."]
const FRAME: PackedStringArray = ["Frame", "CenterView", "Moves the view to show the whole level."]
const BAKED := "This level is baked. To see a change, press Bake again or Clear."

var _object: Object
var _baked_note: Label


func _ready() -> void:
	set_process(_baked_note != null)


func _process(_delta: float) -> void:
	_baked_note.visible = is_instance_valid(_object) and _object.get("_baked_map") != null


func setup(object: Object, open_gallery: Callable) -> void:
	_object = object
	var menus: Array[Button] = [_menu("Presets", ["floors", "presets"])]
	if "theme" in object or object is DungeonFloor:
		menus.append(_menu("Themes", ["themes"]))
	menus.append(_menu("Roles", ["roles"]))
	_add_row(menus)
	if object.has_method("find_seeds"):
		_add_row([_tool_button("new_seed_button"), _button(GALLERY, open_gallery)])
	elif "new_seed_button" in object:
		_add_row([_tool_button("new_seed_button")])
	if "bake_button" in object:
		var frame := _button(FRAME, func() -> void: Framing.frame(_object as Node))
		_add_row([_tool_button("bake_button"), _tool_button("clear_button"), frame])
		var picker := StoreyPicker.new()
		picker.generator = object
		add_child(picker)
		_add_baked_note()


func _add_baked_note() -> void:
	_baked_note = Label.new()
	_baked_note.text = BAKED
	_baked_note.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_baked_note.visible = false
	var color := EditorInterface.get_editor_theme().get_color("warning_color", "Editor")
	_baked_note.add_theme_color_override("font_color", color)
	add_child(_baked_note)


func _menu(text: String, folders: PackedStringArray) -> Button:
	var menu := PresetMenu.new()
	menu.text = text
	menu.setup(_object, folders)
	return menu


func _tool_button(property: String) -> Button:
	return _button(BUTTONS[property], _press.bind(property))


# The Callable is read at each press, because reloading the GDExtension invalidates older ones.
func _press(property: String) -> void:
	var action: Callable = _object.get(property)
	action.call()


func _button(appearance: PackedStringArray, action: Callable) -> Button:
	var button := Button.new()
	button.text = appearance[0]
	button.icon = EditorInterface.get_editor_theme().get_icon(appearance[1], "EditorIcons")
	button.tooltip_text = appearance[2]
	button.pressed.connect(action)
	return button


## In a narrow inspector, the row wraps.
func _add_row(buttons: Array[Button]) -> void:
	var row := HFlowContainer.new()
	for button: Button in buttons:
		button.size_flags_horizontal = SIZE_EXPAND_FILL
		row.add_child(button)
	add_child(row)
