extends TestCase
## Which layers of a piece's scene are moved into the targets.


## The names of the layers that keep their cells when `change` is made to the scene.
func kept_after(is_3d, change, properties = {}):
	var root = PieceKit.paint(is_3d)
	change.call(root)
	var generator = keep(PieceKit.generator(is_3d, [PieceKit.piece(root)], properties))
	generator.generate()
	await frames(1)
	var placed = PieceKit.placed(generator.get_target())[0]
	return ["Floor", "Walls"].filter(
		func(own): return not placed.get_node(own).get_used_cells().is_empty()
	)


func setter(path, property, value):
	return func(root): root.get_node(path).set(property, value)


func test_a_layer_in_a_group_stays_unless_its_target_is_in_that_group():
	var join = func(root): root.get_node("Walls").add_to_group("climbable", true)
	for is_3d in [false, true]:
		check_eq(await kept_after(is_3d, func(_root): pass), [])
		check_eq(await kept_after(is_3d, join), ["Walls"])
		var walls = keep(PieceKit.layer(is_3d))
		walls.add_to_group("climbable")
		check_eq(
			await kept_after(is_3d, join, {"wall_grid_map" if is_3d else "wall_layer": walls}), []
		)


func test_a_layer_stays_for_a_setting_that_its_target_lacks():
	var settings = {y_sort_enabled = true, y_sort_origin = 4, texture_filter = 3}
	for property in settings:
		var change = setter("Walls", property, settings[property])
		check_eq(await kept_after(false, change), ["Walls"], property)
		var walls = keep(Make.with(TileMapLayer.new(), settings))
		check_eq(await kept_after(false, change, {wall_layer = walls}), [], property)
	check_eq(await kept_after(true, setter("Floor", "bake_navigation", true)), ["Floor"])


func test_layers_stay_for_what_they_inherit_from_the_root():
	check_eq(await kept_after(false, setter(".", "modulate", Color.RED)), ["Floor", "Walls"])
	check_eq(await kept_after(false, setter(".", "z_index", 2)), ["Floor", "Walls"])
	check_eq(await kept_after(false, setter(".", "self_modulate", Color.RED)), [])


func test_filling_a_layer_still_paints_such_cells():
	var root = PieceKit.paint(false)
	root.modulate = Color.RED
	var layers = []
	for scene in [root, PieceKit.paint(false)]:
		var generator = keep(PieceKit.generator(false, [PieceKit.piece(scene)]))
		generator.generate()
		layers.append(keep(TileMapLayer.new()))
		generator.fill_tile_map_layer(layers[-1], null)
	check(Make.cells_of(layers[0]) == Make.cells_of(layers[1]))
