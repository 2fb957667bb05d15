extends TestCase
## What the physics server knows about a new level and about the player.

const CORRIDOR = """
##########
#<......>#
##########
"""


func shaped(node):
	var is_3d = node is Node3D
	var shape = CollisionShape3D.new() if is_3d else CollisionShape2D.new()
	shape.shape = SphereShape3D.new() if is_3d else Make.with(CircleShape2D.new(), {radius = 4})
	node.add_child(shape)
	shape.owner = node
	return node


func make(base, is_3d):
	return ClassDB.instantiate(base + ("3D" if is_3d else "2D"))


## A game whose `player` stands in the exit of the first level. `entered` lists the depth of each
## exit that has seen the player.
func game_in_exit(is_3d, player_class = "CharacterBody"):
	var stairs = Make.with(shaped(make("Area", is_3d)), {collision_mask = 2})
	var exit = Make.entry(
		DungeonMap.SPAWN_EXIT, {"scene_3d" if is_3d else "scene_2d": Make.scene(stairs)}
	)
	var settings = {layout = Make.drawn(CORRIDOR), population = Make.population({entries = [exit]})}
	var generator = Make.with(make("DungeonGenerator", is_3d), settings)
	var player = shaped(make(player_class, is_3d))
	Make.with(player, {collision_layer = 2, collision_mask = 0})
	player.set("gravity_scale", 0.0)
	var game = {generator = generator, player = player, entered = [], on_exit = func(): pass}
	var watch = func(node, spawn):
		if spawn.kind == DungeonMap.SPAWN_EXIT:
			var depth = generator.get_map().depth
			var on_entered = func(_player):
				game.entered.append(depth)
				if depth == 1:
					game.on_exit.call()
			node.body_entered.connect(on_entered)
			node.area_entered.connect(on_entered)
	generator.spawned.connect(watch)
	var map = await keep(generator).level_ready
	player.position = generator.cell_to_global(map.exit)
	keep(player)
	return game


func to_start(game):
	game.player.global_position = game.generator.cell_to_global(game.generator.get_map().start)


## Lets the player take the exit, and checks that no later exit sees the player.
func check_one_descent(game, descend, message):
	game.generator.depth = 2
	game.on_exit = descend
	await game.generator.level_ready
	await physics_frames(4)
	check_eq(game.entered, [1], "%s, %s" % [game.player.get_class(), message])
	game.generator.free()
	game.player.free()
	game.clear()


func test_no_exit_sees_a_player_who_was_moved_on_generated():
	for is_3d in [false, true]:
		# Godot ignores a new position that a script gives a RigidBody2D.
		for player_class in ["CharacterBody", "Area"] + (["RigidBody"] if is_3d else []):
			for method in ["generate", "generate_async"]:
				var game = await game_in_exit(is_3d, player_class)
				game.generator.generated.connect(func(_map): to_start(game))
				await check_one_descent(game, Callable(game.generator, method), method)


func test_no_exit_sees_a_player_who_was_moved_later_in_the_same_frame():
	for is_3d in [false, true]:
		var game = await game_in_exit(is_3d)
		var settings = {layout = game.generator.layout, population = game.generator.population}
		var map = keep(Make.with(DungeonGenerator.new(), settings.merged({depth = 2}))).generate()
		var after_the_call = func():
			game.generator.apply(map)
			to_start(game)
		await check_one_descent(game, after_the_call, "after apply()")

		game = await game_in_exit(is_3d)
		game.generator.generated.connect(func(_map): to_start.call_deferred(game))
		await check_one_descent(game, game.generator.generate, "deferred")

		game = await game_in_exit(is_3d)
		game.generator.spawned.connect(func(_node, _spawn): to_start.call_deferred(game))
		await check_one_descent(game, game.generator.generate, "by a spawn")


func test_no_exit_sees_a_player_who_was_disabled_for_a_loading_screen():
	for is_3d in [false, true]:
		var game = await game_in_exit(is_3d)
		var descend = func():
			game.player.set_deferred("process_mode", PROCESS_MODE_DISABLED)
			await game.generator.generate_async()
			to_start(game)
			await game.generator.level_ready
			game.player.process_mode = PROCESS_MODE_INHERIT
		await check_one_descent(game, descend, "disabled")


func test_no_exit_sees_a_player_who_was_moved_as_the_level_entered_the_tree():
	for is_3d in [false, true]:
		var game = await game_in_exit(is_3d)
		var swap = func():
			remove_child(game.generator)
			game.generator.generate()
			keep(game.generator)
			to_start(game)
		await check_one_descent(game, func(): swap.call_deferred(), "outside the tree")


func test_an_area_that_holds_the_player_all_along_sees_no_change():
	for is_3d in [false, true]:
		var game = await game_in_exit(is_3d)
		var world = Make.with(shaped(make("Area", is_3d)), {collision_mask = 2})
		world.get_child(0).shape.radius = 1000
		var heard = []
		world.body_entered.connect(func(_body): heard.append("entered"))
		world.body_exited.connect(func(_body): heard.append("exited"))
		keep(world)
		await physics_frames(4)
		game.generator.generate()
		to_start(game)
		await game.generator.level_ready
		await physics_frames(2)
		check_eq(heard, ["entered"])
		for node in [world, game.generator, game.player]:
			node.free()
		game.clear()


func test_rays_hit_the_level_at_level_ready_in_a_paused_game():
	get_tree().paused = true
	for is_3d in [false, true]:
		var generator = keep(make("DungeonGenerator", is_3d))
		for method in ["generate", "generate_async"]:
			generator.seed += 1
			generator.call(method)
			var map = await generator.level_ready
			var from = generator.cell_to_global(map.start)
			var to = generator.cell_to_global(Vector2i(-1, map.start.y))
			var ray = (
				PhysicsRayQueryParameters3D.create(from + Vector3.UP, to + Vector3.UP)
				if is_3d
				else PhysicsRayQueryParameters2D.create(from, to)
			)
			var world = generator.get_world_3d() if is_3d else generator.get_world_2d()
			var hit = world.direct_space_state.intersect_ray(ray)
			check_eq(hit.get("collider"), generator.get_target(), method)
	get_tree().paused = false
