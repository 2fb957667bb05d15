extends TestCase
## The fog, the minimap and the room tracker on a level with storeys.

var kinds = [[DungeonGenerator2D, Node2D, DungeonFog2D], [DungeonGenerator3D, Node3D, DungeonFog3D]]
var generator
var player


func build(kind, goes_up = false):
	var layout = Make.with(DungeonStackLayout.new(), {storey_count = 3, goes_up = goes_up})
	var population = Make.population({enemy_budget = 40})
	var settings = {layout = layout, population = population, seed = 4, generate_on_ready = false}
	generator = keep(Make.with(kind[0].new(), settings))
	generator.position += generator.scale * 100
	player = keep(kind[1].new())
	var map = generator.generate()
	await walk_to(map.start, 0)
	return map


func follower(type, properties = {}):
	return keep(Make.with(type.new(), properties.merged({generator = generator, follow = player})))


func walk_to(cell, storey):
	if player is Node2D:
		generator.visible_storey = storey
	player.global_position = generator.cell_to_global(cell, storey)
	await physics_frames(4)
	await frames(2)


func enemy_on(map, storey):
	var is_enemy = func(it): return it.kind == DungeonMap.SPAWN_EASY_ENEMY and it.storey == storey
	var is_in_room = func(it): return map.get_areas()[it.area].kind == DungeonMap.AREA_ROOM
	return map.get_spawns().filter(is_enemy).filter(is_in_room)[0]


func test_the_fog_sees_the_players_storey_and_through_stairwells():
	for kind in kinds:
		for goes_up in [false, true]:
			var map = await build(kind, goes_up)
			var fog = follower(kind[2], {radius = 12})
			var enemy = enemy_on(map, 2)
			var node = generator.get_spawn_node(enemy.index)
			await frames(2)
			check(fog.is_in_sight(map.start) and fog.is_node_hidden(node))
			check_eq(fog.get_revealed_cells(2), [])
			await walk_to(enemy.cell, 2)
			check(not fog.is_node_hidden(node))
			check(fog.is_revealed(map.start) and not fog.is_in_sight(map.start))
			check_eq(fog.get_visible_cells(2), map.get_storey(2).get_visible_cells(enemy.cell, 12))
			var stair = map.get_stairs()[0]
			await walk_to(stair.from, 0)
			check(fog.is_in_sight(stair.to, 1) and fog.is_node_hidden(node))
			check(not fog.is_revealed(stair.to + Vector2i(0, map.size.y)), "storeys do not run on")


func test_the_minimap_follows_the_player_to_another_storey():
	for kind in kinds:
		var map = await build(kind)
		var minimap = follower(DungeonMinimap, {size = Vector2(200, 200)})
		await frames(2)
		check_eq(minimap.get_shown_storey(), 0)
		await walk_to(map.exit, 2)
		check_eq(minimap.get_shown_storey(), 2)
		check(minimap.is_revealed(map.exit, 2) and minimap.is_revealed(map.start))
		check_eq(minimap.get_revealed_cells(1), [])
		check_eq(minimap.cell_to_local(map.exit), Vector2(100, 100))
		minimap.fit_map = true
		var place = minimap.cell_to_local(map.exit)
		minimap.visible_storey = 1
		check_eq([minimap.get_shown_storey(), minimap.cell_to_local(map.exit)], [1, place])
		check(Rect2(0, 0, 200, 200).has_point(place))


func test_all_storeys_are_saved_and_edits_keep_them():
	var map = await build(kinds[1])
	var fog = follower(DungeonFog3D)
	var minimap = keep(Make.with(DungeonMinimap.new(), {fog = fog}))
	await walk_to(map.exit, 2)
	minimap.reveal(map.get_stairs()[0].to, 1)
	var cells = [0, 1, 2].map(fog.get_revealed_cells)
	check(cells.all(func(it): return not it.is_empty()))
	check(generator.dig_map_cells([Vector2i(1, 1)], 1))
	var text = fog.save_revealed()
	fog.hide_all()
	check(minimap.restore_revealed(text))
	check_eq([0, 1, 2].map(minimap.get_revealed_cells), cells)
	expect_error("is_revealed(): storey is 3")
	check(not fog.is_revealed(map.start, 3) and not minimap.is_revealed(map.start, 3))


func test_the_tracker_knows_the_rooms_of_every_storey():
	for kind in kinds:
		var map = await build(kind)
		var tracker = follower(DungeonRoomTracker)
		var cleared = []
		tracker.room_cleared.connect(func(area): cleared.append([area.id, area.storey]))
		var enemy = enemy_on(map, 1)
		await walk_to(enemy.cell, 1)
		var room = tracker.get_room()
		check_eq([room.id, room.storey], [enemy.area, 1])
		check(not tracker.is_room_cleared(room.id))
		for index in room.spawns:
			generator.get_spawn_node(index).queue_free()
		await frames(3)
		check_eq(cleared, [[room.id, 1]])
