extends TestCase
## Secret doors from a role, a graph and a drawing.

const SECRET = preload("res://addons/dungeon_generator/roles/secret.tres")


func generator_with(properties):
	return keep(Make.with(DungeonGenerator.new(), properties.merged({generate_on_ready = false})))


func secret_doors(map):
	return map.get_doors().filter(func(door): return door.is_secret)


func test_the_ready_made_role_hides_a_room_in_every_layout():
	for type in [
		DungeonBspLayout,
		DungeonCaveLayout,
		DungeonMazeLayout,
		DungeonRoomGridLayout,
		DungeonConnectorLayout,
		DungeonGraphLayout,
	]:
		var map = generator_with({layout = type.new(), room_roles = [SECRET], seed = 3}).generate()
		var room = map.get_rooms_of(&"secret")[0]
		check_eq([secret_doors(map).size(), room.spawns.size()], [1, 2])
		check_eq(map.get_cell(secret_doors(map)[0].cells[0]), DungeonMap.CELL_WALL)
		check_eq(map.find_path(map.start, room.center), [])
		check(map.get_distance(room.center) > 0)
		check_eq(map.get_warnings(), PackedStringArray())


func test_a_secret_link_is_saved_and_drawn():
	var layout = Make.with(DungeonGraphLayout.new(), {text = "start - exit\nstart ~ stash"})
	var map = generator_with({layout = layout}).generate()
	var door = secret_doors(map)[0]
	check_eq(door.areas[0], map.get_room_named("start").id)
	var drawing = Make.with(DungeonDrawnLayout.new(), {text = map.to_drawing()})
	var redrawn = generator_with({layout = drawing}).generate()
	for copy in [DungeonMap.from_json(map.to_json()), redrawn]:
		check_eq(copy.get_fingerprint(), map.get_fingerprint())
		var own = secret_doors(copy)[0]
		check_eq([own.cells, own.facing, own.areas], [door.cells, door.facing, door.areas])
