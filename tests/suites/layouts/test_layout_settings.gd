extends TestCase


func map_of(layout):
	return keep(Make.with(DungeonGenerator.new(), {layout = layout, seed = 1})).generate()


func is_shown(layout, name):
	var properties = layout.get_property_list().filter(func(property): return property.name == name)
	return properties[0].usage & PROPERTY_USAGE_EDITOR != 0


## Each change must give a map that neither the layout nor any other change gives.
func check_each_setting_counts(layout, changes):
	var seen = {map_of(layout).get_fingerprint(): "no change"}
	for change in changes:
		var fingerprint = map_of(Make.with(layout.duplicate(), change)).get_fingerprint()
		check_eq(seen.get(fingerprint), null, str(change))
		seen[fingerprint] = str(change)


func test_every_maze_setting_reaches_the_map():
	check_each_setting_counts(
		DungeonMazeLayout.new(),
		[
			{algorithm = DungeonMazeLayout.ALGORITHM_BINARY_TREE},
			{algorithm = DungeonMazeLayout.ALGORITHM_RECURSIVE_DIVISION},
			{algorithm = DungeonMazeLayout.ALGORITHM_RECURSIVE_BACKTRACKER},
			{corridor_width = 2},
			{wall_thickness = 2},
			{sparseness = 0.1},
			{loop_share = 0.1},
			{room_count = Vector2i(2, 3)},
			{room_coverage = 0.15},
			{min_room_size = Vector2i(7, 7)},
			{max_room_size = Vector2i(7, 7)},
			{beside_corridor_weight = 0.0},
			{over_corridor_weight = 0.0},
			{extra_entrance_chance = 1.0},
			{doors = false},
		]
	)


func test_every_room_grid_setting_reaches_the_map():
	check_each_setting_counts(
		Make.with(DungeonRoomGridLayout.new(), {fill_slots = false}),
		[
			{slot_size = Vector2i(10, 10)},
			{wall_thickness = 3},
			{fill_slots = true},
			{min_room_size = Vector2i(4, 4)},
			{max_room_size = Vector2i(6, 6)},
			{empty_weight = 9.0},
			{one_exit_weight = 9.0},
			{two_exits_weight = 9.0},
			{three_exits_weight = 9.0},
			{four_exits_weight = 9.0},
			{corridor_width = 2},
			{doors = false},
		]
	)


func test_every_walker_setting_reaches_the_map():
	check_each_setting_counts(
		DungeonWalkerLayout.new(),
		[
			{coverage = 0.3},
			{corridor_width = 1},
			{turn_chance = 0.6},
			{reverse_chance = 0.3},
			{merge_chance = 0.5},
			{direction_bias = Vector2(0.5, 0)},
			{direction_bias = Vector2(0, 0.5)},
			{fork_chance = 0.5},
			{death_chance = 0.5},
			{max_walkers = 1},
			{room_chance = 0.1},
			{min_room_size = Vector2i(2, 2)},
			{max_room_size = Vector2i(6, 6)},
			{narrows_width = 0},
		]
	)


func test_every_example_setting_reaches_the_map():
	var layout = load("res://addons/dungeon_generator/presets/example_grotto.tres")
	check_each_setting_counts(
		layout,
		[
			{text = layout.text.replace("~", "^")},
			{pattern_size = 2},
			{can_rotate = false},
			{can_mirror = false},
			{narrows_width = 6},
		]
	)


func test_every_script_layout_setting_reaches_the_map():
	check_each_setting_counts(
		load("res://addons/dungeon_generator/presets/script_temple.tres"),
		[{corridor_width = 2}, {doors = false}, {min_wall_thickness = 4}, {hall_spacing = 14}]
	)


func test_a_maze_without_rooms_is_perfect_and_a_binary_tree_has_an_open_top_row():
	var layout = Make.with(DungeonMazeLayout.new(), {size = Vector2i(21, 11), sparseness = 0.0})
	Make.with(layout, {loop_share = 0.0, room_count = Vector2i.ZERO})
	layout.algorithm = DungeonMazeLayout.ALGORITHM_BINARY_TREE
	var map = map_of(layout)
	check_eq(map.get_stats().walkable_cells, 50 + 49, "the nodes and the edges of a tree")
	check(range(1, 20).all(func(x): return map.is_walkable(Vector2i(x, 1))))
	check_ne(map.start, map.exit)


func test_too_many_rooms_warn_with_the_count_reached():
	var map = map_of(Make.with(DungeonMazeLayout.new(), {room_count = Vector2i(99, 99)}))
	check_contains(map.get_warnings()[0], "only %d room(s) fit" % map.get_rooms().size())


func test_weights_that_are_all_zero_are_errors():
	expect_error("DungeonMazeLayout: beside_corridor_weight and over_corridor_weight are both 0")
	var no_score = {beside_corridor_weight = 0.0, over_corridor_weight = 0.0}
	check_eq(map_of(Make.with(DungeonMazeLayout.new(), no_score)), null)
	expect_error("four_exits_weight are all 0")
	var grid = DungeonRoomGridLayout.new()
	for type in ["empty", "one_exit", "two_exits", "three_exits", "four_exits"]:
		grid.set(type + "_weight", 0.0)
	check_eq(map_of(grid), null)


func test_a_grid_room_reports_its_slot_and_exits_and_other_areas_have_none():
	var map = map_of(DungeonRoomGridLayout.new())
	var rooms = {}
	for room in map.get_rooms():
		rooms[room.slot] = room
	check(rooms.size() >= 8)
	for room in rooms.values():
		check_eq(room.slot_rect.size, Vector2i(12, 8))
		check(room.slot_rect.encloses(room.rect))
		for way in [Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT, Vector2i.UP]:
			check_eq(way in room.exits, map.is_walkable(room.center + way * Vector2i(6, 4)))
		for way in room.exits:
			check(-way in rooms[room.slot + way].exits)
	var other = map_of(null).get_rooms()[0]
	check_eq([other.slot, other.slot_rect, other.exits], [Vector2i(-1, -1), Rect2i(), []])


func test_the_inspector_hears_when_a_setting_comes_into_use_or_goes():
	for case in [
		[DungeonBspLayout.new(), {corridor_style = 1}, "corridor_bend", true],
		[DungeonMazeLayout.new(), {room_count = Vector2i(2, 4)}, "room_coverage", false],
		[DungeonMazeLayout.new(), {room_count = Vector2i.ZERO}, "doors", false],
		[DungeonRoomGridLayout.new(), {fill_slots = false}, "min_room_size", true],
	]:
		var shown = [is_shown(case[0], case[2])]
		var look = func(): shown.append(is_shown(case[0], case[2]))
		case[0].property_list_changed.connect(look)
		Make.with(case[0], case[1])
		case[0].property_list_changed.disconnect(look)
		check_eq(shown, [not case[3], case[3]], case[2])
