@tool
extends EditorTestCase
## Previewing and baking high walls and their torches.

const Editing := preload("editing.gd")
const THEME := "res://addons/dungeon_generator/themes/three_quarter_2d.tres"


func torches_below(ground):
	var found = {}
	for node in ground.find_children("Decoration_*", "", true, false):
		found[str(node.name)] = node.global_position
	return found


func test_torches_are_previewed_baked_and_dug_away():
	var generator = await open_with(Editing.flat({theme = load(THEME)}))
	await until(func(): return generator.get_map() != null)
	await frames(3)
	var previewed = torches_below(Editing.preview_of(generator))
	check(previewed.size() > 5)
	check("Decoration_" not in save() and "y_sort" not in save())
	await press(generator, "Bake")
	await press(generator, "Bake")
	undo()
	undo()
	check_eq([generator.get_children(), generator.y_sort_enabled], [[], false])
	redo()
	redo()
	save()
	var path = generator.owner.scene_file_path
	await reopen(path)
	await frames(3)
	var ground = EditorInterface.get_edited_scene_root().get_node("Generator/Ground")
	check(torches_below(ground) == previewed, "the saved torches are the previewed ones")
	check(ground.get_parent().y_sort_enabled and ground.y_sort_enabled)
	var walls = ground.get_node("Walls")
	check_eq([ground.y_sort_origin, walls.y_sort_enabled, walls.y_sort_origin], [-1024, true, 0])
	var count = previewed.size()
	var output = Editing.play(self, "play_torches.gd", [path])
	check_contains(output, "Played %s" % [[count, count - 1, count, 0]])


func test_the_pickers_of_the_new_brushes_use_the_layer_that_gets_them():
	var root = Node.new()
	var generator = Editing.flat({theme = DungeonTheme2D.new(), name = "Generator"})
	generator.wall_layer = Make.with(TileMapLayer.new(), {tile_set = Make.tile_set(1)})
	root.add_child(generator.wall_layer, true)
	root.add_child(generator)
	generator = (await open(root)).get_node("Generator")
	var libraries = load("res://addons/dungeon_generator/editor/libraries.gd")
	for slot in ["wall_face_upper", "wall_face_middle", "wall_face_thin", "side_door"]:
		var brush = DungeonBrush2D.new()
		generator.theme.set(slot + "_brush", brush)
		check_eq(libraries.find(brush) == generator.wall_layer.tile_set, slot != "side_door", slot)
	generator.theme.floor_under_walls = true
	check_eq(libraries.find(generator.theme.side_door_brush), generator.wall_layer.tile_set)
