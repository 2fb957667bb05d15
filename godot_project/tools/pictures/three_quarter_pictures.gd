extends Pictures
## The pictures of the three-quarter view in docs/themes.md.

const Knight := preload("res://demos/three_quarter/knight.gd")
const THEME := "res://addons/dungeon_generator/themes/three_quarter_2d.tres"
const DRAWING := """
##################
##################
##################
##################
#...........#....#
#.<.........#....#
#.......#...+....#
#...........#..>.#
####+#######.....#
####,#######.....#
####,#############
####,#############
####,,,,,,,#######
##################
"""
const SIZE := Vector2i(288, 232)


func _draw_all() -> void:
	var images: Dictionary[String, Image] = {}
	for height: int in [1, 2, 3]:
		images["wall_face_height = %d" % height] = await render(_level(height), SIZE)
	await save_sheet("themes/face_heights", images)

	images.clear()
	var places: Dictionary[String, Vector2] = {
		"before a pillar": Vector2(140, 116),
		"behind a pillar": Vector2(140, 94),
		"before a face": Vector2(104, 68),
		"under a door": Vector2(72, 134),
	}
	for caption: String in places:
		var level := _level(2)
		var knight := Knight.new()
		knight.position = places[caption]
		knight.process_mode = Node.PROCESS_MODE_DISABLED
		level.add_child(knight)
		level.scale = Vector2(3, 3)
		level.position = Vector2(108, 132) - 3 * knight.position
		images[caption] = await render(level, Vector2i(216, 200))
	await save_sheet("themes/y_sort", images, 4)


func _level(height: int) -> Node2D:
	var generator := DungeonGenerator2D.new()
	generator.layout = changed(DungeonDrawnLayout.new(), {text = DRAWING})
	var theme: DungeonTheme2D = load(THEME)
	generator.theme = changed(theme, {wall_face_height = height})
	var level := Node2D.new()
	level.y_sort_enabled = true
	level.position.y = 8
	level.add_child(generator)
	RenderingServer.set_default_clear_color(BACKGROUND)
	return level
