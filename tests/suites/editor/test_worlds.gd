@tool
extends EditorTestCase
## The preview and the warnings of a world.

const Editing := preload("editing.gd")


func small(world):
	return Make.with(world, {chunk_size = Vector2i(24, 24), layout = DungeonBspLayout.new()})


func is_current(world):
	var chunks = Worlds.around(world.origin_chunk)
	var is_open = func(chunk): return world.is_walkable(Worlds.floor_in(world, chunk))
	return world.get_loaded_chunks() == chunks and chunks.all(is_open)


func test_the_preview_follows_the_settings_and_is_not_saved():
	for world in [DungeonWorld2D.new(), DungeonWorld3D.new()]:
		world = await open_with(Make.with(small(world), {population = Editing.populated()}))
		await until(is_current.bind(world))
		await until(func(): return Editing.spawn_count(world) > 9)
		for change in [
			[world, "seed", 77],
			[world, "layout", DungeonMazeLayout.new()],
			[world, "origin_chunk", Vector2i(50, -2)],
		]:
			edit.callv(change)
			await until(is_current.bind(world), change[1])
		check_eq(world.get_children(), [])
		check_eq(save().count("[node "), 2)


func test_a_layout_that_cannot_make_chunks_gets_a_warning():
	var world = await open_with(small(DungeonWorld2D.new()))
	await until(is_current.bind(world))
	edit(world, "layout", Make.drawn("#####\n#<.>#\n#####"))
	await until(func(): return "cannot make chunks" in Editing.warnings_of(world))
	check_eq(world.get_loaded_chunks().size(), 9, "the last preview stays")
	undo()
	await until(func(): return Editing.warnings_of(world) == "")


func test_the_toolbar_has_the_menus_and_a_new_seed():
	var world = await open_with(small(DungeonWorld3D.new()))
	var inspector = await inspect(world)
	check_eq(button(inspector, "Gallery"), null)
	check(pick(button(inspector, "Presets").get_popup(), "Flooded crypt"))
	check(world.layout_modifiers.size() > 0)
	await press(world, "New Seed")
	check_ne(world.seed, 0)
	await until(is_current.bind(world))
