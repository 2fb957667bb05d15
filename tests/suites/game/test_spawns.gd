extends TestCase

const HALL = """
###########
#<...+..h.#
#....#....#
#######.###
#######>###
"""


class Witness:
	extends Node2D
	var seen

	func _ready():
		seen = [get_meta("dungeon_spawn").entry_id, global_position]


func generator_with(generator, entries, counts = {}):
	generator.layout = Make.drawn(HALL)
	generator.population = Make.population(counts.merged({entries = entries}))
	return keep(generator)


func spawn_of(map, kind):
	return map.get_spawns().filter(func(spawn): return spawn.kind == kind)[0]


func names_of(parent):
	return parent.get_children().map(func(child): return str(child.name))


func test_a_scene_knows_its_spawn_and_its_place_in_ready():
	var settings = {id = &"ogre", scene_2d = Make.scene(Witness.new()), footprint = 2}
	var ogre = Make.entry(DungeonMap.SPAWN_HARD_ENEMY, settings)
	var generator = generator_with(DungeonGenerator2D.new(), [null, ogre], {enemy_budget = 1})
	generator.position = Vector2(100, 50)
	generator.spawn_parent = keep(Make.with(Node2D.new(), {rotation = 1.0, scale = Vector2(2, 2)}))
	var heard = []
	generator.spawned.connect(func(node, spawn): heard.append([node.is_node_ready(), spawn.index]))
	var spawn = spawn_of(generator.generate(), DungeonMap.SPAWN_HARD_ENEMY)
	var node = generator.get_spawn_node(spawn.index)
	await generator.level_ready
	check_eq(heard, [[true, 0], [true, 1], [true, 2]])
	check_eq([node.get_parent(), node.seen[0]], [generator.spawn_parent, &"ogre"])
	check(node.seen[1].is_equal_approx(generator.cell_to_global(spawn.cell) + Vector2(8, 8)))
	check(node.global_transform.x.normalized().is_equal_approx(Vector2(spawn.facing)))
	check_eq(names_of(generator.spawn_parent), ["Start0", "Exit1", "HardEnemy2"])


func test_3d_scenes_stand_on_the_floor_and_look_along_their_facing():
	var lifted = Make.scene(Make.with(Node3D.new(), {position = Vector3.UP}))
	var entries = []
	for kind in [DungeonMap.SPAWN_DOOR, DungeonMap.SPAWN_EASY_ENEMY]:
		entries.append(Make.entry(kind, {scene_3d = lifted}))
	var generator = generator_with(DungeonGenerator3D.new(), entries, {enemy_budget = 20})
	generator.layout = null
	generator.position = Vector3(3, 4, 5)
	var map = generator.generate()
	await generator.level_ready
	var facings = {}
	for spawn in map.get_spawns().slice(2):
		var node = generator.get_spawn_node(spawn.index)
		check(
			node.global_position.is_equal_approx(generator.cell_to_global(spawn.cell) + Vector3.UP)
		)
		check((-node.global_basis.z).is_equal_approx(Vector3(spawn.facing.x, 0, spawn.facing.y)))
		facings[spawn.facing] = true
	check_eq(facings.size(), 4)


func test_a_sprite_can_stay_upright():
	var settings = {scene_2d = Make.scene(Sprite2D.new()), turn_to_facing = false}
	var generator = generator_with(
		DungeonGenerator2D.new(), [Make.entry(DungeonMap.SPAWN_EXIT, settings)]
	)
	check_ne(generator.generate().get_spawns()[1].facing, Vector2i.RIGHT)
	check_eq(generator.get_spawn_node(1).rotation, 0.0)


func test_things_without_a_scene_are_placeholders_once_there_is_a_population():
	for pair in [
		[DungeonGenerator2D, "DungeonPlaceholder2D"], [DungeonGenerator3D, "DungeonPlaceholder3D"]
	]:
		var generator = keep(pair[0].new())
		await generator.level_ready
		check_eq(generator.get_children(), [])
		generator.population = Make.with(DungeonPopulation.new(), {lock_count = 1, gate_count = 1})
		var map = generator.generate()
		await generator.level_ready
		check_eq(generator.get_child_count(), map.get_spawns().size())
		check(generator.get_children().all(func(child): return child.is_class(pair[1])))
		check_eq(
			spawn_of(map, DungeonMap.SPAWN_KEY).lock_id,
			spawn_of(map, DungeonMap.SPAWN_LOCK).lock_id
		)


