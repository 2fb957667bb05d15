@tool
extends EditorTestCase
## Edge walls in the preview and in a baked scene.

const Editing := preload("editing.gd")


func test_bake_saves_the_previewed_panels_and_can_be_undone():
	var from_its_end = [AABB(Vector3(0, 0, -0.4), Vector3(4, 3, 0.8))]
	var theme = BoxKit.theme(BoxKit.EDGES.merged({"edge_wall": from_its_end}, true))
	var root = Make.with(GridMap.new(), {name = "Level"})
	root.add_child(Make.with(BoxKit.generator(theme), {name = "Generator"}))
	root.get_child(0).owner = root
	var grid = await open(root)
	var generator = grid.get_node("Generator")
	await until(Editing.is_current.bind(generator))
	var panels = BoxKit.bounds_in(Editing.preview_of(generator).get_node("DungeonEdges"))
	check(panels.size() > 50)
	check_eq(grid.cell_size, Vector3(2, 2, 2), "the preview changes no target")

	await press(generator, "Bake")
	await until(func(): return Editing.preview_of(generator) == null)
	await frames(10)
	check_eq(Editing.warnings_of(generator), "")
	save()
	var saved = ResourceLoader.load(grid.scene_file_path, "", ResourceLoader.CACHE_MODE_IGNORE)
	var loaded = keep(saved.instantiate())
	check_eq(loaded.cell_size, BoxKit.CELL)
	var baked = BoxKit.bounds_in(loaded.get_node("Generator").edge_grid_map)
	check_eq(baked.size(), panels.size())
	check(panels.all(func(panel): return baked.any(panel.is_equal_approx)))
	loaded.free()

	await press(generator, "Clear")
	check_eq(generator.edge_grid_map.get_used_cells(), [])
	undo()
	check_eq(BoxKit.bounds_in(generator.edge_grid_map).size(), panels.size())
	undo()
	check_eq([generator.edge_grid_map, grid.cell_size], [null, Vector3(2, 2, 2)])
	check_eq(grid.get_meta_list(), [])
