extends TestCase
## Runs the manual's code. Each block has a test named after its page and heading.

const RING = """
	#########
	#<.,,,.>#
	#..###..#
	#.......#
	#########
"""


func recipe(key, properties = {}):
	return keep(Make.with(Manual.instantiate(key), properties))


func generator_with(properties):
	properties.generate_on_ready = false
	return Make.with(DungeonGenerator2D.new(), properties)


func populated(floor_seed):
	return generator_with({seed = floor_seed, population = DungeonPopulation.new()})


func ring():
	return keep(generator_with({layout = Make.drawn(RING)})).generate()


func test_every_block_has_a_test():
	for key in Manual.scripts():
		check(has_method("test_" + key), "test_%s is missing" % key)


func test_saving_a_save_file():
	var games = [populated(-(1 << 62) - 1), populated(2)].map(
		func(generator):
			var minimap = keep(Make.with(DungeonMinimap.new(), {generator = keep(generator)}))
			return recipe("saving_a_save_file", {generator = generator, minimap = minimap})
	)
	var map = games[0].generator.generate()
	games[0].remove_spawn(games[0].generator.get_spawn_node(3))
	games[0].minimap.reveal(map.exit)
	check(games[0].save_game("user://manual.json") and games[1].load_game("user://manual.json"))
	check_eq(games[1].generator.get_map().to_json(), map.to_json())
	check_eq([games[1].generator.seed, Array(games[1].gone)], [map.seed, [3]])
	check_eq(games[1].generator.get_spawn_node(3), null)
	check_ne(games[1].generator.get_spawn_node(4), null)
	check(games[1].minimap.is_revealed(map.exit) and not games[1].minimap.is_revealed(map.start))
	DirAccess.remove_absolute("user://manual.json")


func test_saving_a_resource():
	var generator = keep(populated(1))
	var game = recipe("saving_a_resource", {generator = generator})
	var text = generator.generate().to_json()
	check_eq(game.keep_floor("user://manual.tres"), OK)
	generator.clear()
	check(game.show_floor("user://manual.tres"))
	check_eq(generator.get_map().to_json(), text)
	DirAccess.remove_absolute("user://manual.tres")


## A node of the multiplayer recipe, in a branch of the tree that has a connection of its own.
func peer_with(connection, generator):
	var branch = keep(Node.new())
	get_tree().set_multiplayer(SceneMultiplayer.new(), branch.get_path())
	branch.multiplayer.multiplayer_peer = connection
	var game = Make.with(Manual.instantiate("saving_multiplayer"), {generator = generator})
	game.name = "Game"
	branch.add_child(generator)
	branch.add_child(game)
	return game


func test_saving_multiplayer():
	var server = ENetMultiplayerPeer.new()
	server.set_bind_ip("127.0.0.1")
	check_eq(server.create_server(0), OK)
	var host = peer_with(server, populated(5))
	var client = ENetMultiplayerPeer.new()
	client.create_client("127.0.0.1", server.host.get_local_port())
	var guest = peer_with(client, populated(6))
	await host.multiplayer.peer_connected
	var text = host.generator.generate().to_json()

	host.share_floor()
	check_eq((await guest.generator.generated).to_json(), text, "from the seed")
	guest.generator.layout = DungeonCaveLayout.new()
	host.share_floor()
	check_ne((await guest.generator.generated).to_json(), text, "other settings")
	check_eq((await guest.generator.generated).to_json(), text, "from the map")
	await frames()
	for game in [guest, host]:
		game.multiplayer.multiplayer_peer.close()
		get_tree().set_multiplayer(null, game.get_parent().get_path())


func test_the_example_of_the_format_loads_and_is_written_alike():
	var text = Manual.read("saving.md").get_slice("```json\n", 1).get_slice("\n```", 0)
	check_eq(DungeonMap.from_json(text).to_json(), text)


func test_paths_chasing():
	var game = recipe("paths_chasing", {map = ring()})
	game.enemies.assign([Vector2i(2, 1), Vector2i(5, 1)])
	for _turn in 12:
		game.take_turn(Vector2i(7, 1))
	check_eq(game.enemies, [Vector2i(7, 2), Vector2i(6, 1)], "one goes round the other")


func test_paths_weights():
	var map = ring()
	var game = recipe("paths_weights")
	game.enter_floor(map)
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


func test_seed_search_a_long_floor_with_loops():
	var game = recipe("seed_search_a_long_floor_with_loops", {generator = keep(populated(0))})
	var stats = game.generate_long_floor().get_stats()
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
	var settings = {
		generator = generator, target = target, position = generator.cell_to_global(map.start)
	}
	var enemy = recipe("navigation_an_enemy_that_chases", settings)
	var shape = Make.with(CircleShape2D.new(), {radius = 4.0})
	enemy.add_child(Make.with(CollisionShape2D.new(), {shape = shape}))
	await enemy.agent.target_reached
	check(enemy.position.distance_to(target.position) <= enemy.agent.target_desired_distance)
