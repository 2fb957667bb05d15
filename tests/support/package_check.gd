extends Node
## The autoload of `cargo xtask test-package`, whose main scene is the addon's example.
##
## It uses each class of the extension, and fails if one is left out. What it reports must be the
## same in the project and in the games exported from it, on every platform.
##
## This script must also compile in an engine without 3D, so it names no 3D class of the engine.
## Such an engine leaves out the reports that contain "GridMap".

const ADDON := "res://addons/dungeon_generator"
## Its scripts extend classes that exported games lack.
const EDITOR_FOLDER := "editor/"
const DRAWING := "#####\n#<.>#\n#####"
const ROOM := "##+##\n#...#\n#...#\n#####"
const PATIENCE_SECONDS := 240.0

var _used_classes: Dictionary[String, bool] = {}
var _has_failed := false


class OneRoom:
	extends DungeonScriptLayout

	func _carve(draft: DungeonDraft) -> void:
		draft.add_room(Rect2i(2, 2, draft.random_int(4, 9), 5))


class Puddle:
	extends DungeonScriptModifier

	var last_draft: DungeonDraft

	func _modify(draft: DungeonDraft) -> void:
		last_draft = draft
		draft.set_surface(draft.get_room_rects()[0].get_center(), &"shallows")


func _ready() -> void:
	# A script error stops a coroutine short of quitting.
	get_tree().create_timer(PATIENCE_SECONDS).timeout.connect(get_tree().quit.bind(1))
	await get_tree().process_frame
	await _play_example()
	await _generate_each_layout()
	_run_each_modifier()
	_read_a_deep_level()
	_paint_own_tiles()
	await _place_piece(DungeonGenerator2D.new(), DungeonMarker2D.new(), "a TileMapLayer")
	await _follow_player(DungeonGenerator2D.new(), DungeonFog2D.new(), "a TileMapLayer")
	await _walk_world(DungeonWorld2D.new(), DungeonFog2D.new(), "a world")
	var has_3d := ClassDB.class_exists("GridMap")
	if has_3d:
		_report("%d resources load" % _load_all(ADDON))
		_paint_in_3d()
		_build_own_meshes()
		await _place_piece(DungeonGenerator3D.new(), DungeonMarker3D.new(), "a GridMap")
		await _follow_player(DungeonGenerator3D.new(), DungeonFog3D.new(), "a GridMap")
		await _walk_world(DungeonWorld3D.new(), DungeonFog3D.new(), "a world of GridMaps")
	for type in _classes_like("Dungeon*"):
		_require(type in _used_classes or not has_3d and type.ends_with("3D"), type + " is used")
	if not _has_failed:
		_report("done")
	get_tree().quit(1 if _has_failed else 0)


func _play_example() -> void:
	var generator: DungeonGenerator2D = get_tree().current_scene.get_node("DungeonGenerator2D")
	var player: Node2D = get_tree().current_scene.get_node("Player")
	var map := generator.get_map()
	_use([generator], generator.get_target().get_cell_source_id(map.start) != -1, "paints a floor")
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
	for type in _classes_like("Dungeon*Layout"):
		var layout: Resource = ClassDB.instantiate(type)
		if layout is DungeonDrawnLayout:
			layout.set(&"text", DRAWING)
		elif layout is DungeonScriptLayout:
			layout = OneRoom.new()
		generator.layout = layout
		var finished := generator.generate_async()
		var request: RefCounted = finished.get_object()
		var map: DungeonMap = await finished
		var has_way := not map.find_path(map.start, map.get_storey(0).exit).is_empty()
		_use([generator, layout, request], has_way, "gives a map with a way through")
		_report("%s gives %d" % [type, map.get_fingerprint()])
	generator.queue_free()


