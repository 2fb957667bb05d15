extends TestCase
## Runs the manual's code. Each recipe has a test named after its page and heading.

## Stands in for the scene that the reader of pieces.md paints.
const OWN_ROOM = "res://addons/dungeon_generator/kits/temple/chapel_2d.tscn"
const RING = """
	#########
	#<.,,,.>#
	#..###..#
	#.......#
	#########
"""

## Stands in for the image that the reader of importing.md has.
var own_sheet = SheetArt.stand_in("res://sheet.png")


func recipe(key, properties = {}):
	return keep(Make.with(Manual.instantiate(key), properties))


func generator_with(properties):
	properties.generate_on_ready = false
	return Make.with(DungeonGenerator2D.new(), properties)


func populated(level_seed):
	return generator_with({seed = level_seed, population = DungeonPopulation.new()})


func ring():
	return keep(generator_with({layout = Make.drawn(RING)})).generate()


func example(source):
	return Manual.compile(source.replace("res://my_room.tscn", OWN_ROOM))


## The scene that the examples assume, with the first example of [param page] on its root.
func opening_scene(page):
	var root = example(Manual.examples(page)[0]).new()
	root.add_child(generator_with({name = "DungeonGenerator2D"}))
	root.add_child(Make.with(CharacterBody2D.new(), {name = "Player"}))
	if "$DungeonGenerator3D" in Manual.examples(page)[0]:
		var settings = {name = "DungeonGenerator3D", generate_on_ready = false}
		root.add_child(Make.with(DungeonGenerator3D.new(), settings), true)
	return root


func saving_game(level_seed):
	var generator = keep(populated(level_seed))
	var minimap = keep(Make.with(DungeonMinimap.new(), {generator = generator}))
	return recipe("saving_a_save_file", {generator = generator, minimap = minimap})


## Saves one game, loads the file in another, and lists the spawns that have no node there.
func missing_after_loading(saved, loaded):
	check(saved.save_game("user://manual.json") and loaded.load_game("user://manual.json"))
	DirAccess.remove_absolute("user://manual.json")
	check_eq(loaded.generator.get_map().to_json(), saved.generator.get_map().to_json())
	var indexes = range(loaded.generator.get_map().get_spawns().size())
	return indexes.filter(func(index): return loaded.generator.get_spawn_node(index) == null)


func test_every_recipe_has_a_test():
	for key in Manual.scripts():
		check(has_method("test_" + key), "test_%s is missing" % key)


func test_every_example_compiles():
	for page in Manual.example_pages():
		for source in Manual.examples(page):
			check(example(source) != null, "%s:\n%s" % [page, source])


func test_the_stair_example_moves_the_player_to_the_other_landing():
	var sources = Array(Manual.examples("storeys.md"))
	var root = example(sources.filter(func(it): return "func take_stair" in it)[0]).new()
	root.add_child(generator_with({name = "DungeonGenerator2D", layout = Storeys.layout()}))
	root.add_child(Make.with(CharacterBody2D.new(), {name = "Player"}))
	var generator = keep(root).generator
	var map = generator.generate()
	root.take_stair(map.get_spawns()[2])
	var at = root.get_node("Player").global_position
	check_eq(generator.global_to_storey(at), 1)
	check_eq(generator.global_to_cell(at), map.get_stairs()[0].to)


func test_the_script_step_of_the_modifiers_page_makes_islands_with_bridges():
	var sources = Array(Manual.examples("modifiers.md"))
	var source = sources.filter(func(it): return it.begins_with("@tool"))[0]
	var generator = keep(generator_with({layout_modifiers = [example(source).new()]}))
	var map = generator.generate()
	check(
		map.get_surface_cells(&"water").size() > 0 and map.get_surface_cells(&"bridge").size() > 0
	)
	generator.layout_modifiers[0].min_room_side = 99
	check_eq(generator.generate().get_surface_cells(&"water").size(), 0)


func test_the_other_examples_of_the_modifiers_page_place_their_surfaces():
	for index in [1, 3]:
		var root = example(Manual.examples("modifiers.md")[index]).new()
		root.add_child(generator_with({name = "DungeonGenerator2D"}))
		var map = keep(root).generator.generate()
		check(map.get_surface_cells(&"bridge" if index == 1 else &"mud").size() > 0)


