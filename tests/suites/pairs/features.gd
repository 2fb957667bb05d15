@tool
## The features of the addon, and the settings that turn each on.

const ADDON = "res://addons/dungeon_generator/%s.tres"
const SIZE = Vector2i(40, 36)
const DEPTH = 3

const LAYOUTS = [
	"bsp", "cave", "maze", "room_grid", "pieces", "drawn", "graph", "walker", "script", "example"
]
const OTHERS = [
	"modifiers",
	"roles",
	"secret_doors",
	"locks",
	"floors",
	"storeys",
	"world",
	"digging",
	"fog",
	"minimap",
	"tracker",
	"navigation",
	"saving",
	"async",
	"search",
	"three_quarter",
	"edge_walls",
]
## What a [DungeonFloor] and a generator both have.
const OF_FLOORS = ["layout", "layout_modifiers", "population", "room_roles"]

const DRAWING = """
################################
#........####..........####....#
#........+,,+..........+,,+....#
#........####..........####....#
#........#  #..........#  ######
####+#####  #..........#
   #,#      #..........#  ######
####+###    #..........####....#
#......#    #..........+,,+....#
#......#    #####+#########....#
#......#        #,#       ######
########    #####+#####
            #.........#
            #.........#
            #.........#
            ###########
"""
const GRAPH = "start - hall - crossing - exit\nhall - pantry\ncrossing - cellar\nhall - closet"


## A generator or a world with [param features] on. [param is_3d] counts unless a theme decides.
static func node_with(features, is_3d, seed):
	is_3d = "edge_walls" in features or is_3d and "three_quarter" not in features
	var kind = "World" if "world" in features else "Generator"
	var node = ClassDB.instantiate("Dungeon%s%s" % [kind, "3D" if is_3d else "2D"])
	var settings = settings_of(features)
	var theme = null
	if "three_quarter" in features or "edge_walls" in features:
		theme = load(ADDON % ("themes/panels_3d" if is_3d else "themes/three_quarter_2d"))
	if "floors" in features:
		var level = Make.with(DungeonFloor.new(), settings.merged({min_depth = DEPTH}))
		level.set("theme_3d" if is_3d else "theme_2d", theme)
		Make.with(node, {floors = [level], depth = DEPTH, layout = DungeonWalkerLayout.new()})
	else:
		Make.with(node, settings.merged({theme = theme}))
	node.set("auto_camera", false)
	if "world" in features:
		Make.with(node, {chunk_size = SIZE, use_thread = "async" in features, frame_budget_ms = 50})
	var common = {seed = seed, generate_on_ready = false}
	return Make.with(node, common.merged({build_navigation = "navigation" in features}))


## The properties in [constant OF_FLOORS].
static func settings_of(features):
	var layouts = features.filter(func(it): return it in LAYOUTS).map(layout_of)
	if layouts.is_empty():
		layouts = [layout_of("bsp")]
	var layout = layouts[0]
	if "storeys" in features:
		var stack = {layouts = layouts, size = SIZE, storey_count = maxi(2, layouts.size())}
		layout = Make.with(DungeonStackLayout.new(), stack.merged({open_hall_chance = 1.0}))
	var settings = {layout = layout, layout_modifiers = [], population = null, room_roles = []}
	if "modifiers" in features:
		var lakes = {shore_surface = &"shallows", count = Vector2i(2, 2), diameter = Vector2i(4, 5)}
		var grass = {shape = DungeonSurfaceModifier.SHAPE_PATCHES}
		settings.layout_modifiers = [Make.lake(&"water", lakes), Make.lake(&"grass", grass)]
	if "roles" in features:
		var guard = Make.entry(DungeonMap.SPAWN_SPECIAL_ENEMY, {id = &"guard"})
		settings.room_roles.append(Make.role(&"den", DungeonRole.LOCATION_ANY, {entries = [guard]}))
	if "secret_doors" in features:
		settings.room_roles.append(load(ADDON % "roles/secret"))
	if "locks" in features:
		settings.population = Make.population({lock_count = 1, treasure_count = 2})
	return settings


static func layout_of(feature):
	match feature:
		"bsp":
			# Many rooms and no loops, so that a small map has places for a lock and a secret door.
			var rooms = {min_leaf_size = Vector2i(8, 8), min_room_size = Vector2i(4, 4)}
			var splits = {max_depth = 6, min_split_area = 0, loop_chance = 0.0, size = SIZE}
			return Make.with(DungeonBspLayout.new(), rooms.merged(splits))
		"pieces":
			return Make.with(
				load(ADDON % "presets/connector_temple").duplicate(), {size = SIZE * 2}
			)
		"drawn":
			return Make.drawn(DRAWING)
		"graph":
			return Make.graph(GRAPH)
		"script":
			return Make.with(load(ADDON % "presets/script_temple").duplicate(), {size = SIZE})
		"room_grid":
			return Make.with(
				DungeonRoomGridLayout.new(), {size = SIZE, slot_size = Vector2i(10, 9)}
			)
	var layout = ClassDB.instantiate("Dungeon%sLayout" % feature.to_pascal_case())
	return Make.with(layout, {size = SIZE})


## A node that only makes the maps of [param features], with no [DungeonFloor]. Free it.
static func plain_node(features, seed):
	var settings = settings_of(features).merged({seed = seed})
	settings.depth = DEPTH if "floors" in features else 1
	if "world" in features:
		return Make.with(DungeonWorld2D.new(), settings.merged({chunk_size = SIZE}))
	return Make.with(DungeonGenerator.new(), settings)


## The map of [method plain_node]. For a world, it is that of chunk (0, 0).
static func plain_map(features, seed):
	var node = plain_node(features, seed)
	var map = node.make_chunk_map(Vector2i.ZERO) if "world" in features else node.generate()
	node.free()
	return map
