extends RefCounted
## Plays one level, and checks that each of its features has its effect.
##
## The features that shape the level add places to visit, such as a key or a dug cell. The features
## that follow the player are then checked in each of those places.

const Features := preload("features.gd")
const Level := preload("level.gd")

const RADIUS = 6

var test
var features
var level
var places = []
## The middle of a room behind a closed secret door.
var hidden = null
var is_done = false

var _fog
var _minimap
var _tracker


func _init(test_case, feature_names, running_level):
	test = test_case
	features = feature_names
	level = running_level


## [param is_baked] means that the level starts by itself.
func run(is_baked = false):
	test.keep(level)
	_add_followers()
	if is_baked or await _generate():
		await level.until_ready()
		await _play()
	level.queue_free()
	is_done = true


func _check(condition, what):
	var title = "%s in %s, seed %d" % [features, level.node.get_class(), level.node.seed]
	return test.check(condition, "%s: %s" % [title, what])


func _add_followers():
	if "fog" in features:
		var type = DungeonFog2D if level.node is Node2D else DungeonFog3D
		_fog = level.follower(type, {radius = RADIUS})
	if "minimap" in features:
		_minimap = level.follower(DungeonMinimap, {fog = _fog})
	if "tracker" in features:
		_tracker = level.follower(DungeonRoomTracker)


func _generate():
	if "search" in features:
		_search()
	if level.is_world:
		return _check(level.node.generate(), "the world starts")
	if "async" not in features:
		return _check(level.node.generate() != null, "a map is made")
	var done = level.node.generate_async()
	_check(level.node.is_generating() and level.map() == null, "the call does not wait")
	return _check(await done != null, "a map is made in the background")


## Takes the seed that a search finds for the statistics of a later seed.
func _search():
	var wanted = Features.plain_map(features, level.node.seed + 2).get_stats()
	var query = DungeonQuery.new()
	for key in ["walkable_cells", "main_path_length", "rooms", "locks"]:
		query.set(key, Vector2i(wanted[key], wanted[key]))
	query.required_role = &"den" if "roles" in features else &""
	var found = level.node.find_seeds(query, 1, 3)
	if _check(found.size() == 1, "the search finds a seed"):
		level.node.seed = found[0]
		_check(query.matches(Features.plain_map(features, found[0])), "the found seed matches")


func _play():
	var expected = Features.plain_map(features, level.node.seed)
	_check(level.map().get_fingerprint() == expected.get_fingerprint(), "it is the settings' map")
	_check(level.map().get_warnings().is_empty(), "it has no warning")
	places = [level.start(), level.end()]
	for feature in features:
		if feature in Features.LAYOUTS:
			_check_layout(feature)
		elif has_method("_check_" + feature):
			await call("_check_" + feature)
	await _check_way()
	if "digging" in features:
		await _dig()
	if "saving" in features:
		await _save_and_load()
	for place in places:
		await _visit(place)
	if hidden != null:
		_check_still_hidden()
	if _tracker and "roles" in features:
		await _clear_den()


func _check_layout(layout):
	var map = level.map()
	var others = features.map(
		func(it): return it if it != layout else "cave" if it == "bsp" else "bsp"
	)
	_check(
		map.to_text() != Features.plain_map(others, map.seed).to_text(), layout + " shapes the map"
	)
	if layout == "pieces":
		var roots = level.node.find_children("Piece*", "", true, false)
		_check(roots.any(func(it): return it.has_meta("dungeon_piece")), "scenes are placed")
	elif layout == "graph":
		_check(map.get_room_named("cellar") != null, "the rooms have their names")


func _check_modifiers():
	for storey in level.map().get_storey_count():
		var map = level.map().get_storey(storey)
		var water = map.get_surface_cells(&"water")
		_check(water and not water.any(map.is_walkable), "storey %d has deep water" % storey)
		var shore = map.get_surface_cells(&"shallows") + map.get_surface_cells(&"grass")
		shore = shore.filter(func(it): return not map.find_path(map.start, it).is_empty())
		if _check(not shore.is_empty(), "there is a surface to walk on"):
			places.append(level.place_of(shore[0], storey))


func _check_roles():
	var guards = level.map().get_spawns().filter(func(it): return it.entry_id == &"guard")
	if _check(guards.size() == 1 and level.spawn_node(guards[0]) != null, "the guard is spawned"):
		_check(level.map().get_areas()[guards[0].area].role_id == &"den", "the guard is in the den")
		places.append(level.place_of(guards[0].cell, guards[0].storey))


