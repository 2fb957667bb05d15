@tool
extends RefCounted
## The template that a user has laid over a tile sheet for one brush of a theme.

signal changed

const NONE := -1
const SAME_AS_WALL := -2
const CHOICES: Dictionary[int, String] = {
	NONE: "None",
	SAME_AS_WALL: "Same as Wall",
	DungeonImporter.TEMPLATE_SINGLE_TILE: "Single tile",
	DungeonImporter.TEMPLATE_BOX_3X3: "Box (3×3)",
	DungeonImporter.TEMPLATE_BLOB_47: "Blob 47 (12×4)",
	DungeonImporter.TEMPLATE_SIDES_16: "Sides 16 (4×4)",
	DungeonImporter.TEMPLATE_CORNERS_16: "Corners 16 (4×4)",
	DungeonImporter.TEMPLATE_RPG_MAKER: "RPG Maker (2×3)",
}

## The name of the terrain, and of the brush without "_brush".
var name: String
var color: Color
var template := NONE:
	set = set_template
## In tiles, as is [member size].
var origin := Vector2i.ZERO
var size := Vector2i.ZERO
## The sides and corners at which each tile's terrain goes on, by its place in the template.
var masks := {}
var button := Button.new()
var menu := OptionButton.new()


func _init(slot_name: String, slot_color: Color, choices: Array, group: ButtonGroup) -> void:
	name = slot_name
	color = slot_color
	var swatch := Image.create_empty(12, 12, false, Image.FORMAT_RGB8)
	swatch.fill(color)
	button.icon = ImageTexture.create_from_image(swatch)
	var editor_theme := EditorInterface.get_editor_theme()
	var framed := editor_theme.get_stylebox("pressed", "Button").duplicate() as StyleBoxFlat
	if framed != null:
		framed.border_color = color
		framed.set_border_width_all(2)
		button.add_theme_stylebox_override("pressed", framed)
		button.add_theme_stylebox_override("hover_pressed", framed)
	button.add_theme_color_override("icon_pressed_color", Color.WHITE)
	button.add_theme_color_override("icon_hover_pressed_color", Color.WHITE)
	button.text = name.capitalize()
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	button.toggle_mode = true
	button.button_group = group
	for choice: int in choices:
		menu.add_item(CHOICES[choice])
		menu.set_item_metadata(menu.item_count - 1, choice)
	menu.item_selected.connect(_on_item_selected)
	template = choices[0]


func set_template(value: int) -> void:
	template = value
	masks = DungeonImporter._get_masks(template)
	size = Vector2i.ZERO
	for place: Vector2i in masks:
		size = size.max(place + Vector2i.ONE)
	for index: int in menu.item_count:
		if menu.get_item_metadata(index) == template:
			menu.select(index)
	changed.emit()


## Moves the template as near to [param wanted] as a sheet of [param tile_count] tiles allows.
func move(wanted: Vector2i, tile_count: Vector2i) -> void:
	var allowed := wanted.min(tile_count - size).max(Vector2i.ZERO)
	if allowed != origin:
		origin = allowed
		changed.emit()


func covers(tile: Vector2i) -> bool:
	return Rect2i(origin, size).has_point(tile)


func _on_item_selected(index: int) -> void:
	template = menu.get_item_metadata(index)
	button.button_pressed = true
