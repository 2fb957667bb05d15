@tool
extends EditorPlugin
## Goes through the editor as the manual does, and saves parts of its window.

const WINDOW := Vector2i(1440, 740)
const TALL_WINDOW := Vector2i(1600, 900)
const SHRINK := 2.0 / 3.0
const PREVIEW_SECONDS := 1.5

var _base := EditorInterface.get_base_control()
var _inspector := EditorInterface.get_inspector()


func _ready() -> void:
	await EditorInterface.get_resource_filesystem().filesystem_changed
	get_window().mode = Window.MODE_WINDOWED
	get_window().position = Vector2i.ZERO
	get_window().size = WINDOW
	await _settle()
	await _draw_2d()
	await _draw_pickers()
	await _draw_3d()
	await _draw_graph()
	get_tree().quit()


func _draw_2d() -> void:
	var generator := DungeonGenerator2D.new()
	EditorInterface.set_main_screen_editor("2D")
	await _start_scene("dungeon", Node2D.new(), generator)
	await _save_workspace("new_node")

	_pick(_button("Themes") as MenuButton, "Moss")
	generator.population = DungeonPopulation.new()
	_button("Gallery").pressed.emit()
	await _settle()
	var card := _find(_base, "Label", "Seed 6\n").get_parent().get_parent() as Button
	await _save("gallery", Rect2i(card.get_window().position, card.get_window().size), SHRINK)
	card.pressed.emit()
	await _settle()
	_button("Bake").pressed.emit()
	await _save_workspace("baked")


func _draw_pickers() -> void:
	var flat: DungeonGenerator2D = EditorInterface.get_edited_scene_root().get_child(0)
	var brush := DungeonBrush2D.new()
	flat.theme.solid_brush = brush
	brush.add_tile(0, Vector2i(4, 3))
	brush.add_tile(0, Vector2i(6, 3))
	await _save_inspector("tile_picker", brush)
	await _save_inspector("map_text", DungeonDrawnLayout.new())


func _draw_3d() -> void:
	var generator := DungeonGenerator3D.new()
	EditorInterface.set_main_screen_editor("3D")
	await _start_scene("dungeon_3d", Node3D.new(), generator)
	_pick(_button("Themes") as MenuButton, "Stone")
	generator.population = DungeonPopulation.new()
	var camera := EditorInterface.get_editor_viewport_3d().get_camera_3d()
	var before := Vector3.INF
	while not camera.global_position.is_equal_approx(before):
		before = camera.global_position
		await _settle()
	_button("Bake").pressed.emit()
	await _save_workspace("baked_3d")
	generator.theme.floor_brush.items = [0, 1]
	generator.theme.floor_brush.weights = [9.0, 1.0]
	await _save_inspector("item_picker", generator.theme.floor_brush)


func _draw_graph() -> void:
	var generator := DungeonGenerator2D.new()
	var preset := load("res://addons/dungeon_generator/presets/graph_locked_keep.tres")
	generator.layout = preset.duplicate()
	generator.overlays = DungeonGenerator2D.OVERLAY_NAMES
	EditorInterface.set_main_screen_editor("2D")
	get_window().size = TALL_WINDOW
	await _start_scene("keep", Node2D.new(), generator)
	_button("Frame").pressed.emit()
	EditorInterface.edit_resource(generator.layout)
	await _settle()
	var panel: Control = _base.find_child("RoomGraph", true, false)
	var view := panel.find_children("*", "GraphEdit", true, false)[0]
	view.call("select", PackedStringArray(), PackedStringArray(["hall", "throne"]))
	await _settle()
	var rect := panel.get_global_rect().merge(_inspector.get_global_rect())
	await _save(
		"graph_panel", rect.merge(EditorInterface.get_editor_main_screen().get_global_rect()), 0.8
	)


## Opens a scene of [param root] alone, then adds and selects [param generator].
func _start_scene(file: String, root: Node, generator: Node) -> void:
	root.name = "Level"
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	ResourceSaver.save(scene, "res://%s.tscn" % file)
	EditorInterface.open_scene_from_path("res://%s.tscn" % file)
	await _settle()
	EditorInterface.get_edited_scene_root().add_child(generator, true)
	generator.owner = generator.get_parent()
	await _select(generator)


func _select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.edit_node(node)
	await _settle()


func _settle() -> void:
	await get_tree().create_timer(PREVIEW_SECONDS).timeout
	for _frame: int in 4:
		await get_tree().process_frame


func _button(text: String) -> Button:
	return _find(_inspector, "Button", text)


## The first control of that type whose text begins with [param text].
func _find(parent: Node, type: String, text: String) -> Control:
	for control: Control in parent.find_children("*", type, true, false):
		if str(control.get("text")).begins_with(text):
			return control
	return null


func _pick(button: MenuButton, text: String) -> void:
	var menu := button.get_popup()
	menu.about_to_popup.emit()
	for index: int in menu.item_count:
		if menu.get_item_text(index) == text:
			menu.id_pressed.emit(menu.get_item_id(index))
			menu.index_pressed.emit(index)


## Saves the docks and the view between them.
func _save_workspace(picture: String) -> void:
	await _settle()
	var view := EditorInterface.get_editor_main_screen().get_global_rect()
	await _save(picture, Rect2(0, view.position.y, WINDOW.x, view.size.y), SHRINK)


## Saves the properties of [param resource], down to the last that is its own.
func _save_inspector(picture: String, resource: Resource) -> void:
	EditorInterface.edit_resource(resource)
	await _settle()
	var rect := _inspector.get_global_rect()
	var bottom := 0.0
	for editor: EditorProperty in _inspector.find_children("*", "EditorProperty", true, false):
		if editor.is_visible_in_tree() and editor.get_edited_property() != "script":
			bottom = maxf(bottom, editor.get_global_rect().end.y)
	rect.size.y = minf(rect.size.y, bottom + 4 - rect.position.y)
	await _save(picture, rect, 1.0)


func _save(picture: String, rect: Rect2i, scale: float) -> void:
	RenderingServer.force_draw()
	await get_tree().process_frame
	var image := get_viewport().get_texture().get_image().get_region(rect)
	var size := Vector2i(rect.size * scale)
	image.resize(size.x, size.y, Image.INTERPOLATE_LANCZOS)
	image.convert(Image.FORMAT_RGB8)
	var path := OS.get_cmdline_user_args()[-1].path_join("editor/%s.webp" % picture)
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	# As a PNG, a scaled screenshot is five times the size.
	if image.save_webp(path, true, 0.88) == OK:
		print(
			"editor/%s.webp, %d kB" % [picture, FileAccess.get_file_as_bytes(path).size() / 1000.0]
		)
	else:
		push_error("Cannot save " + path)
