extends TestCase
## Decoration that is a scene, on wall faces and on the floor.

const HALL = """
#############
#############
#<..........#
#...........#
#..........>#
#############
#############
"""


func rule_of(is_3d, properties = {}):
	var root = Node3D.new() if is_3d else Node2D.new()
	PieceKit.add(root, OmniLight3D.new() if is_3d else PointLight2D.new(), "Light")
	var settings = {scene = Make.scene(root), places = 64, spacing = 4}
	var rule = DungeonDecoration3D.new() if is_3d else DungeonDecoration2D.new()
	return Make.with(rule, properties.merged(settings))


func generator_of(is_3d, rule = rule_of(is_3d), properties = {}):
	var theme = DungeonTheme3D.new() if is_3d else DungeonTheme2D.new()
	theme.decorations.append(rule)
	var settings = {theme = theme, layout = Make.drawn(HALL), generate_on_ready = false}
	var generator = DungeonGenerator3D.new() if is_3d else DungeonGenerator2D.new()
	keep(GridMap.new() if is_3d else TileMapLayer.new()).add_child(generator)
	return Make.with(generator, properties.merged(settings))


func names_on(ground):
	var nodes = ground.find_children("Decoration_*", "", false, false)
	return nodes.map(func(node): return str(node.name).trim_prefix("Decoration_"))


func test_scenes_hang_on_faces_and_are_freed_with_the_level():
	var in_2d = ["2_1_Down", "6_1_Down", "10_1_Down"]
	var in_3d = in_2d + ["0_3_Right", "12_3_Left", "2_5_Up", "6_5_Up", "10_5_Up"]
	for is_3d in [false, true]:
		var generator = generator_of(is_3d)
		var ground = generator.get_target()
		for method in ["generate", "generate", "generate_async"]:
			generator.call(method)
			await generator.level_ready
			await frames(1)
			check_eq(names_on(ground), in_3d if is_3d else in_2d)
			check_eq(ground.find_children("Light", "", true, false).size(), 8 if is_3d else 3)
		generator.clear()
		await frames(2)
		check_eq(ground.get_children(), [generator])


func test_a_scene_is_in_its_cell_in_2d_and_on_its_face_in_3d():
	var flat = generator_of(false)
	var spatial = generator_of(true)
	flat.generate()
	spatial.generate()
	await frames(2)
	var torch = flat.get_target().get_node("Decoration_6_1_Down")
	check_eq(torch.global_position, flat.cell_to_global(Vector2i(6, 1)))
	torch = spatial.get_target().get_node("Decoration_0_3_Right")
	var front = spatial.cell_to_global(Vector2i(1, 3))
	check(torch.global_position.is_equal_approx(front + Vector3.LEFT), str(torch.global_position))
	check(torch.global_basis.z.is_equal_approx(Vector3.RIGHT))


func test_scenes_are_added_within_the_frame_budget():
	var settings = {layout = DungeonBspLayout.new(), frame_budget_ms = 0.1}
	var generator = generator_of(false, rule_of(false, {spacing = 1}), settings)
	var frames_used = {}
	var note = func(_node): frames_used[Engine.get_process_frames()] = true
	await generator.generate_async()
	generator.get_target().child_entered_tree.connect(note)
	await generator.level_ready
	check(frames_used.size() > 3, "%d frames" % frames_used.size())


func test_an_edit_removes_a_scene_with_its_wall_or_its_floor():
	for is_3d in [false, true]:
		for waits in [false, true]:
			var generator = generator_of(is_3d)
			generator.generate()
			if waits:
				await generator.level_ready
			check(generator.dig_map_cells([Vector2i(2, 1)]))
			check(generator.fill_map_cells([Vector2i(6, 2)]))
			check(generator.dig_map_cells([Vector2i(6, 2)]))
			check(generator.set_map_surface([Vector2i(10, 2)], &"water"))
			await frames(3)
			var names = names_on(generator.get_target())
			check_eq(names.filter(func(own): return own.ends_with("Down")), ["10_1_Down"])
			generator.apply(DungeonMap.from_json(generator.get_map().to_json()))
			await generator.level_ready
			check_eq(names_on(generator.get_target()), names)


func test_a_copy_frees_the_copied_scenes():
	for is_3d in [false, true]:
		var generator = generator_of(is_3d)
		generator.generate()
		await generator.level_ready
		var copy = keep(generator.get_parent().duplicate())
		check_eq(names_on(copy), names_on(generator.get_parent()))
		copy.get_child(0).generate()
		await copy.get_child(0).level_ready
		await frames(1)
		check_eq(names_on(copy), names_on(generator.get_parent()))
		check_eq(copy.get_child_count(), generator.get_parent().get_child_count())


func test_navigation_leads_around_an_obstacle_scene():
	var rule = rule_of(false, {places = 1, density = 0.3, is_obstacle = true})
	var generator = generator_of(false, rule, {build_navigation = true})
	generator.generate()
	await generator.level_ready
	var cells = generator.get_obstacle_cells()
	check(cells.size() > 0)
	check_eq(names_on(generator.get_target()), cells.map(func(at): return "%d_%d" % [at.x, at.y]))
	var navigation_map = generator.get_navigation_region().get_navigation_map()
	for cell in cells:
		var middle = generator.cell_to_global(cell)
		check(
			NavigationServer2D.map_get_closest_point(navigation_map, middle).distance_to(middle) > 8
		)


func test_a_role_brings_its_own_scenes():
	var camp = Make.role(&"camp", DungeonRole.LOCATION_START, {theme_2d = DungeonTheme2D.new()})
	camp.theme_2d.decorations.append(rule_of(false, {spacing = 2}))
	var settings = {layout = DungeonBspLayout.new(), room_roles = [camp]}
	var generator = generator_of(false, DungeonDecoration2D.new(), settings)
	var room = generator.generate().get_rooms_of(&"camp")[0].rect
	await generator.level_ready
	var nodes = generator.get_target().find_children("Decoration_*", "", false, false)
	check(nodes.size() > 0)
	for node in nodes:
		check(room.has_point(generator.global_to_cell(node.global_position) + Vector2i.DOWN))


func test_bad_rules_are_refused_by_name():
	var cases = {
		"decorations[0]: spacing is -1": {spacing = -1},
		"decorations[0]: scene is an empty scene": {scene = PackedScene.new()},
		"decorations[0]: the root of scene is a Node3D": {scene = Make.scene(Node3D.new())},
	}
	for message in cases:
		expect_error(message)
		check_eq(generator_of(false, rule_of(false, cases[message])).generate(), null)
