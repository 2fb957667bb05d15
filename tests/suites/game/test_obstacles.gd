extends TestCase
## Props and decoration that nobody can walk through.

const THEME = "res://addons/dungeon_generator/themes/%s_%s.tres"
const KIT = "res://addons/dungeon_generator/presets/connector_%s.tres"


## Ten statues that fill their cells, and five rugs that have no collision.
func furnished():
	var flat = StaticBody2D.new()
	var square = Make.with(RectangleShape2D.new(), {size = Vector2(16, 16)})
	flat.add_child(Make.with(CollisionShape2D.new(), {shape = square}))
	var spatial = StaticBody3D.new()
	var box = Make.with(BoxShape3D.new(), {size = Vector3(2, 4, 2)})
	spatial.add_child(Make.with(CollisionShape3D.new(), {shape = box}))
	for body in [flat, spatial]:
		body.get_child(0).owner = body
	var statue = {id = &"statue", min_count = 10, is_obstacle = true}
	statue.merge({scene_2d = Make.scene(flat), scene_3d = Make.scene(spatial)})
	var entries = [statue, {id = &"rug", min_count = 5}]
	return Make.population({entries = entries.map(prop)})


func prop(properties):
	return Make.entry(DungeonMap.SPAWN_PROP, properties)


func generator_of(is_3d, look, properties = {}):
	var settings = {population = furnished(), build_navigation = true, generate_on_ready = false}
	settings.theme = load(THEME % [look, "3d" if is_3d else "2d"])
	var generator = DungeonGenerator3D.new() if is_3d else DungeonGenerator2D.new()
	return keep(Make.with(generator, properties.merged(settings)))


func statues_of(map):
	return map.get_spawns().filter(func(spawn): return spawn.is_obstacle)


func is_solid(generator, cell):
	var at = generator.cell_to_global(cell)
	if generator is Node3D:
		var query = Make.with(PhysicsPointQueryParameters3D.new(), {position = at + Vector3.UP})
		return not generator.get_world_3d().direct_space_state.intersect_point(query).is_empty()
	var flat = Make.with(PhysicsPointQueryParameters2D.new(), {position = at + Vector2(1.3, 0.4)})
	return not generator.get_world_2d().direct_space_state.intersect_point(flat).is_empty()


func is_off_the_mesh(generator, cell):
	var server = NavigationServer3D if generator is Node3D else NavigationServer2D
	var at = generator.cell_to_global(cell)
	var world = generator.get_navigation_region().get_navigation_map()
	return server.map_get_closest_point(world, at).distance_to(at) > 0.5


func floor_cells(map):
	var cells = range(map.size.x * map.size.y).map(
		func(index): return Vector2i(index % map.size.x, index / map.size.x)
	)
	return cells.filter(map.is_walkable)


func test_the_list_and_the_mesh_agree_with_what_collides():
	var layouts = {stone = DungeonBspLayout.new(), moss = load(KIT % "temple")}
	layouts.earth = load(KIT % "burrow")
	for is_3d in [false, true]:
		for look in layouts:
			var generator = generator_of(is_3d, look, {layout = layouts[look]})
			for method in ["generate", "generate_async"]:
				generator.seed += 1
				generator.call(method)
				var map = await generator.level_ready
				var cells = floor_cells(map)
				var listed = Array(generator.get_obstacle_cells())
				var message = str([is_3d, look, method])
				check_eq(listed, cells.filter(func(it): return is_solid(generator, it)), message)
				check_eq(listed, cells.filter(func(it): return is_off_the_mesh(generator, it)))
				check(listed.size() > 10 if is_3d and look == "stone" else listed.size() >= 10)
				for cell in cells.filter(func(it): return it not in listed):
					check(not map.find_path(map.start, cell, listed).is_empty(), message)
			generator.queue_free()
			await frames(1)


func test_a_prop_that_is_gone_is_no_obstacle():
	for is_3d in [false, true]:
		var generator = generator_of(is_3d, "stone")
		check_eq(Array(generator.get_obstacle_cells()), [])
		var map = generator.generate()
		var all = Array(generator.get_obstacle_cells())
		await generator.level_ready
		var broken = statues_of(map)[0]
		var rest = all.filter(func(cell): return cell != broken.cell)
		check_eq(rest.size(), all.size() - 1)
		generator.get_spawn_node(broken.index).queue_free()
		check_eq(Array(generator.get_obstacle_cells()), rest)

		generator.apply(DungeonMap.from_json(map.to_json()), generator.get_gone_spawns())
		await generator.level_ready
		check_eq(Array(generator.get_obstacle_cells()), rest)
		check(not is_off_the_mesh(generator, broken.cell))
		check(is_off_the_mesh(generator, statues_of(map)[1].cell))
		generator.clear()
		check_eq(Array(generator.get_obstacle_cells()), [])


func test_a_generator_without_a_level_lists_the_props():
	var statue = prop({min_count = 2, footprint = 2, is_obstacle = true})
	var population = Make.population({entries = [statue]})
	var generator = keep(Make.with(DungeonGenerator.new(), {population = population}))
	generator.generate()
	check_eq(generator.get_obstacle_cells().size(), 8)
	statue.is_obstacle = false
	generator.generate()
	check_eq(generator.get_obstacle_cells().size(), 0)


func test_only_a_prop_can_be_an_obstacle():
	var chest = Make.entry(DungeonMap.SPAWN_TREASURE, {is_obstacle = true})
	var population = Make.population({entries = [chest]})
	expect_error("is_obstacle is on, but only a prop")
	check_eq(generator_of(false, "stone", {population = population}).generate(), null)