func _check_secret_doors():
	var door = _secret_door()
	if not _check(door != null, "there is a secret door"):
		return
	var room = level.map().get_rooms_of(&"secret")[0]
	var place = level.place_of(door.cells[0], door.storey)
	hidden = level.place_of(room.center, room.storey)
	places.append(level.beside(place, -door.facing))
	await level.stand_on(places[-1])
	_check(level.is_barred(places[-1], place), "the secret door is a wall")
	_check(
		level.map().find_storey_path(level.start(), hidden).is_empty(), "no path leads behind it"
	)


func _secret_door():
	var doors = level.map().get_doors().filter(func(it): return it.is_secret)
	return doors[0] if doors else null


func _check_locks():
	var spawns = level.map().get_spawns()
	var locks = spawns.filter(func(it): return it.kind == DungeonMap.SPAWN_LOCK)
	var keys = spawns.filter(func(it): return it.kind == DungeonMap.SPAWN_KEY)
	if not _check(locks and keys.size() == 1, "there is a lock and its key"):
		return
	_check((locks + keys).all(func(it): return level.spawn_node(it) != null), "both are spawned")
	var map = level.map().get_storey(keys[0].storey)
	var shut = (
		locks.filter(func(it): return it.storey == keys[0].storey).map(func(it): return it.cell)
	)
	_check(
		not map.find_path(map.start, keys[0].cell, shut).is_empty(), "the key lies before its lock"
	)
	places.append(level.place_of(keys[0].cell, keys[0].storey))


func _check_floors():
	_check(level.map().depth == Features.DEPTH, "the map has the depth of the floor")


func _check_storeys():
	var stair = level.map().get_stairs()[0]
	_check(level.end().y == level.map().get_storey_count() - 1, "the exit is on the last storey")
	places.append(level.place_of(stair.to, stair.storey + 1))


func _check_world():
	for way in Level.WAYS:
		var far = Worlds.floor_in(level.node, way)
		_check(
			not level.node.find_path(level.node.start, far).is_empty(), "the next chunk is reached"
		)


func _check_three_quarter():
	var walls = level.ground(level.end()).find_child("*Walls", false, false)
	var is_face = func(cell):
		var data = walls.get_cell_tile_data(cell)
		return "face" in walls.tile_set.get_terrain_name(data.terrain_set, maxi(data.terrain, 0))
	var cells = walls.get_used_cells().filter(
		func(it): return walls.get_cell_tile_data(it).terrain >= 0
	)
	_check(walls.y_sort_enabled and cells.any(is_face), "the walls have sorted faces")


func _check_edge_walls():
	var edges = level.ground(level.end()).find_child("*Edges", false, false)
	_check(edges != null and not edges.get_used_cells().is_empty(), "panels stand on the edges")


## The way from the start to the end has a floor, nothing bars it, and the rock beside it is solid.
func _check_way():
	for storey in level.map().get_storey_count():
		var map = level.map().get_storey(storey)
		var goal = level.cell(level.end()) if level.is_world else map.exit
		var obstacles = level.node.callv("get_obstacle_cells", [] if level.is_world else [storey])
		var way = map.find_path(map.start, goal, obstacles).map(level.place_of.bind(storey))
		if not _check(not way.is_empty(), "a way leads through storey %d" % storey):
			continue
		await level.stand_on(way[0])
		var is_bad = func(index):
			return not level.has_floor(way[index]) or level.is_barred(way[index - 1], way[index])
		var bad = range(1, way.size()).filter(is_bad).map(func(index): return way[index])
		_check(bad.is_empty(), "the way can be walked at %s" % [bad.slice(0, 3)])
		var gaps = []
		for place in way:
			for side in Level.WAYS.filter(func(it): return map.is_rock(level.cell(place) + it)):
				var rock = level.beside(place, side)
				if not level.is_walkable(rock) and not level.is_barred(place, rock):
					gaps.append(rock)
		_check(gaps.is_empty(), "walls stand at %s" % [gaps.slice(0, 3)])


## Digs into a wall near the end, and opens the secret door.
func _dig():
	var wall = _dig_near(level.end())
	if not _check(wall != null, "a wall can be dug"):
		return
	places.append(wall[1])
	await level.stand_on(wall[0])
	_check(level.is_walkable(wall[1]), "the dug cell is floor")
	var is_open = func(): return level.has_floor(wall[1]) and not level.is_barred(wall[0], wall[1])
	_check(await level.comes_true(is_open), "the dug cell %s can be entered" % wall[1])
	if hidden != null:
		var door = _secret_door()
		_check(level.dig(door.cells.map(level.place_of.bind(door.storey))), "the secret door opens")
		places.append(hidden)
		hidden = null


