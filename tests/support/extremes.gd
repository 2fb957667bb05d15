extends SceneTree
## Sets every exported property of every class of ours to extreme values, one at a time, and
## generates. Prints a line for each fault, then the number of cases.

const BIG := 0x7fffffff
const VALUES: Dictionary[int, Array] = {
	TYPE_BOOL: [false, true],
	TYPE_INT: [-0x7fffffffffffffff - 1, -BIG - 1, -1, 0, 1, 4096, BIG, 0x7fffffffffffffff],
	TYPE_FLOAT: [-INF, -1.0, 0.0, 1e-300, 1e300, INF, NAN],
	TYPE_STRING: ["", " \r\n", "%s{0}[b]\\", "洞窟"],
	TYPE_STRING_NAME: [&"", &"@start", &"../a:b"],
	TYPE_COLOR: [Color(NAN, INF, -1.0, 9.0)],
	TYPE_OBJECT: [null],
	TYPE_DICTIONARY: [{}],
	TYPE_VECTOR2: [Vector2.ZERO, Vector2.ONE, Vector2(1, 0), Vector2(NAN, 1), Vector2(-INF, INF)],
	TYPE_VECTOR3: [Vector3.ONE * 1e-9, Vector3.ONE * 1e6, -Vector3.ONE, Vector3(NAN, INF, 0)],
	TYPE_VECTOR2I:
	[
		Vector2i.MIN,
		Vector2i.MAX,
		Vector2i.ZERO,
		Vector2i.ONE,
		Vector2i(-1, BIG),
		Vector2i(0, BIG),
		Vector2i(4096, 12),
		Vector2i(12, 4097),
	],
}
const ROOM := "##+##\n#...#\n+.<.+\n#...#\n##+##"

var _cases := 0


func _initialize() -> void:
	OS.low_processor_usage_mode_sleep_usec = 0
	await process_frame
	for type: String in ClassDB.get_class_list():
		if type.begins_with("Dungeon"):
			for property: Dictionary in ClassDB.class_get_property_list(type, true):
				var usage: int = property["usage"]
				if usage & PROPERTY_USAGE_EDITOR and not usage & PROPERTY_USAGE_READ_ONLY:
					for value: Variant in _values_for(property):
						var property_name: String = property["name"]
						await _try(type, property_name, value)
	print("%d cases" % _cases)
	quit()


## Those of its type, and both ends of what the inspector offers.
func _values_for(property: Dictionary) -> Array:
	var type: int = property["type"]
	var hint: String = property["hint_string"]
	if type == TYPE_CALLABLE:
		return []
	if type == TYPE_ARRAY:
		var element := int(hint) if hint.get_slice(":", 0).is_valid_int() else TYPE_OBJECT
		return [[]] + VALUES[element].map(func(value: Variant) -> Array: return [value, value])
	var values := VALUES[type].duplicate()
	if property["hint"] == PROPERTY_HINT_RANGE:
		for end: float in hint.split_floats(",").slice(0, 2):
			var vectors := {TYPE_VECTOR2I: Vector2i(int(end), 24), TYPE_VECTOR2: Vector2(end, end)}
			values.append(vectors[type] if type in vectors else type_convert(end, type))
	return values


func _try(type: String, property: String, value: Variant) -> void:
	_cases += 1
	var subject: Object = ClassDB.instantiate(type)
	var title := "%s.%s = %s" % [type, property, var_to_str(value)]
	if type.begins_with("DungeonWorld"):
		await _try_world(subject as Node, property, value, title)
		return
	var generator := _mount(subject)
	if generator == null:
		print("FAULT: no way to use a ", type)
		return
	print("case: ", title)
	subject.set(property, value)
	if subject.is_class("DungeonMarker2D") or subject.is_class("DungeonMarker3D"):
		generator.set("layout", _kit_with(subject as Node))
	root.add_child(generator)
	var map: DungeonMap = await generator.call("generate_async")
	var error: String = generator.call("get_last_error")
	# A marker has been freed with its scene by now.
	if type == "DungeonQuery":
		generator.call("find_seeds", subject, 1, 2)
	# Loading checks every promise.
	if map and (error or DungeonMap.get_json_error(map.to_json())):
		print("FAULT: an invalid map from ", title)
	elif map == null and not (error.contains(". ") and error.ends_with(".")):
		print("FAULT: no clear error from %s: %s" % [title, error])
	await process_frame
	generator.free()


