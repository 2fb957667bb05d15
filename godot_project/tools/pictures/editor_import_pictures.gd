@tool
extends "editor_pictures.gd"
## The dialogs that make a theme from a tile sheet and from models.

const ModelsDialog := preload("res://addons/dungeon_generator/editor/models_dialog.gd")
const SheetDialog := preload("res://addons/dungeon_generator/editor/sheet_dialog.gd")
const TemplateArt := preload("template_art.gd")
const ThemeDialog := preload("res://addons/dungeon_generator/editor/theme_dialog.gd")

const KIT := "res://addons/dungeon_generator/art/panel_library.tres"
const SHEET := "res://my_sheet.png"
const MODELS := "res://my_kit"


func _ready() -> void:
	await EditorInterface.get_resource_filesystem().filesystem_changed
	get_window().mode = Window.MODE_WINDOWED
	get_window().position = Vector2i.ZERO
	get_window().size = TALL_WINDOW
	_save_sheet()
	_save_models()
	await _settle()
	EditorInterface.get_resource_filesystem().scan()
	while not ResourceLoader.exists(SHEET):
		await _settle()

	var sheet := SheetDialog.new()
	await _open(sheet, SHEET)
	sheet.slots["wall"].template = DungeonImporter.TEMPLATE_BOX_3X3
	sheet.slots["wall"].origin = Vector2i(2, 0)
	sheet.slots["wall"].button.button_pressed = true
	sheet.slots["door"].template = DungeonImporter.TEMPLATE_SINGLE_TILE
	sheet.slots["door"].origin = Vector2i(0, 2)
	await _save_dialog("sheet_dialog", sheet)
	var models := ModelsDialog.new()
	await _open(models, MODELS)
	await _save_dialog("models_dialog", models)
	get_tree().quit()


func _save_sheet() -> void:
	var tile := TemplateArt.TILE
	var image := Image.create_empty(10 * tile, 5 * tile, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(0, 0, tile, tile), TemplateArt.GROUND)
	image.fill_rect(Rect2i(0, 2 * tile, tile, tile), Color.SADDLE_BROWN)
	var places := {DungeonImporter.TEMPLATE_BOX_3X3: 2, DungeonImporter.TEMPLATE_SIDES_16: 6}
	for template: int in places:
		var art := TemplateArt.draw(template)
		var column: int = places[template]
		image.blit_rect(art, art.get_used_rect(), Vector2i(column * tile, 0))
	image.save_png(SHEET)


func _save_models() -> void:
	DirAccess.make_dir_absolute(MODELS)
	var library: MeshLibrary = load(KIT)
	for item: int in library.get_item_list():
		var model := MeshInstance3D.new()
		model.name = "Model"
		model.mesh = library.get_item_mesh(item)
		var scene := PackedScene.new()
		scene.pack(model)
		model.free()
		ResourceSaver.save(scene, MODELS.path_join(library.get_item_name(item) + ".tscn"))


func _open(dialog: ThemeDialog, source: String) -> void:
	_base.add_child(dialog)
	dialog.open(null, "")
	dialog.browser.hide()
	await _settle()
	dialog.choose(source)
	await _settle()


func _save_dialog(picture: String, dialog: ThemeDialog) -> void:
	await _settle()
	await _settle()
	await _save(picture, Rect2i(dialog.position, dialog.size), SHRINK)
	dialog.hide()
