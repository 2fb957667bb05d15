extends Pictures
## The pictures of docs/layouts.md and docs/layouts/.

const PRESETS := "res://addons/dungeon_generator/presets/"
## The most pixels of one map in the overview.
const OVERVIEW_TILE := Vector2i(256, 168)
const DRAWING := """
###############
#.....#.......#
#..<..+...#...+,,,
#.....#...#...#  ,
#######.......#  ,,,,     .....
      #########           ..>..
                          .....
"""


func _draw_all() -> void:
	await _draw_overview()
	await _draw_presets()
	await _draw_bsp()
	await _draw_cave()
	await _draw_maze()
	await _draw_room_grid()
	await _draw_drawn()
	await _draw_walker()
	await _draw_example()
	await _draw_script()


func _draw_overview() -> void:
	var images: Dictionary[String, Image] = {}
	var layouts: Dictionary[String, Resource] = {
		"Rooms and corridors": DungeonBspLayout.new(),
		"One room for each screen": DungeonRoomGridLayout.new(),
		"Rooms of many sizes, or your own": DungeonConnectorLayout.new(),
		"Round caves": DungeonCaveLayout.new(),
		"Dug tunnels": DungeonWalkerLayout.new(),
		"A maze": DungeonMazeLayout.new(),
		"The rooms and locks that you list": DungeonGraphLayout.new(),
		"More of what you draw": load(PRESETS + "example_marsh.tres"),
		"Exactly what you draw": changed(DungeonDrawnLayout.new(), {text = DRAWING}),
		"Your own algorithm": load(PRESETS + "script_islands.tres"),
	}
	for purpose: String in layouts:
		var map := map_of(layouts[purpose])
		var scale := OVERVIEW_TILE / map.size
		var caption := "%s\n%s" % [purpose, layouts[purpose].get_class()]
		images[caption] = image_of(map, mini(scale.x, scale.y))
	var tower := map_of(load(PRESETS + "stack_tower.tres"))
	images["Several storeys with stairs\nDungeonStackLayout"] = _side_by_side(tower, 3)
	await save_sheet("layouts/overview", images, 4)
	await _compare("shared", DungeonCaveLayout.new(), {border = [1, 5], min_wall_thickness = [4]})


## The first storeys of [param map] in a row, as wide as a tile of the overview allows.
func _side_by_side(map: DungeonMap, count: int) -> Image:
	var scale := floori(OVERVIEW_TILE.x / float(count * map.size.x))
	var size := map.size * scale
	var row := Image.create_empty(size.x * count, size.y, false, Image.FORMAT_RGBA8)
	for index: int in count:
		var storey := image_of(map.get_storey(index), scale)
		row.blit_rect(storey, Rect2i(Vector2i.ZERO, size), Vector2i(size.x * index, 0))
	return row


func _draw_presets() -> void:
	var images: Dictionary[String, Image] = {}
	for file: String in DirAccess.get_files_at(PRESETS):
		if file.ends_with(".tres"):
			images[file.get_basename()] = image_of(map_of(load(PRESETS + file)), 3)
	await save_sheet("layouts/presets", images, 4)


func _draw_bsp() -> void:
	var bsp := DungeonBspLayout.new()
	var splitting := {
		split_axis = ["SPLIT_RANDOM"],
		max_depth = [2],
		min_split_area = [600],
		min_leaf_size = [Vector2i(20, 9)],
		stop_chance_per_level = [0.2],
	}
	await _compare("bsp_splitting", bsp, splitting, "defaults")
	await _compare("bsp_rooms", bsp, {room_padding = [0, 1, 3], room_shrink = [0.0, 0.5, 1.0]})
	var corridors := {
		corridor_style = ["CORRIDOR_FIRST_ROOMS", "CORRIDOR_NEAREST_ROOMS"],
		corridor_width = [2],
		loop_chance = [0.0, 1.0],
	}
	await _compare(
		"bsp_corridors", changed(bsp, {room_shrink = 0.7}), corridors, "CORRIDOR_FACING_WALLS"
	)


func _draw_cave() -> void:
	var cave := DungeonCaveLayout.new()
	await save_settings("layouts/cave_fill", cave, "fill", [0.42, 0.49, 0.55])
	await save_settings("layouts/cave_smoothing", cave, "smoothing_passes", [1, 2, 20])
	var rough := changed(cave, {smoothing_passes = 2, min_island_cells = 0, min_pocket_cells = 0})
	var specks := {min_island_cells = [60], min_pocket_cells = [60]}
	await _compare("cave_specks", rough, specks, "both 0, after 2 passes")
	var passages := {passage_radius = [0, 3], extra_passages = [true]}
	await _compare("cave_passages", changed(cave, {fill = 0.55}), passages)


