extends TestCase

const FIXTURE = "res://fixtures/saves/every_field_v1"
const ROLES_FIXTURE = "res://fixtures/saves/roles_v2"


func fixture_text():
	return FileAccess.get_file_as_string(FIXTURE + ".json").strip_edges()


func generator_of(type):
	var population = Make.with(DungeonPopulation.new(), {gate_count = 2, lock_count = 1})
	return keep(Make.with(type.new(), {population = population, generate_on_ready = false}))


func through_file(resource, extension):
	var path = "user://saving." + extension
	check_eq(ResourceSaver.save(resource, path), OK)
	var loaded = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	DirAccess.remove_absolute(path)
	return loaded


func through_godots_json(map):
	var file = JSON.stringify({level = JSON.parse_string(map.to_json())}, "  ")
	return DungeonMap.from_json(JSON.stringify(JSON.parse_string(file).level))


## Every painted cell, and the name and place of every spawn.
func level_of(generator):
	var cells = []
	for child in generator.get_children(true):
		if child is TileMapLayer or child is GridMap:
			cells.append(Make.cells_of(child))
	var nodes = generator.get_map().get_spawns().map(
		func(spawn): return generator.get_spawn_node(spawn.index)
	)
	return [cells, nodes.map(func(node): return node and [node.name, node.transform])]


func test_version_1_opens_in_every_form():
	var scene = keep(load(FIXTURE + ".tscn").instantiate())
	var maps = [load(FIXTURE + ".tres"), load(FIXTURE + ".res"), scene.get_meta("map")]
	for map in maps + [DungeonMap.from_json(fixture_text())]:
		check_eq(map.to_json(), fixture_text())
		check_eq([map.seed, map.depth], [-9223372036854775807, 9223372036854775807])


func test_version_2_opens_in_every_form_and_is_shown():
	var text = FileAccess.get_file_as_string(ROLES_FIXTURE + ".json").strip_edges()
	var ware = Make.entry(DungeonMap.SPAWN_ITEM, {id = &"ware"})
	var roles = [Make.role("shop", DungeonRole.LOCATION_ANY, {entries = [ware]})]
	var maps = [load(ROLES_FIXTURE + ".tres"), load(ROLES_FIXTURE + ".res")]
	for map in maps + [through_godots_json(DungeonMap.from_json(text))]:
		check_eq(map.to_json(), text)
		check_eq(map.get_rooms().map(func(room): return room.role_id), [&"", &"", &"shop", &"goal"])
		for type in [DungeonGenerator2D, DungeonGenerator3D]:
			var generator = Make.with(generator_of(type), {population = null, room_roles = roles})
			check(generator.apply(map))
			check_eq(level_of(generator)[1].filter(func(node): return node != null).size(), 8)


func test_pieces_come_back():
	var map = DungeonMap.from_json(fixture_text())
	var connectors = [
		{"cells": [Vector2i(8, 1)], "facing": Vector2i.LEFT, "is_open": true},
		{"cells": [Vector2i(10, 0)], "facing": Vector2i.UP, "is_open": false},
	]
	var lair = {
		"id": &"lair",
		"kind": DungeonMap.AREA_ROOM,
		"cell": Vector2i(8, 0),
		"rect": Rect2i(8, 0, 5, 4),
		"turns": 1,
		"mirrored": true,
		"is_authored": true,
		"connectors": connectors,
	}
	check_eq(map.get_pieces(), [lair])
	check_eq(map.get_rooms().map(func(room): return room.piece_id), [&"", &"lair"])
	check_eq(map.get_stats().profile, "many_small")


func test_a_saved_map_rebuilds_the_same_level():
	for type in [DungeonGenerator2D, DungeonGenerator3D]:
		var first = Make.with(generator_of(type), {seed = (1 << 63) - 1, depth = 3})
		var map = first.generate()
		var level = level_of(first)
		check(level[0][0].size() > 500 and level[1].size() > 20)
		var copies = [through_godots_json(map), map.duplicate(), map.duplicate(true)]
		for copy in copies + [through_file(map, "tres"), through_file(map, "res")]:
			var second = generator_of(type)
			check(copy != map and second.apply(copy))
			check_eq(copy.to_json(), map.to_json())
			check_eq(level_of(second), level)


func test_godots_json_class_keeps_every_field():
	var map = DungeonMap.from_json(fixture_text())
	check_eq(through_godots_json(map).to_json(), fixture_text())
	var from_windows = char(0xFEFF) + fixture_text().replace("\n", "\r\n")
	check_eq(DungeonMap.from_json(from_windows).to_json(), fixture_text())


func test_a_scene_keeps_a_map_in_a_property():
	var script = GDScript.new()
	script.source_code = "extends Node\n@export var map: DungeonMap"
	script.reload()
	var scene = PackedScene.new()
	scene.pack(keep(Make.with(script.new(), {map = DungeonMap.from_json(fixture_text())})))
	for extension in ["tscn", "scn"]:
		check_eq(keep(through_file(scene, extension).instantiate()).map.to_json(), fixture_text())


func test_a_map_changes_only_when_its_file_is_reloaded():
	var path = "user://reloaded.tres"
	ResourceSaver.save(DungeonMap.from_json(fixture_text()), path)
	var map = load(path)
	var other = generator_of(DungeonGenerator).generate()
	expect_error("does not change once made")
	map.stored_json = other.to_json()
	check_eq(map.to_json(), fixture_text())
	ResourceSaver.save(other, path)
	ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)
	check_eq(map.to_json(), other.to_json())
	DirAccess.remove_absolute(path)


func test_a_bad_text_gives_null_and_its_cause():
	var causes = {
		fixture_text().left(300): "EOF while parsing",
		fixture_text().replace('"#############"', '"#.###########"'): "border is open at (1, 0)",
		fixture_text().replace('"width":13', '"width":99999'): "from 1 to 4096",
		fixture_text().replace('"format_version":1', '"format_version":3'): "Update the addon",
	}
	for text in causes:
		expect_error(causes[text])
		check_eq(DungeonMap.from_json(text), null)
		check_contains(DungeonMap.get_json_error(text), causes[text])
	check_eq(DungeonMap.get_json_error(fixture_text()), "")


func test_a_newer_resource_is_empty_but_is_not_lost():
	var map = DungeonMap.new()
	expect_error("Update the addon")
	map.stored_json = '{"format_version": 3}'
	check_eq(map.size, Vector2i.ZERO)
	check_eq(through_file(map, "tres").stored_json, '{"format_version": 3}')


func test_an_empty_map_answers_every_call():
	var map = through_file(DungeonMap.new(), "tres")
	check_eq([map.to_image(), map.get_pieces(), map.get_stats().loops], [null, [], 0])
	check_eq(map.find_path(Vector2i.ZERO, Vector2i.ZERO), [])
	check_eq(map.make_astar_grid().region, Rect2i())
	expect_error("The map is empty")
	check_eq(map.to_json(), "")


func test_a_changed_character_is_refused_or_paints():
	var generators = [generator_of(DungeonGenerator2D), generator_of(DungeonGenerator3D)]
	var looked_up = RegEx.create_from_string('"entry_id":"[^"]*",|"is_authored":true,')
	var original = looked_up.sub(fixture_text(), "", true)
	var loaded = 0
	for place in original.length():
		for symbol in ["0", "2", ".", "-", "B"]:
			var text = original.left(place) + symbol + original.substr(place + 1)
			if DungeonMap.get_json_error(text).is_empty():
				loaded += 1
				check(generators[loaded % 2].apply(DungeonMap.from_json(text)), text)
	check(loaded > 100, "%d loaded" % loaded)
