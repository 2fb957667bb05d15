extends TestCase
## What is measured from a kit's walls: navigation, missing pieces and wall decoration.

const BLOCKS = {floor = [BoxKit.FLOOR], wall = [AABB(Vector3(-2, 0, -2), Vector3(4, 3, 4))]}
const WITH_WALL = [BoxKit.FLOOR, AABB(Vector3(-2, 0, -2), Vector3(4, 3, 0.3))]
const FLOOR_KIT = {
	floor = [BoxKit.FLOOR],
	floor_one_wall = WITH_WALL,
	floor_corner = [BoxKit.FLOOR],
	floor_corridor =
	[AABB(Vector3(-2, 0, -2), Vector3(0.3, 3, 4)), AABB(Vector3(1.7, 0, -2), Vector3(0.3, 3, 4))],
}
## Its origin is where it is fixed to a wall.
const TORCH = AABB(Vector3(-0.1, -0.4, 0), Vector3(0.2, 0.8, 0.5))
## Its origin is in its middle, at the height of the floor.
const BANNER = AABB(Vector3(-0.5, 1, -0.05), Vector3(1, 1.5, 0.1))


## Steers a body along the navigation mesh. Returns whether it arrives, without ever being held up.
func walk(generator, body, goal):
	var target = generator.cell_to_global(goal)
	var world = generator.get_world_3d().navigation_map
	for point in NavigationServer3D.map_get_path(world, body.position - Vector3.UP, target, true):
		if body.move_and_collide(point + Vector3.UP - body.position):
			return false
	return body.position.distance_to(target + Vector3.UP) < 0.01


func check_walks(generator, message):
	var body = keep(CharacterBody3D.new())
	var shape = Make.with(CapsuleShape3D.new(), {radius = 0.49, height = 1.6})
	body.add_child(Make.with(CollisionShape3D.new(), {shape = shape}))
	var map = generator.get_map()
	body.position = generator.cell_to_global(map.start) + Vector3.UP
	for goal in map.get_rooms().map(func(room): return room.center) + [map.exit]:
		check(walk(generator, body, goal), "%s: the way to %s" % [message, goal])
	body.free()


func test_an_agent_gets_through_doors_and_around_pillars_even_after_digging():
	for kit in [BoxKit.EDGES, BoxKit.THIN_WALLS]:
		var layout = Make.with(DungeonBspLayout.new(), {size = Vector2i(44, 36)})
		var settings = {layout = layout, build_navigation = true}
		var generator = keep(BoxKit.generator(BoxKit.theme(kit), settings))
		for level_seed in 3:
			generator.seed = level_seed
			generator.generate()
			await generator.level_ready
			check_walks(generator, "%s, seed %d" % [kit.keys()[1], level_seed])
		check(generator.dig_map_cells(range(1, 43).map(func(x): return Vector2i(x, 18))))
		await frames(2)
		await physics_frames(10)
		check(generator.get_navigation_region().get_child_count(true) > 1, "the mesh is in parts")
		check_walks(generator, "%s, dug" % kit.keys()[1])
		generator.free()


func test_the_mesh_keeps_off_the_measured_or_the_given_thickness():
	var layout = Make.drawn("#####\n#<.>#\n#####")
	var theme = BoxKit.theme({floor = [BoxKit.FLOOR], edge_wall = [BoxKit.WALL]})
	var generator = keep(BoxKit.generator(theme, {layout = layout, build_navigation = true}))
	var corners = {0.0: 4.9, 2.0: 5.5}
	for thickness in corners:
		theme.wall_thickness = thickness
		generator.generate()
		await generator.level_ready
		var corner = generator.get_navigation_region().navigation_mesh.vertices[1]
		check(absf(corner.x - corners[thickness]) < 0.02 and corner.x == corner.z, str(corner))


func test_the_built_in_blocks_take_no_room_from_the_floor():
	var bare = Make.with(DungeonTheme3D.new(), {floor_brush = Make.item_brush(0)})
	var generator = keep(BoxKit.generator(null, {build_navigation = true}))
	var meshes = []
	for theme in [null, bare]:
		generator.theme = theme
		generator.generate()
		await generator.level_ready
		meshes.append(generator.get_navigation_region().navigation_mesh.vertices)
	check_eq(meshes[0], meshes[1])