func _draw_maze() -> void:
	var maze := DungeonMazeLayout.new()
	var perfect: Resource = load(PRESETS + "maze_perfect.tres")
	var textures := {
		algorithm =
		[
			"ALGORITHM_ELLER",
			"ALGORITHM_BINARY_TREE",
			"ALGORITHM_RECURSIVE_DIVISION",
			"ALGORITHM_RECURSIVE_BACKTRACKER",
		],
		corridor_width = [2],
		wall_thickness = [3],
	}
	await _compare("maze_algorithms", perfect, textures)
	var bare := changed(maze, {room_count = Vector2i.ZERO, loop_share = 0.0})
	await _compare(
		"maze_thinning", bare, {sparseness = [0.2, 0.6, 0.8], loop_share = [0.2, 0.5, 1.0]}
	)
	var rooms := {
		room_coverage = [0.45],
		max_room_size = [Vector2i(19, 13)],
		beside_corridor_weight = [0.0],
		over_corridor_weight = [0.0],
		extra_entrance_chance = [1.0],
	}
	await _compare("maze_rooms", maze, rooms, "defaults")


func _draw_room_grid() -> void:
	var grid := DungeonRoomGridLayout.new()
	var slots := {
		slot_size = [Vector2i(6, 6)],
		wall_thickness = [3],
		fill_slots = [false],
		corridor_width = [3],
		doors = [false],
	}
	await _compare("room_grid_slots", grid, slots, "defaults")
	var small := changed(grid, {slot_size = Vector2i(6, 5), wall_thickness = 3})
	var weights := {
		empty_weight = [20.0],
		one_exit_weight = [10.0],
		two_exits_weight = [10.0],
		three_exits_weight = [10.0],
		four_exits_weight = [10.0],
	}
	await _compare("room_grid_types", small, weights, "default weights")


func _draw_drawn() -> void:
	var images: Dictionary[String, Image] = {}
	for thickness: int in [1, 2]:
		var layout := changed(
			DungeonDrawnLayout.new(), {text = DRAWING, min_wall_thickness = thickness}
		)
		images["min_wall_thickness = %d" % thickness] = image_of(map_of(layout), 10)
	await save_sheet("layouts/drawn", images, 2)


func _draw_walker() -> void:
	var walker := DungeonWalkerLayout.new()
	await _compare("walker_amount", walker, {coverage = [0.25, 0.55], corridor_width = [3]})
	var steps := {
		turn_chance = [0.05, 0.9],
		merge_chance = [0.0, 1.0],
		direction_bias = [Vector2(1, 0)],
		room_chance = [0.0],
	}
	await _compare("walker_steps", walker, steps)


func _draw_example() -> void:
	var example := DungeonExampleLayout.new()
	var images: Dictionary[String, Image] = {}
	var marsh: DungeonExampleLayout = load(PRESETS + "example_marsh.tres")
	for layout: DungeonExampleLayout in [example, marsh]:
		var name := layout.resource_name if layout.resource_name else "Default"
		var drawing := changed(DungeonDrawnLayout.new(), {text = layout.text})
		images[name + ": text"] = image_of(map_of(drawing))
		for map_seed: int in [1, 2]:
			images["%s: seed %d" % [name, map_seed]] = image_of(map_of(layout, map_seed))
	await save_sheet("layouts/example", images)
	await _compare("example_patterns", example, {pattern_size = [2, 4], can_rotate = [false]})


func _draw_script() -> void:
	var template: GDScript = load("res://addons/dungeon_generator/editor/layout_template.gd")
	var rooms: Resource = template.new()
	var images: Dictionary[String, Image] = {"The script above": image_of(map_of(rooms))}
	for preset: String in ["script_temple", "script_islands"]:
		images[preset] = image_of(map_of(load(PRESETS + preset + ".tres")))
	await save_sheet("layouts/script", images)


## A sheet with a map for each value of each setting. A string stands for the layout's constant of
## that name. With a [param first_caption], the unchanged layout comes first.
func _compare(
	name: String, layout: Resource, settings: Dictionary, first_caption: String = ""
) -> void:
	var images: Dictionary[String, Image] = {}
	if first_caption:
		images[first_caption] = image_of(map_of(layout))
	for setting: String in settings:
		for value: Variant in settings[setting]:
			var caption := "%s = %s" % [setting, value]
			if value is String:
				caption = value
				value = ClassDB.class_get_integer_constant(layout.get_class(), caption)
			images[caption] = image_of(map_of(changed(layout, {setting: value})))
	await save_sheet("layouts/" + name, images)