func test_the_first_example_of_each_page_generates_a_level():
	var pages = Manual.example_pages()
	for page in ["../README.md", "pieces.md", "layouts/cave.md"]:
		check(page in pages, page)
	for page in pages:
		var root = opening_scene(page)
		var generator = root.find_children("DungeonGenerator*", "", false, false)[-1]
		# Only this page leaves the call to the generator.
		generator.generate_on_ready = page == "getting_started.md"
		keep(root)
		await frames(2)
		if check(generator.get_map() != null, page):
			check_eq(Array(generator.get_map().get_warnings()), [], page)


func test_the_torches_of_the_walls_page_bring_their_lights():
	var theme = Make.with(DungeonTheme3D.new(), {wall_placement = DungeonTheme3D.WALLS_ON_EDGES})
	var generator = Make.with(
		DungeonGenerator3D.new(), {name = "DungeonGenerator3D", theme = theme}
	)
	var root = example(Manual.examples("walls_3d.md")[1]).new()
	root.add_child(generator_with({name = "DungeonGenerator2D"}))
	root.add_child(generator)
	keep(root)
	await generator.level_ready
	var torches = BoxKit.bounds_in(generator.get_target().get_node("DungeonDecoration"), "torch")
	check(torches.size() > 20)
	check_eq(generator.find_children("*", "OmniLight3D", true, false).size(), torches.size())


func test_getting_started_moves_the_player_to_the_start():
	var root = keep(opening_scene("getting_started.md"))
	var map = root.generator.generate()
	check_eq(root.generator.global_to_cell(root.player.global_position), map.start)


func test_saving_a_save_file():
	var saved = saving_game(-(1 << 62) - 1)
	var loaded = saving_game(2)
	var map = saved.generator.generate()
	saved.generator.get_spawn_node(3).queue_free()
	saved.minimap.reveal(map.exit)
	check_eq(missing_after_loading(saved, loaded), [3])
	check_eq(loaded.generator.seed, map.seed)
	check(loaded.minimap.is_revealed(map.exit) and not loaded.minimap.is_revealed(map.start))


func test_a_save_skips_the_gone_spawns_of_its_own_level_only():
	var first = saving_game(1)
	var second = saving_game(2)
	first.generator.generate()
	first.generator.get_spawn_node(3).queue_free()
	check_eq(missing_after_loading(first, second), [3])
	await frames()
	second.generator.get_spawn_node(4).queue_free()
	check_eq(missing_after_loading(second, first), [3, 4], "saved again after loading")

	first.generator.depth += 1
	first.generator.generate()
	await frames()
	first.generator.get_spawn_node(5).queue_free()
	check_eq(missing_after_loading(first, second), [5], "on the next level")
	check_eq(second.generator.depth, 2)


func test_saving_a_resource():
	var generator = keep(populated(1))
	var game = recipe("saving_a_resource", {generator = generator})
	var text = generator.generate().to_json()
	check_eq(game.save_level("user://manual.tres"), OK)
	generator.clear()
	check(game.load_level("user://manual.tres"))
	check_eq(generator.get_map().to_json(), text)
	DirAccess.remove_absolute("user://manual.tres")


## A node of the multiplayer recipe, in a branch of the tree that has a connection of its own.
func peer_with(key, connection, generator):
	var branch = keep(Node.new())
	get_tree().set_multiplayer(SceneMultiplayer.new(), branch.get_path())
	branch.multiplayer.multiplayer_peer = connection
	var game = Make.with(Manual.instantiate(key), {generator = generator})
	game.name = "Game"
	branch.add_child(generator)
	branch.add_child(game)
	return game


## A host and a guest that run the recipe, and are connected.
func two_peers(key):
	var server = ENetMultiplayerPeer.new()
	server.set_bind_ip("127.0.0.1")
	check_eq(server.create_server(0), OK)
	var host = peer_with(key, server, populated(5))
	var client = ENetMultiplayerPeer.new()
	client.create_client("127.0.0.1", server.host.get_local_port())
	var guest = peer_with(key, client, populated(6))
	await host.multiplayer.peer_connected
	return [host, guest]