func test_a_door_that_is_too_narrow_for_the_agent_is_named():
	var settings = {build_navigation = true, agent_radius = 0.75}
	expect_warning("Lower it below 0.70, which fits between the theme's walls, pillars and door")
	keep(BoxKit.generator(BoxKit.theme(BoxKit.EDGES), settings)).generate()


func test_straight_walls_make_a_missing_t_and_cross():
	var layout = Make.drawn("#######\n#<.#..#\n#..+..#\n##+##+#\n#..#.>#\n#######")
	var generator = keep(BoxKit.generator(BoxKit.theme(BoxKit.THIN_WALLS), {layout = layout}))
	check_eq(generator.generate().get_warnings().size(), 0)
	await generator.level_ready
	var arms = BoxKit.bounds_in(generator.get_target().get_node("DungeonEdges"))
	check_eq(arms.size(), 4 + 2)
	check(arms.all(func(arm): return is_equal_approx(maxf(arm.size.x, arm.size.z), 2.0)))
	# Each ray passes one arm, between the middle of a junction and the next cell.
	for ray in [[Vector2i(2, 1), Vector3(8, 0, -6)], [Vector2i(2, 4), Vector3(8, 0, -6)]]:
		check(BoxKit.free_way(generator, ray[0], ray[1]) < 5.0, str(ray))


func hung(kit, item, properties = {}):
	var theme = BoxKit.theme(kit.merged({item = [item]}))
	var rule = {brush = Make.item_brush(kit.size()), spacing = 1, scene = Make.scene(Node3D.new())}
	rule.places = DungeonDecoration3D.PLACE_WALL_FACES
	theme.decorations = [Make.with(DungeonDecoration3D.new(), properties.merged(rule))]
	var layout = Make.drawn(
		"#########\n#<..#...#\n#...#...#\n#...#..>#\n#...#...#\n#.......#\n#########"
	)
	var generator = keep(BoxKit.generator(theme, {layout = layout}))
	generator.generate()
	await generator.level_ready
	await frames(1)
	return generator


## How far a point is from the nearest wall.
func gap_to_wall(generator, point):
	var gaps = []
	for way in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		var ray = PhysicsRayQueryParameters3D.create(point, point + way * 4, 1)
		ray.hit_from_inside = true
		var hit = generator.get_world_3d().direct_space_state.intersect_ray(ray)
		gaps.append(point.distance_to(hit.position) if hit else INF)
	return gaps.min()


func test_wall_decoration_touches_the_face_of_every_kind_of_wall():
	for kit in [BoxKit.EDGES, BoxKit.THIN_WALLS, BLOCKS, FLOOR_KIT]:
		for item in [TORCH, BANNER]:
			var generator = await hung(kit, item)
			var grid = generator.get_target().get_node("DungeonDecoration")
			grid.collision_layer = 2
			var scenes = generator.get_target().find_children("Decoration_*", "", false, false)
			var meshes = BoxKit.bounds_in(grid)
			check_eq(meshes.size(), scenes.size(), "both faces of a thin wall have their mesh")
			check(meshes.size() > 10)
			var floor_height = generator.cell_to_global(Vector2i(1, 1)).y
			for mesh in meshes:
				var gap = gap_to_wall(generator, mesh.get_center()) - item.size.z / 2
				check(absf(gap) < 0.01, "%s is %s off %s" % [mesh, gap, kit.keys()[1]])
				var height = mesh.get_center().y - floor_height
				check(absf(height - (1.65 if item == TORCH else 1.75)) < 0.01, str(height))
			for scene in scenes:
				var before = scene.global_transform * Vector3(0, 1, 0.5)
				check(absf(gap_to_wall(generator, before) - 0.5) < 0.01, str(scene.name))
			generator.free()


func test_edge_walls_hide_no_decoration_and_digging_removes_it():
	var rule = {places = DungeonDecoration3D.PLACE_WALLS, density = 1.0, scene = null}
	var generator = await hung({floor = [BoxKit.FLOOR], edge_wall = [BoxKit.WALL]}, BANNER, rule)
	var grid = generator.get_target().get_node("DungeonDecoration")
	var meshes = BoxKit.bounds_in(grid)
	for mesh in meshes:
		check(generator.get_map().is_walkable(generator.global_to_cell(mesh.get_center())))
	check(generator.fill_map_cells([Vector2i(6, 1)]))
	check_eq(grid.get_used_cells().size(), meshes.size() - 1)
