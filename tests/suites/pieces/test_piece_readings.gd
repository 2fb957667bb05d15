extends TestCase
## What was read from a piece's scene is kept, and no change leaves it stale.

const WIDER = """
##+######
#<......#
#.......+
+..#....+
#.......#
#...#####
##+##
"""
const COUNTING = "extends Node\nstatic var count := 0\nvar _number := _count()\n%s"
const COUNT = "static func _count() -> int:\n\tcount += 1\n\treturn count\n"


func script_with(code = ""):
	var script = Make.with(GDScript.new(), {source_code = COUNTING % COUNT + code})
	script.reload()
	return script


func generator_of(root, properties = {}):
	var generator = keep(PieceKit.generator(root is Node3D, [PieceKit.piece(root)], properties))
	generator.layout.corridor_chance = 1.0
	return generator


func piece_of(generator):
	return generator.layout.pieces[0]


func scene_of(generator):
	return piece_of(generator).scene_3d if generator is Node3D else piece_of(generator).scene_2d


## All that a new level shows, or its error.
func level_of(generator):
	var map = generator.generate()
	await frames()
	if map == null:
		return generator.get_last_error()
	var placed = PieceKit.placed(generator.get_target())
	var height = generator.cell_to_global(map.start).y
	var cells = MapEdits.cells_below(generator.get_target())
	return [map.to_text(), height, cells, placed.map(PieceKit.describe)]


## Checks that [param change] shows in the next level as it does with a piece that was never read.
func check_noticed(generator, change, message):
	await level_of(generator)
	var before = await level_of(generator)
	change.call()
	var after = await level_of(generator)
	generator.layout.pieces = [piece_of(generator).duplicate()]
	check(not is_same_level(after, before), message + " changes the level")
	check(is_same_level(after, await level_of(generator)), message + " leaves nothing stale")


func is_same_level(one, other):
	return typeof(one) == typeof(other) and one == other


func repack(scene, root):
	scene.pack(root)
	root.free()


func instance_in(is_3d, scene):
	var root = PieceKit.holder(is_3d)
	PieceKit.add(root, scene.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE), "Inner")
	return root


func save(root, path):
	ResourceSaver.save(Make.scene(root), path)


## How often each of three calls instantiates a scene that has [param script].
func readings_with(is_3d, script):
	var root = PieceKit.paint(is_3d)
	PieceKit.add(root, script.new(), "Counter")
	var generator = generator_of(root)
	await frames()
	var counts = []
	for seed in 3:
		generator.seed = seed
		script.count = 0
		generator.generate_async()
		counts.append(script.count)
		await generator.level_ready
		check(PieceKit.placed(generator.get_target()).size() > 1)
	return counts


func test_only_the_first_level_reads_a_scene():
	for is_3d in [false, true]:
		check_eq(await readings_with(is_3d, script_with("func _ready():\n\tpass")), [2, 0, 0])


func test_a_scene_whose_script_runs_early_is_read_for_each_level():
	for code in [
		"func _init():\n\tpass",
		"func _notification(_what):\n\tpass",
		"@export var size := 0:\n\tset(value):\n\t\tsize = value",
	]:
		check_eq(await readings_with(false, script_with(code)), [2, 2, 2], code)


func test_a_scene_that_is_packed_again_or_replaced():
	for is_3d in [false, true]:
		var generator = generator_of(PieceKit.paint(is_3d))
		var pack = repack.bind(scene_of(generator), PieceKit.paint(is_3d, WIDER))
		await check_noticed(generator, pack, "pack()")
		var old = weakref(scene_of(generator))
		pack = null
		var replace = func():
			var scene = Make.scene(PieceKit.paint(is_3d))
			piece_of(generator).set("scene_3d" if is_3d else "scene_2d", scene)
		await level_of(generator)
		var reader = piece_of(generator)
		await check_noticed(generator, replace, "another scene")
		check(reader != null and old.get_ref() == null, "a piece does not keep its old scene")


func test_a_file_that_is_loaded_again_alone_or_inside_another_scene():
	for is_3d in [false, true]:
		for is_inside in [false, true]:
			var path = "user://piece_%s_%s.tscn" % [is_3d, is_inside]
			save(PieceKit.paint(is_3d), path)
			var scene = load(path)
			var generator = generator_of(instance_in(is_3d, scene))
			if not is_inside:
				piece_of(generator).set("scene_3d" if is_3d else "scene_2d", scene)
			var reload = func():
				save(PieceKit.paint(is_3d, WIDER), path)
				ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)
			await check_noticed(generator, reload, "loading " + path)
			DirAccess.remove_absolute(path)