func disconnect_peers(games):
	await frames()
	for game in games:
		game.multiplayer.multiplayer_peer.close()
		get_tree().set_multiplayer(null, game.get_parent().get_path())


func test_digging_the_same_edits_on_every_peer():
	var games = await two_peers("digging_the_same_edits_on_every_peer")
	games[1].generator.apply(games[0].generator.generate())
	games[0].dig([Vector2i(1, 1)] as Array[Vector2i])
	await games[1].generator.map_edited
	check_eq(games[1].generator.get_map().to_json(), games[0].generator.get_map().to_json())
	games[0].generator.dig_map_cells([Vector2i(2, 1)])
	games[0].dig([Vector2i(3, 1)] as Array[Vector2i])
	var repaired = await games[1].generator.generated
	check_eq(repaired.to_json(), games[0].generator.get_map().to_json(), "after a missed edit")
	await disconnect_peers([games[1], games[0]])


func test_saving_multiplayer():
	var games = await two_peers("saving_multiplayer")
	var host = games[0]
	var guest = games[1]
	var text = host.generator.generate().to_json()

	host.share_level()
	check_eq((await guest.generator.generated).to_json(), text, "from the seed")
	guest.generator.layout = DungeonCaveLayout.new()
	host.share_level()
	check_ne((await guest.generator.generated).to_json(), text, "other settings")
	check_eq((await guest.generator.generated).to_json(), text, "from the map")
	await disconnect_peers([guest, host])


func test_the_example_of_the_format_loads_and_is_written_alike():
	var text = Manual.read("saving.md").get_slice("```json\n", 1).get_slice("\n```", 0)
	check_eq(DungeonMap.from_json(text).to_json(), text)


func test_paths_chasing():
	var game = recipe("paths_chasing", {map = ring()})
	game.enemies.assign([Vector2i(2, 1), Vector2i(5, 1)])
	for _turn in 12:
		game.take_turn(Vector2i(7, 1))
	check_eq(game.enemies, [Vector2i(7, 2), Vector2i(6, 1)], "one goes round the other")


func test_paths_distance_fields():
	var game = recipe("paths_distance_fields", {map = ring()})
	game.monsters.assign([Vector2i(4, 1), Vector2i(3, 1)])
	for _turn in 4:
		game.take_turn(Vector2i(7, 1), false)
	check_eq([game.monsters, game.player_health], [[Vector2i(6, 1), Vector2i(5, 1)], 8])
	for _turn in 9:
		game.take_turn(Vector2i(7, 1), true)
	check(Vector2i(1, 3) in game.monsters, "one reaches the far corner")


func test_sight_closed_doors():
	var generator = keep(generator_with({layout = Make.drawn("#######\n#<.+.>#\n#######")}))
	var fog = keep(Make.with(DungeonFog2D.new(), {generator = generator}))
	var game = recipe("sight_closed_doors", {generator = generator, fog = fog})
	var map = generator.generate()
	fog.reveal(map.start)
	check(fog.is_in_sight(Vector2i(3, 1)) and not fog.is_in_sight(map.exit))
	game.on_player_moved(Vector2i(3, 1))
	check(fog.is_in_sight(map.exit))


func test_sight_sight_without_fog():
	var map = ring()
	var game = recipe("sight_sight_without_fog", {map = map})
	var enemies: Array[Vector2i] = [map.exit, Vector2i(6, 3)]
	check_eq(game.get_targets(map.start, enemies), [map.exit])
	check(game.can_shoot(map.exit, map.start) and not game.can_shoot(enemies[1], map.start))


func test_paths_obstacles():
	var text = "#####\n#...#\n#...#\n#####\n[spawns]\nstart 1 1\nexit 3 1\nprop 2 1 obstacle"
	var generator = keep(Make.with(DungeonGenerator3D.new(), {layout = Make.drawn(text)}))
	var map = generator.generate()
	var route = recipe("paths_obstacles", {generator = generator}).route(map.start, map.exit)
	check_eq(route.size(), 5, "it goes around the prop")


func test_paths_weights():
	var map = ring()
	var game = recipe("paths_weights")
	game.enter_level(map)
	var route = game.route(map.start, map.exit)
	check(Vector2i(4, 3) in route, "it avoids the corridor")
	check_eq(route.size(), 9, "it takes two diagonals")