## Returns the floor cell and the wall beside it that was dug. The walls of a piece are refused.
func _dig_near(place):
	var map = level.flat(place)
	var cells = Storeys.floor_of(map).filter(
		func(it): return map.get_area_at(it).role_id.is_empty()
	)
	var from = level.cell(place)
	cells.sort_custom(func(one, other): return one.distance_to(from) < other.distance_to(from))
	var obstacles = level.node.callv("get_obstacle_cells", [] if level.is_world else [place.y])
	for cell in cells.filter(func(it): return it not in obstacles):
		var is_wall = func(it): return map.get_cell(cell + it) == DungeonMap.CELL_WALL
		for way in Level.WAYS.filter(is_wall):
			var pair = [cell, cell + way].map(level.place_of.bind(place.y))
			if not map.find_path(from, cell).is_empty() and level.dig([pair[1]]):
				return pair
	return null


func _save_and_load():
	var node = level.node
	await level.stand_on(level.end())
	var memory = _fog if _fog else _minimap
	var revealed = memory.save_revealed() if memory else ""
	var cells = MapEdits.cells_below(level.ground(level.end()))
	var spawns = Storeys.spawn_nodes(node).size()
	var text = node.save_changes() if level.is_world else level.map().to_json()
	node.clear()
	_check(
		node.load_changes(text) if level.is_world else node.apply(DungeonMap.from_json(text)),
		"it loads"
	)
	if node is Node2D and not level.is_world:
		node.visible_storey = level.end().y
	if memory:
		_check(
			memory.restore_revealed(revealed) and memory.save_revealed() == revealed,
			"so does the memory"
		)
	await level.until_ready()
	var difference = MapEdits.difference(MapEdits.cells_below(level.ground(level.end())), cells)
	_check(difference.is_empty(), "the loaded level looks the same " + difference)
	_check(Storeys.spawn_nodes(node).size() == spawns, "it has the same spawns")


func _visit(place):
	await level.stand_on(place)
	var map = level.flat(place)
	var cell = level.cell(place)
	_check(level.is_walkable(place) and level.has_floor(place), "%s has a floor" % place)
	if "navigation" in features:
		_check(
			await level.comes_true(level.agent_arrives.bind(place)), "an agent gets to %s" % place
		)
	if _fog:
		var seen = _fog.get_visible_cells(place.y).filter(Rect2i(Vector2i.ZERO, map.size).has_point)
		var expected = map.get_visible_cells(cell, RADIUS)
		seen.sort()
		expected.sort()
		_check(cell in seen and seen == expected, "the fog shows what is seen from %s" % place)
	if _minimap:
		var is_shown = (
			_minimap.is_revealed(cell, place.y) and _minimap.get_shown_storey() == place.y
		)
		_check(is_shown, "the minimap reveals %s" % place)
	if _tracker:
		await _check_tracked(place)


## Walks into the room that is nearest to [param place].
func _check_tracked(place):
	var rooms = level.flat(place).get_rooms()
	if hidden != null:
		rooms = rooms.filter(func(it): return it.role_id != &"secret")
	var distance = func(room): return room.center.distance_to(level.cell(place))
	rooms.sort_custom(func(one, other): return distance.call(one) < distance.call(other))
	await level.stand_on(level.place_of(rooms[0].center, place.y))
	var room = _tracker.get_room()
	var is_right = room != null and (room.id == rooms[0].id or room.chunk != Vector2i.ZERO)
	_check(is_right and room.role_id == rooms[0].role_id, "the room near %s is tracked" % place)


func _check_still_hidden():
	if "navigation" in features:
		_check(not level.agent_arrives(hidden), "no agent gets into the secret room")
	for memory in [_fog, _minimap].filter(func(it): return it != null):
		_check(not memory.is_revealed(level.cell(hidden), hidden.y), "the secret room stays unseen")


func _clear_den():
	var den = level.map().get_rooms_of(&"den")[0]
	var cleared = []
	_tracker.room_cleared.connect(func(room): cleared.append(room.role_id))
	for index in den.spawns:
		level.spawn_node(level.map().get_spawns()[index]).queue_free()
	_check(await level.comes_true(func(): return cleared == [&"den"]), "the den is cleared")
