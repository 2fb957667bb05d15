extends TestCase
## The places and times that scripts call a generator from.


class Subclass:
	extends DungeonGenerator2D
	var heard = []

	func _ready():
		generated.connect(func(map): heard.append(map.seed))
		seed = 11


class EagerChild:
	extends Node
	var at

	func _ready():
		at = get_parent().cell_to_global(get_parent().generate().start)


class EagerParent:
	extends Node2D
	var map

	func _ready():
		map = get_child(0).generate()


func test_a_handler_may_generate_again():
	var generator = keep(DungeonGenerator2D.new())
	var again = func(map):
		if map.seed == 0:
			generator.seed = 1
			generator.generate()
	generator.generated.connect(again)
	check_eq(generator.generate().seed, 0)
	check_eq(generator.get_map().seed, 1)
	var other = keep(Make.with(DungeonGenerator2D.new(), {seed = 1}))
	other.generate()
	check(Make.cells_of(generator.get_target()) == Make.cells_of(other.get_target()))


func test_a_subclass_with_its_own_ready_still_generates():
	var generator = keep(Subclass.new())
	await frames(2)
	check_eq(generator.heard, [11])


func test_a_parent_that_generates_in_ready_keeps_its_map():
	var parent = EagerParent.new()
	parent.add_child(DungeonGenerator2D.new())
	keep(parent)
	await frames(2)
	check_eq(parent.get_child(0).get_map(), parent.map)


func test_a_child_may_generate_and_find_the_start_in_ready():
	for generator in [DungeonGenerator2D.new(), DungeonGenerator3D.new()]:
		generator.position.x = 100
		var child = EagerChild.new()
		generator.add_child(child)
		keep(generator)
		await frames(2)
		check_eq(child.at, generator.cell_to_global(generator.get_map().start))
		check(generator.get_target().is_inside_tree())


func test_it_works_outside_the_tree():
	for generator in [DungeonGenerator2D.new(), DungeonGenerator3D.new()]:
		generator.position.x = 100
		var map = generator.generate()
		var outside = generator.cell_to_global(map.exit)
		check_eq(keep(generator).cell_to_global(map.exit), outside)


func test_apply_shows_another_generators_map():
	var source = keep(Make.with(DungeonGenerator3D.new(), {seed = 3}))
	var map = source.generate()
	var generator = keep(DungeonGenerator3D.new())
	var heard = []
	generator.generated.connect(heard.append)
	check(generator.apply(map))
	check_eq([heard, generator.get_map()], [[map], map])
	check(Make.cells_of(generator.get_target()) == Make.cells_of(source.get_target()))


func test_a_saved_scene_loads_on_a_thread():
	var layout = Make.with(DungeonCaveLayout.new(), {fill = 0.52})
	var theme = Make.with(DungeonTheme2D.new(), {floor_brush = Make.tile_brush(2)})
	var root = Node2D.new()
	var layer = TileMapLayer.new()
	var settings = {layout = layout, theme = theme, seed = -5, tile_map_layer = layer}
	for child in [Make.with(DungeonGenerator2D.new(), settings), layer]:
		root.add_child(child)
		child.owner = root
	var scene = PackedScene.new()
	scene.pack(root)
	var path = "user://threaded_%d.tscn" % OS.get_process_id()
	ResourceSaver.save(scene, path)
	keep(root)

	ResourceLoader.load_threaded_request(path, "", true, ResourceLoader.CACHE_MODE_IGNORE)
	var loaded = keep(ResourceLoader.load_threaded_get(path).instantiate())
	DirAccess.remove_absolute(path)
	await frames(2)
	check(not layer.get_used_cells().is_empty())
	check(Make.cells_of(loaded.get_child(1)) == Make.cells_of(layer))