func test_minimap_marks_of_your_own():
	var generator = keep(populated(1))
	var map = generator.generate()
	var nodes = [map.start, map.start + Vector2i.RIGHT, map.exit].map(
		func(cell):
			return keep(Make.with(Node2D.new(), {position = generator.cell_to_global(cell)}))
	)
	nodes.slice(1).map(func(enemy): enemy.add_to_group("enemies"))
	var hud = recipe("minimap_marks_of_your_own", {generator = generator, player = nodes[0]})
	await hud.minimap.draw
	await frames(2)
	check_eq(Array(hud.get_enemy_marks()), [Vector2(104, 75)])


func test_minimap_a_still_picture():
	var map = keep(populated(1)).generate()
	var picture = recipe("minimap_a_still_picture")
	picture.show_map(map)
	var image = picture.texture.get_image()
	check_eq([image.get_pixelv(map.start), image.get_pixelv(map.exit)], [Color.GREEN, Color.BLUE])
	var enemy = map.get_spawns()[2].cell
	check_eq(image.get_pixelv(enemy).to_html(), picture.CELLS[map.get_cell(enemy)].to_html())


func test_seed_search_a_long_level_with_loops():
	var game = recipe("seed_search_a_long_level_with_loops", {generator = keep(populated(0))})
	var stats = game.generate_long_level().get_stats()
	check(stats.loops >= 2 and stats.main_path_length in range(90, 121), str(stats))


func test_background_a_loading_screen():
	var parts = {
		generator = keep(populated(1)), player = keep(Node2D.new()), bar = keep(ProgressBar.new())
	}
	var game = recipe("background_a_loading_screen", parts)
	check(await game.descend())
	var map = parts.generator.get_map()
	check_eq([map.depth, parts.bar.ratio, parts.bar.visible], [2, 1.0, false])
	check_eq(parts.generator.global_to_cell(parts.player.position), map.start)
	check(parts.player.can_process())


func test_navigation_an_enemy_that_chases():
	var layout = Make.drawn("<,,,\n###,\n>,,,")
	var generator = keep(generator_with({layout = layout, build_navigation = true}))
	var map = generator.generate()
	var target = keep(Make.with(Node2D.new(), {position = generator.cell_to_global(map.exit)}))
	generator.add_to_group("generator")
	target.add_to_group("player")
	var settings = {position = generator.cell_to_global(map.start)}
	var enemy = recipe("navigation_an_enemy_that_chases", settings)
	var shape = Make.with(CircleShape2D.new(), {radius = 4.0})
	enemy.add_child(Make.with(CollisionShape2D.new(), {shape = shape}))
	await enemy.agent.target_reached
	check(enemy.position.distance_to(target.position) <= enemy.agent.target_desired_distance)


func test_the_last_example_of_roles_uses_the_marks_of_its_piece():
	var root = example(Manual.examples("roles.md")[-1]).new()
	root.add_child(generator_with({name = "DungeonGenerator2D"}))
	var map = keep(root).generator.get_map()
	var room = map.get_rooms_of(&"boss")[0]
	var cells = room.spawns.map(func(index): return map.get_spawns()[index].cell - room.center)
	check_eq([room.piece_id, cells.map(func(cell): return cell.length())], [&"lair", [0.0, 3.0]])


func test_rooms_shut_the_doors():
	var settings = {room_roles = Make.ready_made_roles(), layout = DungeonRoomGridLayout.new()}
	var generator = keep(generator_with(settings))
	var player = keep(Node2D.new())
	var tracker = keep(
		Make.with(DungeonRoomTracker.new(), {generator = generator, follow = player})
	)
	var parts = {generator = generator, tracker = tracker, bars = Make.scene(StaticBody2D.new())}
	var game = recipe("rooms_shut_the_doors", parts)
	var map = generator.generate()
	var room = map.get_rooms_of(&"boss")[0]
	player.position = generator.cell_to_global(room.center)
	await tracker.room_entered
	var shut = game.get_children().map(func(node): return generator.global_to_cell(node.position))
	for end in [map.start, map.exit]:
		check_eq(map.find_path(room.center, end, shut), [])
	generator.get_spawn_node(room.spawns[0]).queue_free()
	await frames(4)
	check_eq(game.get_child_count(), 0)


