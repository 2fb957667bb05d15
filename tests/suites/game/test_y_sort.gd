extends TestCase
## Spawns and pieces take part in the Y-sort of the tiles, which would otherwise cover them.


func sorted(node):
	return Make.with(node, {y_sort_enabled = true})


func populated(properties = {}):
	var settings = properties.merged({population = DungeonPopulation.new()})
	return Make.with(DungeonGenerator2D.new(), settings)


## Whether the engine sorts `node` by its own Y among the children of `root`.
func sorts_in(node, root):
	var parent = node.get_parent()
	return parent.y_sort_enabled and (parent == root or sorts_in(parent, root))


func test_spawns_sort_with_the_tiles_of_the_parent_layer():
	for method in ["generate", "generate_async"]:
		var layer = keep(TileMapLayer.new())
		var generator = populated()
		layer.add_child(generator)
		layer.y_sort_enabled = true
		generator.call(method)
		await generator.level_ready
		check(sorts_in(generator.get_spawn_node(0), layer), method)


func test_spawns_sort_with_walls_in_a_sibling_layer():
	var root = sorted(Node2D.new())
	var things = Node2D.new()
	var settings = {
		tile_map_layer = TileMapLayer.new(),
		wall_layer = sorted(TileMapLayer.new()),
		spawn_parent = things
	}
	var generator = populated(settings)
	generator.add_child(things)
	for child in [settings.tile_map_layer, settings.wall_layer, generator]:
		root.add_child(child)
	keep(root)
	await generator.level_ready
	check(sorts_in(generator.get_spawn_node(0), root))


func test_nothing_is_sorted_where_the_tiles_are_not():
	var root = keep(sorted(Node2D.new()))
	var generator = populated()
	root.add_child(generator)
	await generator.level_ready
	check(not generator.y_sort_enabled)


func test_a_pieces_nodes_and_layers_sort_with_the_ground():
	var root = PieceKit.paint(false)
	PieceKit.add(root, Sprite2D.new(), "Statue")
	PieceKit.add(PieceKit.add(root, Node2D.new(), "More"), PieceKit.layer(false), "Rugs")
	var ground = keep(sorted(TileMapLayer.new()))
	var generator = PieceKit.generator(false, [PieceKit.piece(root)])
	ground.add_child(generator)
	generator.generate()
	await generator.level_ready
	var placed = PieceKit.placed(ground)[0]
	check(sorts_in(placed.get_node("Statue"), ground))
	var rugs = placed.get_node("More/Rugs")
	check(rugs.y_sort_enabled and sorts_in(rugs, ground))
