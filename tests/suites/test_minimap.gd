extends TestCase

const TWO_ROOMS = """
	###############
	#<........#...#
	#.........#..>#
	#.........+...#
	###############
"""

var generator
var player
var minimap


func build(generator_type = DungeonGenerator2D, player_type = Node2D):
	var settings = {layout = Make.drawn(TWO_ROOMS), generate_on_ready = false}
	generator = keep(Make.with(generator_type.new(), settings))
	player = keep(player_type.new())
	settings = {generator = generator, follow = player, size = Vector2(150, 100)}
	minimap = keep(Make.with(DungeonMinimap.new(), settings))
	return generator.generate()


func walk_to(cell):
	player.global_position = generator.cell_to_global(cell)
	await frames(2)


func test_it_reveals_around_a_node_in_2d_and_3d_but_not_through_walls():
	for types in [[DungeonGenerator2D, Node2D], [DungeonGenerator3D, Node3D]]:
		var map = build(types[0], types[1])
		generator.position += generator.scale * 100
		Make.with(minimap, {reveal_rooms = false, reveal_radius = 4})
		await walk_to(Vector2i(9, 1))
		check(minimap.is_revealed(Vector2i(5, 1)) and minimap.is_revealed(Vector2i(10, 1)))
		check(not minimap.is_revealed(Vector2i(11, 1)) and not minimap.is_revealed(map.start))
		minimap.reveal_rooms = true
		await frames(2)
		check(minimap.is_revealed(map.start) and not minimap.is_revealed(map.exit))


func test_a_new_floor_is_hidden_until_the_player_is_moved():
	var map = build()
	await walk_to(map.exit)
	check(minimap.is_revealed(map.exit))
	generator.generate()
	await frames(2)
	check_eq(minimap.get_revealed_cells(), [])
	await walk_to(map.start)
	generator.generate()
	await frames(2)
	check(minimap.is_revealed(map.start), "the player was at the start already")
	generator.clear()
	check_eq(minimap.get_revealed_cells(), [])


func test_revealed_cells_can_be_restored_from_a_handler_of_generated():
	var map = build()
	await walk_to(map.exit)
	var cells = minimap.get_revealed_cells()
	var text = minimap.save_revealed()
	var restore = func(_map): check(minimap.restore_revealed(text))
	generator.generated.connect(restore, CONNECT_ONE_SHOT)
	generator.apply(map.duplicate())
	await frames(2)
	check_eq([minimap.get_revealed_cells(), cells.size()], [cells, 30])
	generator.layout = Make.drawn(TWO_ROOMS.replace("+", "."))
	generator.generate()
	expect_error("belong to another map")
	check(not minimap.restore_revealed(text))


func test_a_script_can_reveal_and_hide():
	var map = build(DungeonGenerator, Node)
	minimap.follow = null
	minimap.reveal(map.exit)
	check(minimap.is_revealed(map.exit) and not minimap.is_revealed(map.start))
	check_eq(minimap.cell_to_local(map.exit), minimap.size / 2)
	minimap.reveal_all()
	check_eq(minimap.get_revealed_cells().size(), 75)
	minimap.hide_all()
	check_eq(minimap.get_revealed_cells(), [])


func test_it_scrolls_or_fits_and_redraws_only_on_a_change():
	var map = build()
	await walk_to(map.start)
	check_eq(minimap.cell_to_local(map.start + Vector2i.RIGHT), Vector2(79, 50))
	var draws = []
	minimap.draw.connect(func(): draws.append(minimap.cell_to_local(Vector2i.ZERO)))
	await frames(3)
	check_eq(draws, [])
	minimap.fit_map = true
	await frames(3)
	check_eq(draws, [Vector2(5, 30)])


func test_odd_settings_and_freed_nodes_do_no_harm():
	var map = build()
	minimap.reveal_radius = 1 << 40
	for zoom in [NAN, -1.0, 1e-30, 1e30, INF]:
		minimap.zoom = zoom
		await walk_to(Vector2i(1 << 14, -(1 << 14)))
		await walk_to(map.start)
	player.free()
	await frames(2)
	check(minimap.is_revealed(map.start))
	generator.free()
	await frames(2)
	check(not minimap.is_revealed(map.start))


func test_nodes_of_the_wrong_kind_are_errors():
	expect_error("follow is a Node3D and generator a DungeonGenerator2D")
	build(DungeonGenerator2D, Node3D)
	await frames(2)
	expect_error("generator is a Node3D, which makes no maps")
	minimap.generator = player
	await frames(2)


func test_a_scene_keeps_its_nodes():
	build()
	var root = keep(Node.new())
	for node in [minimap, generator, player]:
		node.reparent(root)
		node.owner = root
	var scene = PackedScene.new()
	scene.pack(root)
	var copy = keep(scene.instantiate())
	check_eq([copy.get_child(0).generator, copy.get_child(0).follow], copy.get_children().slice(1))


func test_it_redraws_when_role_colours_are_turned_off():
	build()
	generator.room_roles = [Make.role("lair", DungeonRole.LOCATION_EXIT)]
	await walk_to(generator.generate().exit)
	var draws = []
	minimap.draw.connect(func(): draws.append(minimap.use_role_colors))
	minimap.use_role_colors = false
	await frames(3)
	check_eq(draws, [false])
