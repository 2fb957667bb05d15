@tool
## What the editor's suites share.


static func flat(properties = {}):
	return Make.with(DungeonGenerator2D.new(), properties.merged({layout = DungeonBspLayout.new()}))


static func spatial(properties = {}):
	return Make.with(DungeonGenerator3D.new(), properties.merged({layout = DungeonBspLayout.new()}))


static func both(properties = {}):
	return [flat(properties), spatial(properties)]


## A population with a scene for its treasure, and placeholders for the rest.
static func populated():
	var scenes = {}
	for root in [Sprite2D.new(), MeshInstance3D.new()]:
		var property = "scene_2d" if root is Node2D else "scene_3d"
		var path = "res://chest_%s.tscn" % property
		root.name = "Chest"
		root.editor_description = "A chest"
		root.add_child(Timer.new(), true)
		root.get_child(0).owner = root
		var scene = Make.scene(root)
		if not ResourceLoader.has_cached(path):
			ResourceSaver.save(scene, path)
		scenes[property] = load(path)
	var entries = [Make.entry(DungeonMap.SPAWN_TREASURE, scenes)]
	return Make.population({entries = entries, enemy_budget = 3, treasure_count = 2})


static func theme_for(generator):
	var name = "moss_3d" if generator is Node3D else "moss_2d"
	return load("res://addons/dungeon_generator/themes/%s.tres" % name)


## A TileMapLayer and a GridMap with art of their own and one cell each.
static func painted_layers():
	var layer = Make.with(TileMapLayer.new(), {tile_set = Make.tile_set(2), name = "Layer"})
	layer.set_cell(Vector2i(-3, 2), 0, Vector2i(1, 0))
	var grid = Make.with(
		GridMap.new(), {mesh_library = Make.mesh_library(["floor"]), name = "Grid"}
	)
	grid.set_cell_item(Vector3i(-3, 0, 2), 0)
	return [layer, grid]


## The layer or grid that shows the floor of the preview, or null.
static func preview_of(generator):
	return generator.get_node_or_null("DungeonPreview/DungeonGround")


static func spawn_count(parent):
	var nodes = parent.find_children("*", "", true, false)
	return nodes.filter(func(node): return node.has_meta("dungeon_spawn")).size()


## The map that a game would get from the settings.
static func expected_map(generator):
	var plain = DungeonGenerator.new()
	var lists = ["floors", "room_roles", "layout_modifiers", "surface_types"]
	for property in ["layout", "population", "seed", "seed_text", "depth"] + lists:
		plain.set(property, generator.get(property))
	var map = plain.generate()
	plain.free()
	return map


## Whether the preview shows the map of the settings: all its floor, and nothing beyond its edge.
static func is_current(generator):
	var map = generator.get_map()
	if map == null or generator.is_generating() or preview_of(generator) == null:
		return false
	var cells = {}
	for cell in preview_of(generator).get_used_cells():
		cells[cell if cell is Vector2i else Vector2i(cell.x, cell.z)] = true
	return (
		map.get_fingerprint() == expected_map(generator).get_fingerprint()
		and cells.has_all(map.get_cells_of(DungeonMap.CELL_ROOM))
		and cells.keys().all(func(cell): return Rect2i(Vector2i.ZERO, map.size).has_point(cell))
	)


## The tooltip of the warning sign beside [param node] in the scene dock, on one line.
static func warnings_of(node):
	var base = EditorInterface.get_base_control()
	var dock = base.find_children("*", "SceneTreeDock", true, false)[0]
	var editors = dock.find_children("*", "SceneTreeEditor", true, false)
	var editor = editors.filter(func(found): return found.get_window() == dock.get_window())[0]
	var item = editor.find_children("*", "Tree", false, false)[0].get_root()
	while item != null and item.get_text(0) != node.name:
		item = item.get_next_in_tree()
	for index in item.get_button_count(0) if item else 0:
		var tooltip = item.get_button_tooltip_text(0, index)
		if tooltip.begins_with("Node configuration warning"):
			return " ".join(tooltip.replace("\n", " ").split(" ", false))
	return ""


## Runs a script of this folder as a game, and returns its output. Its failed checks and its errors
## become those of [param test].
static func play(test, script, paths):
	var output = []
	var arguments = [
		"--headless", "--no-header", "--path", ProjectSettings.globalize_path("res://")
	]
	arguments += ["--script", "res://suites/editor/" + script, "--"] + paths
	test.check_eq(OS.execute(OS.get_executable_path(), arguments, output, true), 0)
	var text = output[0].replace("\r\n", "\n")
	for line in text.split("\n", false):
		if not line.begins_with("Played ") and not line.begins_with("Initialize godot-rust"):
			print(line)
	return text
