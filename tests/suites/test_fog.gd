extends TestCase

const TWO_ROOMS = """
	###############
	#<........#.$.#
	#.........#..>#
	#.........+...#
	###############
"""

var kinds = [[DungeonGenerator2D, Node2D, DungeonFog2D], [DungeonGenerator3D, Node3D, DungeonFog3D]]
var generator
var player
var fog


func build(kind = kinds[0]):
	var population = Make.population({treasure_count = 1})
	var settings = {layout = Make.drawn(TWO_ROOMS), population = population}
	generator = keep(Make.with(kind[0].new(), settings.merged({generate_on_ready = false})))
	generator.position += generator.scale * 100
	player = keep(kind[1].new())
	fog = keep(Make.with(kind[2].new(), {generator = generator, follow = player}))
	var map = generator.generate()
	await generator.level_ready
	await walk_to(map.start)
	return map


func walk_to(cell):
	player.global_position = generator.cell_to_global(cell)
	await frames(2)


func darkness():
	return fog.get_child(0, true)


func test_it_sees_what_the_map_says_and_remembers_it():
	for kind in kinds:
		var map = await build(kind)
		check_eq(fog.get_visible_cells(), map.get_visible_cells(map.start, 8))
		player.global_position = generator.cell_to_global(map.exit)
		check(fog.is_in_sight(map.exit), "no frame is needed")
		check(fog.is_revealed(map.start) and not fog.is_in_sight(map.start))
		await walk_to(Vector2i(14, 2))
		check(fog.is_in_sight(map.exit), "a wall cell keeps the last view")
		fog.hide_all()
		check(fog.is_revealed(map.exit) and not fog.is_revealed(map.start))
		fog.reveal_all()
		check_eq(fog.get_revealed_cells().size(), 75)


func test_spawns_are_hidden_where_they_stand_and_keep_their_own_visibility():
	for kind in kinds:
		var map = await build(kind)
		var treasure = generator.get_spawn_node(2)
		check(fog.is_node_hidden(treasure) and treasure.visible)
		treasure.hide()
		treasure.global_position = generator.cell_to_global(Vector2i(3, 2))
		await frames(2)
		check(not fog.is_node_hidden(treasure) and not treasure.visible)
		await walk_to(Vector2i(13, 1))
		check(fog.is_node_hidden(treasure) and fog.is_node_hidden(generator.get_spawn_node(0)))
		fog.remembered_spawns = 1 << DungeonMap.SPAWN_TREASURE
		await frames(2)
		check(not fog.is_node_hidden(treasure) and fog.is_node_hidden(generator.get_spawn_node(0)))
		fog.hide()
		await frames(2)
		check(not fog.is_node_hidden(generator.get_spawn_node(0)) and not darkness().visible)
		check(fog.is_in_sight(map.exit))


func test_many_tracked_nodes_are_hidden_at_once_and_may_be_freed():
	var map = await build()
	var nodes = range(600).map(func(_index): return keep(Node2D.new()))
	for node in nodes:
		node.position = Vector2(9000, 0)
		fog.track_node(node)
	await frames(2)
	check(nodes.all(fog.is_node_hidden))
	for node in nodes.slice(0, 50):
		node.free()
	nodes[-1].position = generator.cell_to_global(map.start)
	await frames(5)
	check(not fog.is_node_hidden(nodes[-1]) and fog.is_node_hidden(nodes[-2]))
	remove_child(fog)
	check(not fog.is_node_hidden(nodes[-2]))
	add_child(fog)
	await frames(2)
	check(fog.is_node_hidden(nodes[-2]))


func test_an_edit_keeps_the_memory_and_is_seen_at_once():
	var map = await build()
	await walk_to(Vector2i(9, 2))
	fog.radius = 4
	check(not fog.is_revealed(Vector2i(13, 1)))
	check(generator.dig_map_cells([Vector2i(10, 1), Vector2i(10, 2)]))
	check(fog.is_in_sight(Vector2i(13, 1)) and fog.is_revealed(map.start))
	fog.blocked_cells.append(Vector2i(10, 2))
	check(not fog.is_in_sight(map.exit))