func _run_each_modifier() -> void:
	var generator := DungeonGenerator.new()
	var plain := generator.generate().to_text()
	var mud := DungeonSurface.new()
	mud.id = &"mud"
	generator.surface_types = [mud]
	var vault := DungeonPiece.new()
	vault.text = ROOM
	var puddle := Puddle.new()
	for type in _classes_like("Dungeon*Modifier"):
		var modifier: Resource = ClassDB.instantiate(type)
		if modifier is DungeonScriptModifier:
			modifier = puddle
		elif modifier is DungeonVaultModifier:
			modifier.set(&"pieces", [vault])
		elif modifier is DungeonSurfaceModifier:
			modifier.set(&"surface", mud.id)
		generator.layout_modifiers = [modifier]
		var map := generator.generate()
		_use([modifier], map.to_text() != plain, "changes the map")
		if modifier is DungeonSurfaceModifier:
			_use([mud], not map.get_surface_cells(mud.id).is_empty(), "lies on cells")
		elif modifier == puddle:
			_use([puddle.last_draft], map.get_surface_cells(&"shallows").size() == 1, "is drawn on")
		_report("%s gives %d" % [type, map.get_fingerprint()])
	generator.free()


func _read_a_deep_level() -> void:
	var entry := DungeonSpawnEntry.new()
	entry.id = &"dragon"
	var role := DungeonRole.new()
	role.id = &"lair"
	role.entries = [entry]
	var deep := DungeonFloor.new()
	deep.min_depth = 2
	deep.layout = DungeonStackLayout.new()
	deep.room_roles = [role]
	deep.population = DungeonPopulation.new()
	deep.population.lock_count = 1
	var query := DungeonQuery.new()
	query.locks = Vector2i(1, 1)
	var generator := DungeonGenerator.new()
	generator.floors = [deep]
	generator.depth = 2
	generator.seed = generator.find_seeds(query, 1, 20)[0]
	var made := generator.generate()
	generator.free()

	var map := DungeonMap.from_json(made.to_json())
	_use([map], map.get_fingerprint() == made.get_fingerprint(), "comes back from its JSON")
	_use([deep], map.get_storey_count() == 3, "gives its layout")
	var locks: int = map.get_stats()["locks"]
	_use([query, deep.population], locks == 1, "gives a map with a lock")
	var lair := map.get_rooms_of(role.id)[0]
	_use([role, lair], map.get_storey(lair.storey).is_walkable(lair.center), "is a room")
	var spawns := map.get_spawns().filter(
		func(spawn: DungeonMapSpawn) -> bool: return spawn.entry_id == entry.id
	)
	var dragon: DungeonMapSpawn = spawns[0]
	_use([entry, dragon], dragon.area == lair.id, "is in its room")
	var door := map.get_doors()[0]
	_use([door], map.get_cell(door.cells[0]) == DungeonMap.CELL_DOOR, "lies on door cells")
	var stair := map.get_stairs()[0]
	_use([stair], map.get_storey(1).is_walkable(stair.to), "leads to the next storey")
	var field := map.make_distance_field([stair.from])
	var steps := map.find_path(map.start, stair.from).size() - 1
	_use([field], field.get_distance(map.start) == steps, "agrees with a path")
	_report("a search finds seed %d, whose stair is %d steps away" % [map.seed, steps])


