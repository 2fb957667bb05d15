@tool
extends EditorTestCase
## What the editor's views and the inspector's slots show of a generator.

const Editing := preload("editing.gd")


func corners_of(generator):
	var size = generator.get_map().size
	var cells = [Vector2i.ZERO, Vector2i(size.x, 0), Vector2i(0, size.y), size]
	return cells.map(generator.cell_to_global)


## Whether the level is whole in the editor's view, and fills at least half its width or height.
func is_framed(generator):
	if generator.get_map() == null:
		return false
	var points = corners_of(generator)
	var viewport
	if generator is Node3D:
		viewport = EditorInterface.get_editor_viewport_3d()
		if points.any(viewport.get_camera_3d().is_position_behind):
			return false
		points = points.map(viewport.get_camera_3d().unproject_position)
	else:
		viewport = EditorInterface.get_editor_viewport_2d()
		points = points.map(func(it): return viewport.global_canvas_transform * it)
	var bounds = points.reduce(func(sum, it): return sum.expand(it), Rect2(points[0], Vector2.ZERO))
	var share = bounds.size / Vector2(viewport.size)
	return Rect2(Vector2.ZERO, viewport.size).encloses(bounds) and maxf(share.x, share.y) > 0.5


func test_a_new_generator_and_the_frame_button_show_the_whole_level():
	for generator in Editing.both():
		var root = await open(Node3D.new() if generator is Node3D else Node2D.new())
		EditorInterface.set_main_screen_editor("3D" if generator is Node3D else "2D")
		root.add_child(generator)
		generator.owner = root
		EditorInterface.get_selection().add_node(generator)
		await until(is_framed.bind(generator), "a new " + generator.get_class())
		generator.layout.size = Vector2i(20, 20)
		await until(Editing.is_current.bind(generator))
		check(not is_framed(generator))
		await press(generator, "Frame")
		await until(is_framed.bind(generator), "the button of " + generator.get_class())
		check_eq(EditorInterface.get_selection().get_selected_nodes(), [generator])


func test_slots_tell_the_addons_resources_apart():
	var generator = await open_with(Editing.flat({population = DungeonPopulation.new()}))
	var inspector = await inspect(generator)
	for text in ["BspLayout", "Population"]:
		await until(func(): return button(inspector, text) != null, text)
	edit(generator, "layout", DungeonCaveLayout.new())
	await until(func(): return button(inspector, "CaveLayout") != null)
