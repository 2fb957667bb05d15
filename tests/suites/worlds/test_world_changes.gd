extends TestCase
## What a world remembers, and what becomes of spawns that leave their chunk.

const HOME = Vector2i.ZERO
const FAR = Vector2i(9, -9)
## A square around the corner of four chunks.
const CORNER = [Vector2i(-1, -1), Vector2i(0, -1), Vector2i(-1, 0), Vector2i(0, 0)]


func populated(is_3d, properties = {}):
	var population = Make.population({enemy_budget = 4, treasure_count = 1})
	var world = Worlds.make(self, is_3d, properties.merged({population = population, seed = 5}))
	world.generate()
	await Worlds.visit(world, HOME)
	return world


func names_in(parent, chunk):
	var names = Worlds.spawns_of(parent, chunk).map(func(it): return str(it.name))
	names.sort()
	return names


func test_edits_and_gone_spawns_stay_when_a_chunk_returns_and_in_a_save():
	for is_3d in [false, true]:
		var world = await populated(is_3d)
		var untouched = world.save_changes()
		var edited = []
		world.map_edited.connect(edited.append)
		check(world.set_map_surface(CORNER, &"grass"))
		check_eq(edited, [CORNER])
		Worlds.spawns_of(world, HOME)[-1].queue_free()
		var names = names_in(world, HOME)
		var text = world.save_changes()
		await Worlds.visit(world, FAR)
		check_eq(names_in(world, HOME), [])
		check_eq(world.save_changes(), text, "walking changes nothing")
		check(text.length() < untouched.length() + 1000)
		check_eq(world.make_chunk_map(HOME).get_surface(HOME), &"grass")
		var loaded = Worlds.make(self, is_3d, {population = world.population, seed = 5})
		check(loaded.load_changes(JSON.stringify(JSON.parse_string(text))))
		for each in [world, loaded]:
			await Worlds.visit(each, HOME)
			check_eq(CORNER.map(each.get_surface), [&"grass", &"grass", &"grass", &"grass"])
			check_eq(names_in(each, HOME), names)
		world.generate()
		check_eq(world.save_changes(), untouched)


func test_a_damaged_text_or_another_seed_is_refused_and_nothing_is_lost():
	var world = await populated(false)
	world.dig_map_cells(CORNER)
	var text = world.save_changes()
	var other = Worlds.make(self, false, {seed = 6}).save_changes()
	for bad in ["", "{}", text.left(-9), text.replace("-1", "-2"), other]:
		expect_error("changes")
		check(not world.load_changes(bad))
		check(world.is_chunk_ready(HOME) and world.is_walkable(CORNER[0]))
		check_contains(world.get_last_error(), "seed" if bad == other else "damaged")
		check_eq(world.save_changes(), text)


func test_refused_edits_change_nothing():
	var world = await populated(false)
	var before = world.save_changes()
	var spawn = Worlds.spawns_of(world, HOME)[-1]
	var place = spawn.get_meta("dungeon_spawn").cell
	for refusal in [
		[world.dig_map_cells, Vector2i(500, 0), "not loaded"],
		[world.fill_map_cells, world.start, "start"],
		[world.fill_map_cells, place, "Free the spawn's node"],
	]:
		var cells = CORNER + [Worlds.floor_in(world, Vector2i(-1, 0)), refusal[1]]
		check(not refusal[0].call(cells))
		check_contains(world.get_last_error(), refusal[2])
	expect_error("set_map_surface()")
	check(not world.set_map_surface(CORNER, &"jam"))
	check_eq(world.save_changes(), before)
	spawn.free()
	check(world.fill_map_cells([place]))
	world.clear()
	expect_error("there is no world yet")
	check(not world.dig_map_cells(CORNER))


func test_a_monster_that_follows_the_player_is_neither_freed_nor_doubled():
	for is_3d in [false, true]:
		var world = await populated(is_3d)
		var names = names_in(world, HOME)
		var monster = Worlds.spawns_of(world, HOME)[-1]
		for x in [1, 2, 3, 2, 1]:
			Worlds.put(world, monster, Vector2i(x * Worlds.SIDE + 5, 5))
			await Worlds.visit(world, Vector2i(x, 0))
			check(is_instance_valid(monster), "at %d" % x)
		check_eq(names_in(world, HOME), names)
		await Worlds.visit(world, FAR)
		check(not is_instance_valid(monster), "it goes with the chunk that it stands in")
		await Worlds.visit(world, HOME)
		check_eq(names_in(world, HOME), names, "and it is back at home")


func test_a_monster_that_dies_far_from_home_stays_dead():
	var world = await populated(false)
	var count = names_in(world, HOME).size()
	var monster = Worlds.spawns_of(world, HOME)[-1]
	for x in [1, 2]:
		Worlds.put(world, monster, Vector2i(x * Worlds.SIDE + 5, 5))
		await Worlds.visit(world, Vector2i(x, 0))
	monster.free()
	await Worlds.visit(world, HOME)
	check_eq(names_in(world, HOME).size(), count - 1)


func test_loot_that_the_player_carries_is_kept_and_counts_as_gone():
	var parent = keep(Node2D.new())
	var world = await populated(false, {spawn_parent = parent})
	var count = names_in(parent, HOME).size()
	var carried = Worlds.spawns_of(parent, HOME)[-1]
	var stored = Worlds.spawns_of(parent, HOME)[-2]
	carried.reparent(world.follow)
	parent.remove_child(stored)
	await Worlds.visit(world, FAR)
	await Worlds.visit(world, HOME)
	check_eq(names_in(parent, HOME).size(), count - 2)
	check(world.load_changes(world.save_changes()))
	await Worlds.visit(world, HOME)
	check_eq(names_in(parent, HOME).size(), count - 2)
	world.free()
	await frames(2)
	check_eq(parent.get_children(), [], "the spawns go with their world")
	check(is_instance_valid(carried) and is_instance_valid(stored))
	stored.free()


func test_a_spawn_knows_its_chunk_and_stands_on_its_cell():
	for world in Worlds.both(self, {population = DungeonPopulation.new()}):
		var on_spawned = func(node, spawn, chunk):
			var cell = world.chunk_to_cell(chunk) + spawn.cell
			check(node.is_inside_tree() and world.is_walkable(cell))
			check_eq(node.get_meta("dungeon_chunk"), chunk)
			if spawn.footprint == Vector2i.ONE:
				check(node.global_position.distance_to(world.cell_to_global(cell)) < 0.001)
		world.spawned.connect(on_spawned)
		world.generate()
		await Worlds.visit(world, Vector2i(-1, 0))