func _paint_own_tiles() -> void:
	var sheet := ImageTexture.create_from_image(_opaque_image(Vector2i(48, 16)))
	var theme := DungeonTheme2D.new()
	theme.tile_set = TileSet.new()
	var template := DungeonImporter.TEMPLATE_SINGLE_TILE
	for x in 3:
		DungeonImporter.add_terrain(theme.tile_set, sheet, template, Vector2i(x, 0), "tile%d" % x)
	theme.floor_brush = DungeonBrush2D.new()
	theme.floor_brush.terrain = 0
	theme.wall_brush = DungeonBrush2D.new()
	var tile := theme.wall_brush.add_tile(0, Vector2i(1, 0))
	var rule := DungeonDecoration2D.new()
	rule.brush = DungeonBrush2D.new()
	rule.brush.add_tile(0, Vector2i(2, 0))
	theme.decorations = [rule]
	var generator := DungeonGenerator2D.new()
	generator.theme = theme
	generator.decoration_layer = TileMapLayer.new()
	generator.add_child(generator.decoration_layer)
	var map := generator.generate()
	var ground := generator.get_target()
	var is_imported := ground.get_cell_tile_data(map.start).terrain == 0
	_use([DungeonImporter.new(), theme, theme.floor_brush], is_imported, "paints its terrain")
	var wall := map.get_cells_of(DungeonMap.CELL_WALL)[0]
	_use([tile], ground.get_cell_atlas_coords(wall) == tile.atlas_coords, "is painted")
	var decorated := generator.decoration_layer.get_used_cells_by_id(0, Vector2i(2, 0))
	_use([rule], not decorated.is_empty(), "scatters its tile")
	_report("an imported sheet decorates %d cells" % decorated.size())
	generator.free()


func _paint_in_3d() -> void:
	var generator := DungeonGenerator3D.new()
	var map := generator.generate()
	var grid: Node = generator.call(&"get_target")
	grid.set(&"cell_center_y", false)
	var cells: Array = grid.call(&"get_used_cells")
	_use([generator], not cells.is_empty(), "fills the GridMap")
	var height := generator.cell_to_global(map.start).y
	_report("a GridMap gets %d cells, with its floor at %.3f" % [cells.size(), height])
	generator.free()


func _build_own_meshes() -> void:
	var model: Node = ClassDB.instantiate("MeshInstance3D")
	model.set(&"mesh", ClassDB.instantiate("BoxMesh"))
	var scene := _pack(model)
	var theme := DungeonTheme3D.new()
	var importer := DungeonImporter.new()
	theme.set(&"mesh_library", importer.call(&"make_mesh_library", [scene, scene, scene]))
	theme.floor_brush = _item_brush(1)
	theme.wall_brush = _item_brush(0)
	var rule := DungeonDecoration3D.new()
	rule.brush = _item_brush(2)
	theme.decorations = [rule]
	var generator := DungeonGenerator3D.new()
	var decoration: Node = ClassDB.instantiate("GridMap")
	generator.add_child(decoration)
	generator.set(&"decoration_grid_map", decoration)
	generator.theme = theme
	var start := generator.generate().start
	var grid: Node = generator.call(&"get_target")
	var item: int = grid.call(&"get_cell_item", Vector3i(start.x, 0, start.y))
	_use([importer, theme, theme.floor_brush], item == 1, "builds its item")
	var decorated: Array = decoration.call(&"get_used_cells_by_item", 2)
	_use([rule], not decorated.is_empty(), "scatters its item")
	_report("imported models decorate %d cells of a GridMap" % decorated.size())
	generator.free()


## Places a vault whose scene has [param marker] on its connector.
func _place_piece(generator: Node, marker: Node, target: String) -> void:
	var is_2d := generator is Node2D
	var root := _new_body(generator)
	var middle := Vector2(2.5, 0.5)
	if is_2d:
		marker.set(&"position", middle * 16.0)
	else:
		marker.set(&"position", Vector3(middle.x, 0, middle.y) * 2.0)
	marker.name = "Door"
	root.add_child(marker)
	marker.owner = root
	var piece := DungeonPiece.new()
	piece.text = ROOM
	piece.set(&"scene_2d" if is_2d else &"scene_3d", _pack(root))
	var vaults := DungeonVaultModifier.new()
	vaults.pieces = [piece]
	generator.set(&"layout_modifiers", [vaults])
	add_child(generator)
	await Signal(generator, &"level_ready")
	var placed := generator.find_child("Piece0", true, false).get_node("Door")
	var is_open: bool = placed.call(&"is_open")
	_use([piece, placed], is_open, "is placed with an open connector")
	_report("a piece is placed on " + target)
	generator.queue_free()


