extends SubViewport
## A running level with a player, in a physics space and a navigation map of its own. It gives one
## interface to a flat level, a level with storeys and chunk (0, 0) of a world.
##
## A place is Vector3i(x, storey, y).

const WAYS = [Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT, Vector2i.UP]

## The generator or the world.
var node
var player
var is_world


func _init(generator, scene = generator):
	node = generator
	is_world = node.has_method("make_chunk_map")
	own_world_3d = true
	player = Node3D.new() if node is Node3D else Node2D.new()
	add_child(player)
	add_child(scene)
	if is_world:
		node.follow = player


func follower(type, properties = {}):
	var added = Make.with(type.new(), properties.merged({generator = node, follow = player}))
	add_child(added)
	return added


func until_ready():
	if is_world:
		await Worlds.visit(node, Vector2i.ZERO)
	else:
		await node.level_ready
	await get_tree().physics_frame


func map():
	return node.make_chunk_map(Vector2i.ZERO) if is_world else node.get_map()


func flat(place):
	return map().get_storey(place.y)


func cell(place):
	return Vector2i(place.x, place.z)


func place_of(cell_on_map, storey):
	return Vector3i(cell_on_map.x, storey, cell_on_map.y)


func beside(place, way):
	return place + place_of(way, 0)


func start():
	return place_of(map().start, 0)


## The exit, or a way into the next chunk.
func end():
	return place_of(map().get_openings()[0] if is_world else map().exit, map().exit_storey)


func is_walkable(place):
	return (node if is_world else flat(place)).is_walkable(cell(place))


func position_of(place):
	return (
		node.cell_to_global(cell(place)) if is_world else node.cell_to_global(cell(place), place.y)
	)


func ground(place):
	return node.get_chunk_target(Vector2i.ZERO) if is_world else node.get_storey_target(place.y)


func dig(places):
	var cells = places.map(cell)
	return node.dig_map_cells(cells) if is_world else node.dig_map_cells(cells, places[0].y)


func spawn_node(spawn):
	var nodes = Worlds.spawns_of(node, Vector2i.ZERO) if is_world else Storeys.spawn_nodes(node)
	nodes = nodes.filter(func(it): return it.get_meta("dungeon_spawn").index == spawn.index)
	return nodes[0] if nodes.size() == 1 else null


func stand_on(place):
	var changes_storey = node is Node2D and not is_world and maxi(node.visible_storey, 0) != place.y
	if changes_storey:
		node.visible_storey = place.y
	player.global_position = position_of(place)
	for _frame in 3 if changes_storey else 1:
		await get_tree().physics_frame
	for _frame in 2:
		await get_tree().process_frame


## Whether something solid lies between the middles of two cells of the player's storey.
func is_barred(from, to):
	var ends = [from, to].map(position_of)
	if node is Node2D:
		var line = PhysicsRayQueryParameters2D.create(ends[0], ends[1])
		return not node.get_world_2d().direct_space_state.intersect_ray(line).is_empty()
	var ray = PhysicsRayQueryParameters3D.create(ends[0] + Vector3.UP, ends[1] + Vector3.UP)
	return not node.get_world_3d().direct_space_state.intersect_ray(ray).is_empty()


## Whether a body finds ground there. In 2D, whether a tile is painted.
func has_floor(place):
	if node is Node2D:
		var layers = [ground(place)] + ground(place).find_children("*", "TileMapLayer", true, false)
		var has_tile = func(layer):
			return (
				layer.get_cell_source_id(layer.local_to_map(layer.to_local(position_of(place))))
				>= 0
			)
		return layers.any(has_tile)
	var at = position_of(place)
	var ray = PhysicsRayQueryParameters3D.create(at + Vector3.UP * 0.5, at + Vector3.DOWN * 0.5)
	return not node.get_world_3d().direct_space_state.intersect_ray(ray).is_empty()


## Whether the navigation mesh leads all the way. In 2D, a path starts on the storey of its end.
func agent_arrives(to):
	var from = start() if node is Node3D or to.y == 0 else place_of(flat(to).start, to.y)
	var server = NavigationServer2D if node is Node2D else NavigationServer3D
	var world = node.get_world_2d() if node is Node2D else node.get_world_3d()
	var path = server.map_get_path(world.navigation_map, position_of(from), position_of(to), true)
	if path.is_empty() or node.global_to_cell(path[-1]) != cell(to):
		return false
	return is_world or node.global_to_storey(path[-1]) == to.y


## Waits for a condition that needs a few physics frames. Returns whether it holds.
func comes_true(condition):
	var deadline = Time.get_ticks_msec() + Worlds.PATIENCE_MS
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await get_tree().physics_frame
	return condition.call()