func test_regenerating_frees_exactly_what_the_generator_made():
	var generator = generator_with(DungeonGenerator2D.new(), [])
	generator.add_child(Make.with(Node.new(), {name = "Player"}))
	generator.generate()
	await generator.level_ready
	var old = generator.get_spawn_node(1)
	generator.get_spawn_node(0).free()
	check_eq(Array(generator.get_gone_spawns()), [0])
	generator.generate()
	generator.get_spawn_node(0)
	generator.generate()
	check(old.is_queued_for_deletion() and old.name != "Exit1")
	await generator.level_ready
	check_eq(names_of(generator), ["Player", "Start0", "Exit1"])
	generator.clear()
	await frames(2)
	check_eq(names_of(generator), ["Player"])
	check_eq([generator.get_spawn_node(0), generator.get_spawn_node(-1)], [null, null])


func test_an_exit_can_regenerate_from_its_own_physics_callback():
	for is_flat in [true, false]:
		var stairs = Area2D.new() if is_flat else Area3D.new()
		var player = CharacterBody2D.new() if is_flat else CharacterBody3D.new()
		for body in [stairs, player]:
			var shape = CollisionShape2D.new() if is_flat else CollisionShape3D.new()
			shape.shape = CircleShape2D.new() if is_flat else SphereShape3D.new()
			body.add_child(shape)
			shape.owner = body
		var slot = "scene_2d" if is_flat else "scene_3d"
		var exit = Make.entry(DungeonMap.SPAWN_EXIT, {slot: Make.scene(stairs)})
		var generator = generator_with(
			(DungeonGenerator2D if is_flat else DungeonGenerator3D).new(), [exit]
		)
		generator.layout = null
		var first = generator.generate()
		var descend = func(body):
			if body == player and generator.depth == 1:
				generator.depth = 2
				player.position = generator.cell_to_global(generator.generate().start)
		generator.get_spawn_node(1).body_entered.connect(descend)
		await generator.level_ready
		player.position = generator.cell_to_global(first.exit)
		keep(player)
		var second = await generator.level_ready
		check_eq([second.depth, names_of(generator)], [2, ["Start0", "Exit1"]])

		var from = generator.cell_to_global(second.start)
		var to = generator.cell_to_global(Vector2i(0, second.start.y))
		var ray = (
			PhysicsRayQueryParameters2D.create(from, to)
			if is_flat
			else PhysicsRayQueryParameters3D.create(from + Vector3.UP, to + Vector3.UP)
		)
		ray.exclude = [player.get_rid()]
		var world = generator.get_world_2d() if is_flat else generator.get_world_3d()
		check_eq(
			world.direct_space_state.intersect_ray(ray).get("collider"), generator.get_target()
		)


func test_outside_the_tree_spawns_enter_at_once_and_the_level_is_ready_inside():
	var generator = Make.with(DungeonGenerator3D.new(), {population = DungeonPopulation.new()})
	var map = generator.generate()
	check_eq(generator.get_child_count(), map.get_spawns().size())
	check_eq(await keep(generator).level_ready, map)


func test_apply_leaves_out_skipped_spawns_and_needs_their_entries():
	var rat = Make.entry(DungeonMap.SPAWN_HARD_ENEMY, {id = &"rat"})
	var generator = generator_with(DungeonGenerator2D.new(), [rat], {enemy_budget = 1})
	var map = generator.generate()
	check(generator.apply(map, JSON.parse_string("[0, 2]")))
	await generator.level_ready
	check_eq([names_of(generator), Array(generator.get_gone_spawns())], [["Exit1"], [0, 2]])
	expect_error("skipped_spawns has 3")
	check(not generator.apply(map, [3]))
	generator.population.entries = [rat, rat]
	expect_error('both have the id "rat"')
	check(not generator.apply(map))
	generator.population = null
	expect_error('the entry "rat"')
	check(not generator.apply(map))
	check_eq(names_of(generator), ["Exit1"])


func test_a_scene_that_cannot_be_placed_is_an_error():
	var entry = Make.entry(DungeonMap.SPAWN_EXIT, {scene_2d = Make.scene(Area3D.new())})
	var generator = generator_with(DungeonGenerator2D.new(), [entry])
	expect_error("entries[0]: the root of scene_2d is a Area3D")
	check_eq(generator.generate(), null)
	entry.scene_2d = PackedScene.new()
	expect_error("scene_2d is an empty scene")
	check_eq(generator.generate(), null)