func _try_world(world: Node, property: String, value: Variant, title: String) -> void:
	print("case: ", title)
	var settings := {generate_on_ready = false, build_navigation = true}
	# The largest radius is refused with large chunks, and would take long with small ones.
	var side := 256 if title.ends_with("load_radius = 16") else 16
	Make.with(world, settings.merged({chunk_size = Vector2i(side, side)}))
	world.set(property, value)
	root.add_child(world)
	var is_made: bool = world.call("generate")
	var error: String = world.call("get_last_error")
	if not is_made and not (error.contains(". ") and error.ends_with(".")):
		print("FAULT: no clear error from %s: %s" % [title, error])
	await process_frame
	await process_frame
	world.free()


## A generator that makes use of [param subject].
func _mount(subject: Object) -> Node:
	var type := subject.get_class()
	var is_flat := not type.ends_with("3D")
	var generator: Node = subject if type.begins_with("DungeonGenerator") else null
	if generator == null:
		generator = ClassDB.instantiate("DungeonGenerator2D" if is_flat else "DungeonGenerator3D")
	generator.set("generate_on_ready", false)
	generator.set("build_navigation", subject == generator)
	generator.set("frame_budget_ms", 1000.0)
	generator.set("layout", Make.with(DungeonBspLayout.new(), {size = Vector2i(24, 16)}))
	var theme: Resource = ClassDB.instantiate("DungeonTheme2D" if is_flat else "DungeonTheme3D")
	var brush: Resource = ClassDB.instantiate("DungeonBrush2D" if is_flat else "DungeonBrush3D")
	brush.set("items", [0, 1])
	brush.set("tiles", [subject if subject is DungeonTile else DungeonTile.new()])
	theme.set("floor_brush", brush)
	if type.ends_with("Layout"):
		generator.free()
		# Without painting, which would take most of the time.
		return Make.with(DungeonGenerator.new(), {layout = subject, generate_on_ready = false})
	if type.ends_with("Modifier"):
		generator.free()
		var settings := {layout_modifiers = [subject], generate_on_ready = false}
		return Make.with(DungeonGenerator.new(), settings)
	match type.trim_suffix("2D").trim_suffix("3D").trim_prefix("Dungeon"):
		"Generator", "Query", "Marker", "Tile":
			pass
		"Population":
			generator.set("population", subject)
		"SpawnEntry":
			generator.set("population", Make.with(DungeonPopulation.new(), {entries = [subject]}))
		"Floor":
			generator.set("floors", [Make.with(subject, {population = DungeonPopulation.new()})])
		"Role":
			generator.set("room_roles", [Make.with(subject, {id = &"role"})])
		"Surface":
			generator.set("surface_types", [Make.with(subject, {id = &"mud"})])
			generator.set("layout_modifiers", [Make.lake(&"mud")])
		"Piece":
			generator.set("layout", _kit_of(Make.with(subject, {text = ROOM})))
		"Theme":
			theme = subject
		"Brush":
			subject.set("items", [0, 1])
			theme.set("wall_brush", subject)
		"Decoration":
			theme.set("decorations", [Make.with(subject, {brush = brush})])
		"Fog", "Minimap", "Placeholder", "RoomTracker":
			subject.set("generator", generator)
			subject.set_meta("dungeon_spawn", DungeonMapSpawn.new())
			generator.add_child(subject as Node)
		_:
			return null
	generator.set("theme", theme)
	return generator


func _kit_of(piece: Variant) -> Resource:
	return Make.with(DungeonConnectorLayout.new(), {size = Vector2i(32, 24), pieces = [piece]})


## A kit of one painted room, with [param marker] in it.
func _kit_with(marker: Node) -> Resource:
	var is_flat := marker is Node2D
	var room: Node = ClassDB.instantiate("TileMapLayer" if is_flat else "GridMap")
	room.set("tile_set", Make.tile_set(1))
	room.set("mesh_library", Make.mesh_library(["floor"]))
	for x: int in 3:
		if is_flat:
			room.call("set_cell", Vector2i(x, 0), 0, Vector2i.ZERO)
		else:
			room.call("set_cell_item", Vector3i(x, 0, 0), 0)
	room.add_child(marker)
	marker.owner = room
	return _kit_of(
		Make.with(DungeonPiece.new(), {"scene_2d" if is_flat else "scene_3d": Make.scene(room)})
	)
