extends Node
## The autoload of `cargo xtask test-package`, whose main scene is the addon's example.
##
## What it reports must be the same in the project and in the games exported from it.

const ADDON := "res://addons/dungeon_generator"
## Its scripts extend classes that exported games lack.
const EDITOR_FOLDER := "editor/"
const DRAWING := "#####\n#<.>#\n#####"
const PATIENCE_FRAMES := 1200


class OneRoom:
	extends DungeonScriptLayout

	func _carve(draft: DungeonDraft) -> void:
		draft.add_room(Rect2i(2, 2, draft.random_int(4, 9), 5))


func _ready() -> void:
	await get_tree().process_frame
	await _play_example()
	await _generate_each_layout()
	await _walk_world()
	if ClassDB.class_exists("GridMap"):
		_report("%d resources load" % _load_all(ADDON))
		_paint_in_3d()
	_report("done")
	get_tree().quit()


# A script error stops a coroutine short of quitting.
func _physics_process(_delta: float) -> void:
	if Engine.get_physics_frames() > PATIENCE_FRAMES:
		get_tree().quit(1)


func _play_example() -> void:
	var generator: DungeonGenerator2D = get_tree().current_scene.get_node("DungeonGenerator2D")
	var player: Node2D = get_tree().current_scene.get_node("Player")
	var map := generator.get_map()
	_require(generator.get_target().get_cell_source_id(map.start) != -1, "the floor is painted")
	_require(generator.global_to_cell(player.position) == map.start, "the player is at the start")
	player.position = generator.cell_to_global(map.exit)
	map = await generator.level_ready
	_require(generator.global_to_cell(player.position) == map.start, "the player starts anew")
	for spawn in map.get_spawns():
		if spawn.kind == DungeonMap.SPAWN_EXIT:
			_require(generator.get_spawn_node(spawn.index) != null, "the exit can be seen")
	_report("the example's exit leads to floor %d" % map.depth)


func _load_all(folder: String) -> int:
	var count := 0
	for entry in ResourceLoader.list_directory(folder):
		var path := folder.path_join(entry)
		if entry.ends_with("/") and entry != EDITOR_FOLDER:
			count += _load_all(path)
		elif entry.get_extension() in ["tres", "tscn", "gd"]:
			_require(load(path) != null, path + " loads")
			count += 1
	return count


func _generate_each_layout() -> void:
	var generator := DungeonGenerator.new()
	generator.population = DungeonPopulation.new()
	for type in ClassDB.get_class_list():
		if type.begins_with("Dungeon") and type.ends_with("Layout"):
			var layout: Resource = ClassDB.instantiate(type)
			if layout is DungeonDrawnLayout:
				layout.set(&"text", DRAWING)
			elif layout is DungeonScriptLayout:
				layout = OneRoom.new()
			generator.layout = layout
			var map: DungeonMap = await generator.generate_async()
			_report("%s gives %d" % [type, map.get_fingerprint()])
	generator.queue_free()


func _walk_world() -> void:
	var world := DungeonWorld2D.new()
	world.chunk_size = Vector2i(24, 24)
	world.follow = Node2D.new()
	world.add_child(world.follow)
	var fog := DungeonFog2D.new()
	fog.generator = world
	fog.follow = world.follow
	world.add_child(fog)
	add_child(world)
	while not world.is_chunk_ready(Vector2i.ZERO):
		await get_tree().process_frame
	world.teleport(Vector2i(-200, 100))
	var cell: Vector2i = await world.teleported
	_require(world.is_walkable(cell) and fog.is_in_sight(cell), "the player arrives on the floor")
	_report("a teleport in a world arrives at %s" % cell)
	world.queue_free()


# This script must also compile in an engine without 3D, so it names no 3D class of the engine.
func _paint_in_3d() -> void:
	var generator := DungeonGenerator3D.new()
	var map := generator.generate()
	var grid: Node = generator.call(&"get_target")
	grid.set(&"cell_center_y", false)
	var cells: Array = grid.call(&"get_used_cells")
	_require(not cells.is_empty(), "the GridMap is filled")
	var height := generator.cell_to_global(map.start).y
	_report("a GridMap gets %d cells, with its floor at %.3f" % [cells.size(), height])
	generator.free()


func _require(condition: bool, what: String) -> void:
	if not condition:
		push_error("Expected that " + what)


func _report(text: String) -> void:
	print("package: ", text)
