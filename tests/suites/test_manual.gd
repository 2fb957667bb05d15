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
		var generator = root.get_node("DungeonGenerator2D")
		# Only this page leaves the call to the generator.
		generator.generate_on_ready = page == "getting_started.md"
		keep(root)
		await frames(2)
		if check(generator.get_map() != null, page):
			check_eq(Array(generator.get_map().get_warnings()), [], page)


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

	host.share_level()
	check_eq((await guest.generator.generated).to_json(), text, "from the seed")
	guest.generator.layout = DungeonCaveLayout.new()
	host.share_level()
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


func test_the_second_example_of_roles_uses_the_marks_of_its_piece():
	var root = example(Manual.examples("roles.md")[1]).new()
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