func digger(key, cell, properties = {}):
	var generator = keep(generator_with(properties.merged({layout = Make.drawn(RING)})))
	generator.generate()
	return recipe(key, {generator = generator, position = generator.cell_to_global(cell)})


func test_digging_a_pickaxe():
	var pickaxe = digger("digging_a_pickaxe", Vector2i(4, 1))
	check_eq([Vector2i.UP, Vector2i.DOWN, Vector2i.DOWN].map(pickaxe.swing), [false, true, false])


func test_digging_a_bomb():
	var bomb = digger("digging_a_bomb", Vector2i(4, 1))
	check(bomb.explode())
	check_eq(bomb.generator.get_map().get_stats().walkable_cells, 21)


func test_digging_water_that_flows_into_a_tunnel():
	var generator = keep(generator_with({layout = Make.drawn(RING)}))
	generator.generate()
	recipe("digging_water_that_flows_into_a_tunnel", {generator = generator})
	generator.set_map_surface([Vector2i(3, 2)], &"water")
	generator.dig_map_cells([Vector2i(4, 2)])
	check_eq(generator.get_map().get_surface_cells(&"shallows"), [Vector2i(4, 2)])
	generator.dig_map_cells([Vector2i(5, 2)])
	check_eq(generator.get_map().get_surface(Vector2i(5, 2)), &"shallows")


func test_digging_searching_for_secret_doors():
	var layout = Make.graph("start - exit\nstart ~ stash")
	var seeker = digger("digging_searching_for_secret_doors", Vector2i.ZERO, {layout = layout})
	var map = seeker.generator.get_map()
	var door = map.get_doors().filter(func(it): return it.is_secret)[0]
	var stash = map.get_room_named(&"stash").center
	check(not seeker.search() and map.find_path(map.start, stash).is_empty())
	seeker.position = seeker.generator.cell_to_global(door.cells[0] - door.facing)
	check(seeker.search() and not seeker.search())
	check(not seeker.generator.get_map().find_path(map.start, stash).is_empty())


func world_recipe(key):
	var world = Worlds.make(self, false, {population = DungeonPopulation.new()})
	return recipe("worlds_" + key, {world = world})


func test_worlds_your_first_world():
	var world = world_recipe("your_first_world").world
	world.generate()
	check(world.is_walkable(world.global_to_cell(world.follow.global_position)))


func test_worlds_rings_of_biomes():
	var world = world_recipe("rings_of_biomes").world
	check_eq([2, 3].map(func(x): return world.make_chunk_map(Vector2i(x, 0)).depth), [1, 2])
	check(world.generate() and world.make_chunk_map(Vector2i(3, 0)).get_doors().is_empty())


func test_worlds_a_save_file():
	var games = [world_recipe("a_save_file"), world_recipe("a_save_file")]
	games[0].world.randomize_seed()
	games[0].world.generate()
	await Worlds.visit(games[0].world, Vector2i(5, 0))
	var cell = games[0].world.global_to_cell(games[0].world.follow.global_position)
	check(games[0].world.set_map_surface([cell], &"grass"))
	check(games[0].save_game("user://manual.cfg") and games[1].load_game("user://manual.cfg"))
	DirAccess.remove_absolute("user://manual.cfg")
	check_eq(await games[1].world.teleported, cell)
	check_eq(games[1].world.get_surface(cell), &"grass")
	await frames()


func test_worlds_teleports():
	var game = world_recipe("teleports")
	game.world.generate()
	await game.travel_to(Vector2i(-30, 4))
	check(game.world.is_walkable(game.world.global_to_cell(game.world.follow.global_position)))
	await frames()


func test_worlds_far_from_the_start():
	var world = world_recipe("far_from_the_start").world
	var bullet = keep(Node2D.new())
	bullet.add_to_group("bullets")
	world.generate()
	await Worlds.visit(world, Vector2i(32, 0))
	check_eq(
		[world.origin_chunk, world.global_to_cell(bullet.position)],
		[Vector2i(32, 0), Vector2i.ZERO]
	)
