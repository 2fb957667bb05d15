@tool
extends EditorTestCase
## A script layout in the inspector, the preview, the gallery and a baked level.

const Editing := preload("editing.gd")
const PLAIN = """extends DungeonScriptLayout
func _carve(draft: DungeonDraft) -> void:
	draft.add_room(Rect2i(2, 2, 5, 5))
"""


func test_the_button_attaches_the_template_which_the_preview_follows():
	var generator = await open_with(Editing.flat({layout = DungeonScriptLayout.new()}))
	await until(func(): return "Press Create Script" in Editing.warnings_of(generator))
	button(await inspect(generator.layout), "Create Script…").pressed.emit()
	var dialogs = EditorInterface.get_base_control().get_children()
	var dialog = dialogs.filter(func(it): return it.get("title") == "Create a Layout Script")[0]
	dialog.hide()
	dialog.file_selected.emit("res://my_layout.gd")
	await until(Editing.is_current.bind(generator))
	check(generator.get_map().get_rooms().size() > 5)
	check_contains(FileAccess.get_file_as_string("res://my_layout.gd"), "func _carve(")
	check_eq(button(await inspect(generator.layout), "Create Script…"), null)

	edit(generator.layout, "attempts", 1)
	await until(func(): return generator.get_map().get_rooms().size() == 1)
	check_contains(save(), 'path="res://my_layout.gd"')
	generator._start_gallery(0, 3, 3, null)
	await until(func(): return generator._poll_gallery().is_done)
	await press(generator, "Bake")
	check_contains(save(), "tile_map_data")


func test_a_script_without_tool_is_a_warning():
	FileAccess.open("res://plain_layout.gd", FileAccess.WRITE).store_string(PLAIN)
	var layout = DungeonScriptLayout.new()
	layout.set_script(load("res://plain_layout.gd"))
	var generator = await open_with(Editing.flat({layout = layout}))
	await until(func(): return "Add @tool" in Editing.warnings_of(generator))
	check_contains(Editing.warnings_of(generator), "plain_layout.gd")


func test_script_example_and_walker_presets_show_in_the_preview():
	var generator = await open_with(Editing.flat())
	for preset in ["Islands", "Marsh", "Wasteland"]:
		check(pick(button(await inspect(generator), "Presets").get_popup(), preset))
		check_eq(generator.layout.resource_name, preset)
		await until(Editing.is_current.bind(generator), preset)
