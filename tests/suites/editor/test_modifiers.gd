@tool
extends EditorTestCase
## Surfaces and modifiers in the preview, the inspector, the gallery and a baked level.

const Editing := preload("editing.gd")
const STEP = """extends DungeonScriptModifier
@export var surface := &"lava"
@export var other: Resource
func _modify(draft: DungeonDraft) -> void:
	draft.set_surface(draft.get_room_rects()[0].get_center(), surface)
"""


func step_from(source, path):
	FileAccess.open(path, FileAccess.WRITE).store_string(source)
	var step = DungeonScriptModifier.new()
	step.set_script(load(path))
	return step


func has(generator, surface):
	return generator.get_map() and not generator.get_map().get_surface_cells(surface).is_empty()


func pick_preset(generator, preset):
	check(pick(button(await inspect(generator), "Presets").get_popup(), preset))


func test_the_preview_follows_the_exported_properties_of_a_tool_script():
	var step = step_from("@tool\n" + STEP, "res://tool_step.gd")
	var generator = await open_with(Editing.flat({layout_modifiers = [step]}))
	await until(has.bind(generator, &"lava"))
	step = generator.layout_modifiers[0]
	step.other = step
	edit(step, "surface", &"pit")
	await until(has.bind(generator, &"pit"))
	step.other = null
	check_eq(Editing.warnings_of(generator), "")
	generator._start_gallery(0, 3, 3, null)
	var samples = []
	var is_done = func():
		var page = generator._poll_gallery()
		samples.append_array(page.samples)
		return page.is_done
	await until(is_done)
	check_eq(samples.size(), 3)


func test_a_script_without_tool_is_skipped_with_a_warning_and_is_not_baked():
	var modifiers = [step_from(STEP, "res://plain_step.gd"), Make.lake(&"water")]
	var generator = await open_with(Editing.flat({layout_modifiers = modifiers}))
	await until(has.bind(generator, &"water"))
	await until(func(): return "Add @tool" in Editing.warnings_of(generator))
	check_contains(Editing.warnings_of(generator), "plain_step.gd")
	expect_error("Nothing was baked. The script res://plain_step.gd")
	await press(generator, "Bake")


func test_the_preview_follows_a_surface_brush_whose_picker_has_the_library():
	var libraries = load("res://addons/dungeon_generator/editor/libraries.gd")
	var theme = Make.with(DungeonTheme3D.new(), {surface_brushes = {&"water": Make.item_brush(7)}})
	var settings = {theme = theme, layout_modifiers = [Make.lake(&"water")]}
	var generator = await open_with(Editing.spatial(settings))
	var shows = func(item):
		var preview = Editing.preview_of(generator)
		return preview and preview.get_used_cells_by_item(item).size() > 0
	await until(shows.bind(7))
	var brush = generator.theme.surface_brushes[&"water"]
	edit(brush, "items", [6])
	await until(shows.bind(6))
	check_eq(libraries.find(brush).resource_path.get_file(), "mesh_library.tres")


func test_a_ready_made_floor_sets_layout_modifiers_and_theme_in_one_step():
	for generator in Editing.both():
		generator = await open_with(generator)
		check(pick(button(await inspect(generator), "Presets").get_popup(), "Lava keep"))
		await until(has.bind(generator, &"lava"))
		check(generator.theme != null and "floors/" not in save(), "the scene has its own copies")
		undo()
		check_eq([generator.layout_modifiers.size(), generator.theme], [0, null])


func test_a_preset_removes_the_modifiers_of_the_last_but_not_the_users():
	var generator = await open_with(Editing.flat())
	await pick_preset(generator, "Flooded crypt")
	save()
	await reopen(generator.owner.scene_file_path)
	generator = EditorInterface.get_edited_scene_root().get_node("Generator")
	var names = func(): return generator.layout_modifiers.map(func(it): return it.resource_name)
	await pick_preset(generator, "Wide cave")
	check_eq(names.call(), [])
	await until(Editing.is_current.bind(generator))
	undo()
	check_eq(names.call(), ["Chapels", "Tomb", "Flood", "Puddles"])
	generator.layout_modifiers[1].pieces[0].can_rotate = false
	generator.layout_modifiers.append(Make.lake(&"lava", {resource_name = "Mine"}))
	await pick_preset(generator, "Wide cave")
	check_eq(names.call(), ["Tomb", "Mine"])
	await pick_preset(generator, "Flooded crypt")
	check_eq(names.call(), ["Chapels", "Tomb", "Flood", "Puddles", "Mine"])
	check(not generator.layout_modifiers[1].pieces[0].can_rotate)


func test_a_baked_level_keeps_its_surface_art():
	var acid = Make.surface(&"acid", "%", {is_walkable = false})
	var modifiers = [Make.lake(&"water"), Make.lake(&"acid")]
	for generator in Editing.both({layout_modifiers = modifiers, surface_types = [acid]}):
		generator = await open_with(generator)
		await until(has.bind(generator, &"acid"))
		var previewed = Editing.preview_of(generator).get_node("DungeonSurfaceArt")
		var expected = [Make.cells_of(previewed), previewed.transform]
		await press(generator, "Bake")
		save()
		var path = generator.owner.scene_file_path
		var scene = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
		var baked = scene.find_child("SurfaceArt")
		check_eq([Make.cells_of(baked), baked.transform], expected)
		for cell in baked.get_used_cells() if baked is TileMapLayer else []:
			check_eq(
				baked.get_cell_tile_data(cell).get_collision_polygons_count(0) > 0,
				not generator.get_map().is_walkable(cell)
			)
		scene.free()
		await frames(10)
		check_eq(Editing.warnings_of(generator), "")
		await press(generator, "Clear")
		check_eq(Make.cells_of(generator.find_child("SurfaceArt")), {})