func test_the_2d_scene_changes_the_shape_of_a_piece_in_3d():
	var generator = generator_of(PieceKit.paint(true))
	piece_of(generator).scene_2d = Make.scene(PieceKit.paint(false))
	var pillared = PieceKit.paint(false, PieceKit.ROOM.replace("#.....+", "#.#...+"))
	expect_error("its floor at cell (2, 2) lies outside the piece's shape")
	await check_noticed(generator, repack.bind(piece_of(generator).scene_2d, pillared), "scene_2d")


func test_a_tile_set_that_is_edited():
	var root = PieceKit.paint(false)
	var tile_set = Make.tile_set(2)
	tile_set.add_terrain_set()
	tile_set.add_terrain(0)
	tile_set.get_source(0).create_alternative_tile(Vector2i(1, 0))
	var tile = tile_set.get_source(0).get_tile_data(Vector2i(1, 0), 1)
	var props = PieceKit.add(root, Make.with(TileMapLayer.new(), {tile_set = tile_set}), "Props")
	props.set_cell(Vector2i(4, 1), 0, Vector2i(1, 0), 1)
	var generator = generator_of(root)
	generator.layout.room_count = Vector2i(9, 9)
	await check_noticed(generator, func(): tile.flip_h = true, "a tile's own flip")
	Make.with(tile, {terrain_set = 0, terrain = 0})
	await check_noticed(generator, tile_set.set_terrain_name.bind(0, 0, "wall"), "a terrain's name")


func test_a_mesh_library_or_one_of_its_meshes_that_is_edited():
	var root = PieceKit.paint(true)
	var library = Make.mesh_library(["crate", "slab"])
	root.get_node("Floor").mesh_library = library
	root.get_node("Floor").set_cell_item(Vector3i(4, 0, 1), 0)
	var generator = generator_of(root)
	await check_noticed(generator, library.set_item_name.bind(0, "wall"), "an item's name")
	await check_noticed(generator, func(): library.get_item_mesh(1).size.y = 0.4, "an item's mesh")


func test_the_mesh_of_a_prefab_that_is_edited():
	var root = PieceKit.holder(true)
	var slab = Make.with(BoxMesh.new(), {size = Vector3(40, 0.2, 40)})
	PieceKit.add(root, Make.with(MeshInstance3D.new(), {mesh = slab}), "Slab")
	var generator = generator_of(root)
	piece_of(generator).text = PieceKit.ROOM
	await check_noticed(generator, func(): slab.size.y = 1.0, "the floor's mesh")


func test_the_settings_of_the_piece_the_theme_and_the_target():
	for is_3d in [false, true]:
		var root = PieceKit.paint(is_3d)
		root.get_node("Walls").add_to_group("solid", true)
		var generator = generator_of(root)
		var join = func(): generator.get_target().add_to_group("solid")
		await check_noticed(generator, join, "the target's group")
		var theme = Storeys.theme("moss_3d" if is_3d else "moss_2d")
		await check_noticed(generator, func(): generator.theme = theme, "the theme")
		var settings = {paint_with_theme = true, text = PieceKit.ROOM.replace("#.....#", "#.#...#")}
		for property in settings:
			var change = func(): piece_of(generator).set(property, settings[property])
			await check_noticed(generator, change, property)


func test_a_setting_that_the_scene_cannot_have_is_still_refused():
	expect_error("a GridMap cannot mirror")
	expect_error("has cell_size")
	var generator = generator_of(PieceKit.paint(true))
	await check_noticed(generator, func(): piece_of(generator).can_mirror = true, "can_mirror")
	piece_of(generator).can_mirror = false
	var widen = func(): generator.get_target().cell_size = Vector3(3, 3, 3)
	await check_noticed(generator, widen, "the target's cell_size")


func test_a_reading_is_freed_with_its_piece_and_leaves_no_connection():
	var root = PieceKit.paint(false)
	var tile_set = Make.tile_set(1)
	PieceKit.add(root, Make.with(TileMapLayer.new(), {tile_set = tile_set}), "Props")
	var generator = generator_of(root)
	for _level in 3:
		generator.generate()
		tile_set.emit_changed()
	var scene = weakref(scene_of(generator))
	generator.free()
	await frames(2)
	check_eq([scene.get_ref(), tile_set.changed.get_connections()], [null, []])
