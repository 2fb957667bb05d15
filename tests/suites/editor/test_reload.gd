@tool
extends EditorTestCase
## Reloading the library, as the editor does when the addon is updated.

const Editing := preload("editing.gd")
const EXTENSION := "res://addons/dungeon_generator/dungeon_generator.gdextension"


func reload():
	check_eq(GDExtensionManager.reload_extension(EXTENSION), GDExtensionManager.LOAD_STATUS_OK)
	await frames(2)


func test_the_preview_and_the_settings_outlive_a_reload():
	for generator in Editing.both({population = Editing.populated(), overlays = 10}):
		generator = await open_with(generator)
		await until(Editing.is_current.bind(generator))
		await inspect(generator)
		await frames(3)
		var count = generator.find_children("*", "", true, false).size()
		var text = save()
		await reload()
		await until(Editing.is_current.bind(generator))
		await frames(3)
		check_eq(generator.find_children("*", "", true, false).size(), count, "nothing is doubled")
		check_eq(save(), text)
		await press(generator, "New Seed")
		await until(Editing.is_current.bind(generator))


func test_a_reload_in_the_middle_of_a_preview():
	var generator = await open_with(Editing.flat())
	generator.layout = Make.with(DungeonCaveLayout.new(), {size = Vector2i(4096, 4096)})
	await get_tree().create_timer(0.1).timeout
	await reload()
	generator.layout.size = Vector2i(300, 300)
	await until(generator.is_generating)
	await reload()
	generator.layout.size = Vector2i(30, 30)
	await until(Editing.is_current.bind(generator))


func test_a_baked_level_and_its_undo_outlive_a_reload():
	var generator = await open_with(
		Editing.spatial({population = Editing.populated(), overlays = 8})
	)
	await press(generator, "Bake")
	var sheets = func(): return generator.get_target().get_children(true).size()
	await until(func(): return sheets.call() == 1)
	var text = save()
	await reload()
	check_eq(save(), text)
	generator.overlays = 0
	await until(func(): return sheets.call() == 0, "no overlay is forgotten")
	undo()
	await until(Editing.is_current.bind(generator))
	check_eq(generator.get_children(), [])
