extends Pictures
## The ready-made roles on four layouts, and a fight in the room-by-room game.

const TILE := 16.0
const PIXELS := 7
const SIZE := Vector2i(64, 41)


func _draw_all() -> void:
	var grid := changed(DungeonRoomGridLayout.new(), {room_count = Vector2i(11, 11)})
	var layouts: Dictionary[String, Resource] = {
		"BSP": DungeonBspLayout.new(),
		"Cave": DungeonCaveLayout.new(),
		"Maze": DungeonMazeLayout.new(),
		"Room grid": grid,
	}
	var images: Dictionary[String, Image] = {}
	for caption: String in layouts:
		images[caption] = await render(_generator(layouts[caption]), SIZE * PIXELS)
	await save_sheet("roles/layouts", images, 2)

	var scene: PackedScene = load("res://room_game/room_game.tscn")
	var game := scene.instantiate()
	(game.get_node("Dungeon") as DungeonGenerator2D).generated.connect(
		_visit_boss.bind(game), CONNECT_DEFERRED
	)
	await save_node("roles/boss", game)


func _generator(layout: Resource) -> DungeonGenerator2D:
	var generator := DungeonGenerator2D.new()
	generator.layout = changed(layout, {size = SIZE})
	for id: String in ["start", "boss", "shop", "treasure"]:
		generator.room_roles.append(load("res://addons/dungeon_generator/roles/%s.tres" % id))
	generator.overlays = DungeonGenerator2D.OVERLAY_ROLES | DungeonGenerator2D.OVERLAY_MAIN_PATH
	generator.scale = Vector2.ONE * PIXELS / TILE
	generator.seed = 1
	generator.generate()
	return generator


func _visit_boss(map: DungeonMap, game: Node) -> void:
	var dungeon: DungeonGenerator2D = game.get_node("Dungeon")
	var room := map.get_rooms_of(&"boss")[0]
	var cell := room.rect.position + Vector2i(2, 4)
	(game.get_node("Player") as Node2D).position = dungeon.cell_to_global(cell)
	(game.get_node("Hud") as GameHud).minimap.reveal_all()
