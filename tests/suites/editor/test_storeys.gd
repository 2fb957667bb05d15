@tool
extends EditorTestCase
## The preview of a level with storeys, the toolbar's storey picker, and baking.

const Editing := preload("editing.gd")


func previewed(generator):
	generator = await open_with(generator)
	await until(func(): return generator.get_map() != null and not generator.is_generating())
	await until(func(): return Editing.preview_of(generator) != null)
	return generator


func pair():
	return Editing.both({layout = Storeys.layout(), population = Editing.populated()})


func shown(generator):
	return range(3).map(func(it): return generator.get_storey_target(it).visible)


func picker_of(generator):
	var buttons = (await inspect(generator)).find_children("*", "OptionButton", true, false)
	await frames(2)
	return buttons.filter(func(it): return it.tooltip_text.begins_with("The storey"))[0]


func test_the_toolbar_picks_the_storey_without_changing_the_scene():
	for generator in pair():
		generator = await previewed(generator)
		var before = save()
		var picker = await picker_of(generator)
		check(picker.visible and pick(picker.get_popup(), "Storey 1"))
		await until(func(): return shown(generator) == [false, true, generator is Node3D])
		check_eq(history().get_history_count(), 0)
		check_eq(save(), before)
		edit(generator, "layout", DungeonBspLayout.new())
		await until(Editing.is_current.bind(generator))
		check(not (await picker_of(generator)).visible)


func test_a_baked_level_keeps_its_storeys():
	for generator in pair():
		generator = await previewed(generator)
		var cells = MapEdits.cells_below(Editing.preview_of(generator))
		var json = generator.get_map().to_json()
		await press(generator, "Bake")
		await until(func(): return Editing.preview_of(generator) == null)
		undo()
		await until(func(): return Editing.preview_of(generator) != null)
		redo()
		await until(func(): return Editing.preview_of(generator) == null)
		save()
		await reopen(generator.owner.scene_file_path)
		generator = EditorInterface.get_edited_scene_root().get_node("Generator")
		check_eq(generator.get_map().to_json(), json)
		check_eq(MapEdits.difference(MapEdits.cells_below(generator.get_target()), cells), "")
		generator.visible_storey = 2
		await until(func(): return shown(generator) == [false, false, true])
		await press(generator, "Clear")
		await frames(2)
		check("DungeonStorey" not in save())