func _follow_player(generator: Node, fog: Node, target: String) -> void:
	var player := _new_body(generator)
	var minimap := DungeonMinimap.new()
	var tracker := DungeonRoomTracker.new()
	generator.add_child(player)
	for follower: Node in [fog, minimap, tracker]:
		follower.set(&"generator", generator)
		follower.set(&"follow", player)
		generator.add_child(follower)
	generator.set(&"population", DungeonPopulation.new())
	add_child(generator)
	var map: DungeonMap = await Signal(generator, &"level_ready")
	var room := map.get_area_at(map.exit)
	player.set(&"global_position", generator.call(&"cell_to_global", map.exit))
	var entered: DungeonMapArea = await tracker.room_entered
	_use([tracker], entered.id == room.id, "sees the player enter a room")
	var seen: Array = fog.call(&"get_visible_cells")
	_use([fog], map.exit in seen and map.start not in seen, "shows what is near the player")
	minimap.reveal(map.exit)
	_use([minimap], minimap.is_revealed(map.exit) and not minimap.is_revealed(map.start), "reveals")
	for spawn in map.get_spawns():
		if spawn.kind == DungeonMap.SPAWN_EXIT:
			var placeholder: Node = generator.call(&"get_spawn_node", spawn.index)
			var place: Variant = placeholder.get(&"global_position")
			var cell: Vector2i = generator.call(&"global_to_cell", place)
			_use([placeholder], cell == map.exit, "stands on the exit")
	_report("a player on %s sees %d cells in room %d" % [target, seen.size(), room.id])
	generator.queue_free()


func _walk_world(world: Node, fog: Node, title: String) -> void:
	var player := _new_body(world)
	world.set(&"chunk_size", Vector2i(24, 24))
	world.set(&"follow", player)
	world.add_child(player)
	fog.set(&"generator", world)
	fog.set(&"follow", player)
	world.add_child(fog)
	add_child(world)
	while not world.call(&"is_chunk_ready", Vector2i.ZERO):
		await Signal(world, &"chunk_ready")
	world.call_deferred(&"teleport", Vector2i(-200, 100))
	var cell: Vector2i = await Signal(world, &"teleported")
	var has_arrived: bool = world.call(&"is_walkable", cell) and fog.call(&"is_in_sight", cell)
	_use([world], has_arrived, "brings the player to a floor cell")
	_report("a teleport in %s arrives at %s" % [title, cell])
	world.queue_free()


## A Node2D or a Node3D, to suit [param generator].
func _new_body(generator: Node) -> Node:
	return ClassDB.instantiate("Node2D" if generator is Node2D else "Node3D")


## Frees [param root].
func _pack(root: Node) -> PackedScene:
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


func _item_brush(item: int) -> DungeonBrush3D:
	var brush := DungeonBrush3D.new()
	brush.items = [item]
	return brush


func _opaque_image(size: Vector2i) -> Image:
	return Image.create_empty(size.x, size.y, false, Image.FORMAT_RGB8)


## The registered classes whose names match [param pattern], without those of the editor.
func _classes_like(pattern: String) -> PackedStringArray:
	var types := PackedStringArray()
	for type in ClassDB.get_class_list():
		if type.match(pattern) and not ClassDB.is_parent_class(type, &"EditorPlugin"):
			types.append(type)
	types.sort()
	return types


## Counts the classes of [param objects] as used, if they had the effect that [param what] names.
func _use(objects: Array[Object], has_effect: bool, what: String) -> void:
	for object in objects:
		_require(has_effect, "%s %s" % [object.get_class(), what])
		_used_classes[object.get_class()] = has_effect


func _require(condition: bool, what: String) -> void:
	if not condition:
		_has_failed = true
		push_error("Expected that " + what)


func _report(text: String) -> void:
	print("package: ", text)
