extends TestCase
## The doorways of prefabs, and the height of a piece's own floor.

const ROOM = """
##+##
#<..#
+.$.+
#...#
##+##
"""


func add_box(root, box, is_csg = false):
	var node = CSGBox3D.new() if is_csg else MeshInstance3D.new()
	if is_csg:
		node.size = box.size
	else:
		node.mesh = Make.with(BoxMesh.new(), {size = box.size})
	node.position = box.get_center()
	PieceKit.add(root, node, "Box%d" % root.get_child_count())


func generator_of(root, properties = {}):
	var is_3d = root is Node3D
	var piece = PieceKit.piece(root, {text = ROOM})
	var population = Make.population({treasure_count = 6})
	return keep(PieceKit.generator(is_3d, [piece], properties.merged({population = population})))


## Checks the heights of the start and of each treasure, which is in the middle of a room.
func check_heights(generator, start, middle):
	var map = generator.generate()
	check(is_equal_approx(generator.cell_to_global(map.start).y, start), "the start")
	await generator.level_ready
	var is_in_room = func(spawn): return map.get_cell(spawn.cell) == DungeonMap.CELL_ROOM
	var treasures = map.get_spawns().filter(func(own): return own.kind == DungeonMap.SPAWN_TREASURE)
	treasures = treasures.filter(is_in_room)
	check(treasures.size() > 2)
	for spawn in treasures:
		var height = generator.get_spawn_node(spawn.index).global_position.y
		check(is_equal_approx(height, middle), "%s is not %s" % [height, middle])


func test_the_theme_puts_no_door_into_a_prefabs_wall():
	for is_3d in [false, true]:
		var theme
		if is_3d:
			theme = Make.with(DungeonTheme3D.new(), {wall_height = 2})
		var generator = generator_of(PieceKit.holder(is_3d), {theme = theme})
		var map = generator.generate()
		var cells = Make.cells_of(generator.get_target())
		var at = func(cell, level):
			return cells.get(Vector3i(cell.x, level, cell.y) if is_3d else cell)
		var corridor = at.call(map.get_cells_of(DungeonMap.CELL_CORRIDOR)[0], 0)
		check(map.get_doors().size() > 4)
		for cell in map.get_cells_of(DungeonMap.CELL_DOOR):
			if is_3d:
				check_eq([at.call(cell, 0), at.call(cell, 1)], [corridor, null])
			else:
				check_eq(at.call(cell, 0)[1].y, corridor[1].y, "the atlas row of corridors")


func test_spawns_stand_on_a_prefabs_floor():
	for is_csg in [false, true]:
		for height in [0.4, -0.6]:
			var root = Node3D.new()
			add_box(root, AABB(Vector3(0, height - 1, 0), Vector3(10, 1, 10)), is_csg)
			# A dais in the middle, a roof, and the bottom of a pit far below.
			add_box(root, AABB(Vector3(4, height - 0.5, 4), Vector3(2, 1.2, 2)), is_csg)
			add_box(root, AABB(Vector3(0, 4, 0), Vector3(10, 1, 10)), is_csg)
			add_box(root, AABB(Vector3(0, -9, 0), Vector3(10, 1, 10)), is_csg)
			var generator = generator_of(root, {position = Vector3(3, 10, 0)})
			await check_heights(generator, 10 + height, 10.7 + height)


func test_spawns_stand_on_a_floor_layer_that_is_raised_or_has_its_own_meshes():
	for case in [[0, 1.5], [1, 3.5]]:
		var root = Node3D.new()
		var grid = Make.with(GridMap.new(), {mesh_library = Make.mesh_library(["floor"])})
		for cell in PieceKit.cells_with(ROOM, ".<$"):
			grid.set_cell_item(Vector3i(cell.x, case[0], cell.y), 0)
		PieceKit.add(root, grid, "Floor")
		await check_heights(generator_of(root), case[1], case[1])