func test_a_new_level_is_not_seen_from_where_the_player_left_the_last():
	var map = await build()
	await walk_to(map.exit)
	generator.generate_async()
	await generator.level_ready
	await walk_to(map.start)
	check(fog.is_revealed(map.start) and not fog.is_revealed(Vector2i(13, 1)))
	check(fog.is_node_hidden(generator.get_spawn_node(2)))
	generator.clear()
	await frames(2)
	check(fog.get_revealed_cells().is_empty() and not darkness().visible)


func test_applying_the_same_map_again_hides_it_again():
	var map = await build()
	var at_first = fog.get_revealed_cells()
	fog.reveal_all()
	check(generator.apply(map))
	await generator.level_ready
	check_eq(fog.get_revealed_cells(), at_first)


func test_revealed_cells_are_saved_and_restored():
	var map = await build()
	var saved = fog.save_revealed()
	await walk_to(map.exit)
	check(generator.apply(map))
	check(fog.restore_revealed("\ufeff " + saved.replace(" ", "\r\n") + "\n"))
	await frames()
	player.global_position = generator.cell_to_global(map.start)
	check_eq(fog.save_revealed(), saved)
	expect_error("DungeonFog2D: The revealed cells are damaged")
	check(not fog.restore_revealed(saved + " 3"))
	check_eq(fog.save_revealed(), saved)


func test_a_minimap_shares_the_memory_of_its_fog():
	for kind in kinds:
		var map = await build(kind)
		fog.radius = 2
		fog.hide_all()
		var minimap = keep(Make.with(DungeonMinimap.new(), {fog = fog}))
		await walk_to(Vector2i(2, 2))
		check_eq(minimap.get_revealed_cells(), fog.get_revealed_cells())
		check(minimap.is_revealed(map.start) and not minimap.is_revealed(Vector2i(8, 2)))
		var saved = minimap.save_revealed()
		minimap.reveal(map.exit)
		check(fog.is_revealed(map.exit) and not fog.is_in_sight(map.exit))
		minimap.hide_all()
		check(not fog.is_revealed(map.exit) and not minimap.is_revealed(map.exit))
		minimap.reveal_all()
		check(fog.is_revealed(map.exit) and minimap.is_revealed(map.exit))
		check(minimap.restore_revealed(saved))
		check_eq([fog.save_revealed(), minimap.save_revealed()], [saved, saved])


func test_the_overhang_of_tall_walls_is_measured_without_their_empty_rows():
	await build()
	check_eq(darkness().material.get_shader_parameter("overhang"), Vector2.ZERO)
	var image = Image.create_empty(16, 32, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(0, 4, 16, 28), Color.WHITE)
	var source = TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(image)
	source.texture_region_size = Vector2i(16, 32)
	source.create_tile(Vector2i.ZERO)
	source.get_tile_data(Vector2i.ZERO, 0).texture_origin = Vector2i(0, 8)
	var tile_set = TileSet.new()
	tile_set.add_source(source, 0)
	var brushes = {floor_brush = Make.tile_brush(0), wall_brush = Make.tile_brush(0)}
	generator.theme = Make.with(DungeonTheme2D.new(), brushes.merged({tile_set = tile_set}))
	generator.generate()
	await frames(2)
	check_eq(darkness().material.get_shader_parameter("overhang"), Vector2(0, 0.75))
	expect_error("hexagons or half-offset squares")
	tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	await frames(2)


func test_wrong_settings_are_named():
	var map = await build()
	expect_error("DungeonFog2D: radius is -1. Set it between 0 and 64.")
	fog.radius = -1
	expect_error("DungeonMinimap: fog is a Node2D")
	keep(Make.with(DungeonMinimap.new(), {fog = player}))
	expect_error("fog has another generator")
	keep(Make.with(DungeonMinimap.new(), {fog = fog, generator = keep(DungeonGenerator.new())}))
	await frames(2)
	check_eq(fog.get_visible_cells(), [map.start])
