extends SceneTree
## Plays every entry of the menu with real input events: [code]cargo xtask test --sample[/code].
##
## Any logged error fails the run, so a check only has to log one.

const Menu := preload("res://menu/menu.gd")
const MIDDLE := Vector2(640.0, 360.0)
const PATIENCE_FRAMES := 600
const WALKS: Dictionary[Vector2i, Key] = {
	Vector2i.LEFT: KEY_LEFT, Vector2i.RIGHT: KEY_RIGHT, Vector2i.UP: KEY_UP, Vector2i.DOWN: KEY_DOWN
}

var _title := "Menu"


func _initialize() -> void:
	await process_frame
	root.size = MIDDLE * 2.0
	var main_scene: String = ProjectSettings.get_setting("application/run/main_scene")
	change_scene_to_file(main_scene)
	await _until(_shows.bind(DemoHud.MENU), "the menu opens")
	for entry: Array in Menu.ENTRIES:
		_title = entry[0]
		var path: String = entry[1]
		await _tap(KEY_ENTER)
		await _until(_shows.bind(path), "it opens with a map")
		await _check_own_behavior(path.get_file())
		await _check_playback()
		await _send_every_input()
		await _pick_every_preset()
		await _tap(KEY_ESCAPE)
		await _until(_shows.bind(DemoHud.MENU), "Esc leads back to the menu")
		await _tap(KEY_DOWN)
		print("Played ", _title)
	quit()


func _check_own_behavior(file: String) -> void:
	match file:
		"bsp.tscn":
			await _check_new_map(_tap.bind(KEY_R), "R")
			await _check_toggle("PartitionLines")
			await _check_pan_and_zoom()
		"canvases.tscn":
			var first := _map()
			await _until(func() -> bool: return _map() != first, "it rebuilds by itself")
		"cave.tscn":
			await _check_new_map(_click.bind(MOUSE_BUTTON_LEFT), "a click")
			await _check_typed_seed()
			await _check_open_cells_only()
		"maze.tscn":
			await _check_toggle("Decoration")
			_check(
				(_find("Decoration") as TileMapLayer).get_used_rect().has_area(), "it is decorated"
			)
		"room_grid.tscn":
			await _check_camera_flip()
		"connector.tscn":
			await _check_new_map(_tap.bind(KEY_R), "R")
			await _check_overlays_and_kits()
		"walker.tscn", "example.tscn", "script.tscn":
			await _check_new_map(_tap.bind(KEY_R), "R")
		"modifiers.tscn":
			await _check_switches()
		"first_person.tscn":
			await _check_walking_by_torchlight()
		"mine_2d.tscn", "mine_3d.tscn":
			await _check_digging()


func _check_new_map(action: Callable, what: String) -> void:
	var before := _map().seed
	await action.call()
	_check(_map().seed != before, what + " gives a new seed")
	_check((_find("Seed") as LineEdit).text == str(_map().seed), "the seed is shown")


func _check_switches() -> void:
	for switch: CheckButton in _find("Switches").get_children():
		var before := _map().get_fingerprint()
		await _click(MOUSE_BUTTON_LEFT, switch.get_global_rect().get_center())
		_check(_map().get_fingerprint() != before, switch.text + " changes the map")


func _check_walking_by_torchlight() -> void:
	var has_lights := func() -> bool:
		return not current_scene.find_children("*", "OmniLight3D", true, false).is_empty()
	await _until(has_lights, "torches give light")
	var player := _find("Player") as CharacterBody3D
	var start := player.position
	await _send_key(KEY_UP, true)
	await _until(
		func() -> bool: return player.position.distance_to(start) > 0.5, "the player walks"
	)
	await _send_key(KEY_UP, false)
	await _check_new_map(_tap.bind(KEY_R), "R")


func _check_digging() -> void:
	await _until(_find("Player").can_process, "the player is let in")
	for is_pressed: bool in [true, false]:
		await _send_key(KEY_SPACE, is_pressed)
		await _send_key(KEY_UP, is_pressed)
		await _until(func() -> bool: return _map().is_edited, "the pickaxe digs")


func _check_playback() -> void:
	var bar := _find("Playback") as Control
	if bar and bar.visible:
		await _tap(KEY_P)
		_check(not (_find("Step") as Label).text.is_empty(), "P plays the steps and names them")


func _check_toggle(node_name: String) -> void:
	await _tap(KEY_T)
	_check(not (_find(node_name) as CanvasItem).visible, "T hides " + node_name)


func _check_pan_and_zoom() -> void:
	var camera := root.get_camera_2d()
	var before := Rect2(camera.position, camera.zoom)
	await _tap(KEY_RIGHT)
	_check(camera.position.x > before.position.x, "an arrow pans")
	await _click(MOUSE_BUTTON_WHEEL_UP)
	_check(camera.zoom > before.size, "the wheel zooms")


func _check_typed_seed() -> void:
	var field := _find("Seed") as LineEdit
	await _click(MOUSE_BUTTON_LEFT, field.get_global_rect().get_center())
	# R and T are also the demo's keys.
	for key: Key in [KEY_R, KEY_A, KEY_T, KEY_ENTER]:
		await _tap(key)
	var twin := DungeonGenerator.new()
	twin.seed_text = "RAT"
	_check(_map().seed == twin.generate().seed and field.text == "RAT", "typed text is the seed")
	twin.free()


func _check_open_cells_only() -> void:
	var grid := _find("GridMap") as GridMap
	for has_walls: bool in [false, true, false]:
		var open_cells: int = _map().get_stats()["walkable_cells"]
		_check((grid.get_used_cells().size() != open_cells) == has_walls, "only T adds walls")
		await _tap(KEY_T)


func _check_overlays_and_kits() -> void:
	var generator := _find("Generator") as DungeonGenerator2D
	var label := (_find("FloorLabel") as Label).text
	var profile: String = _map().get_stats()["profile"]
	_check(profile.capitalize() in label and str(_map().seed) in label, "the floor is labelled")
	_check(generator.get_spawn_node(0) != null, "the population is shown")
	await _tap(KEY_T)
	await _tap(KEY_H)
	var both := DungeonGenerator2D.OVERLAY_PIECES | DungeonGenerator2D.OVERLAY_SCORES
	_check(generator.overlays == both, "T outlines the pieces and H shows the scores")
	for is_authored: bool in [true, true, false]:
		await _tap(KEY_K)
		var pieces := generator.get_target().find_children("Piece*", "", false, false)
		_check(pieces.is_empty() != is_authored, "K goes through both kits and back")


func _check_camera_flip() -> void:
	var generator := _find("Generator") as DungeonGenerator2D
	var room := _map().get_area_at(_map().start)
	var way := room.exits[0]
	var shows_next_room := func() -> bool:
		var area := _map().get_area_at(generator.global_to_cell(root.get_camera_2d().position))
		return area and area.slot == room.slot + way
	await _send_key(WALKS[way], true)
	await _until(shows_next_room, "the camera follows through an exit")
	await _send_key(WALKS[way], false)


func _send_every_input() -> void:
	for action: StringName in InputMap.get_actions():
		for event: InputEvent in InputMap.action_get_events(action):
			if event is InputEventKey and not action.begins_with("ui_"):
				await _tap((event as InputEventKey).physical_keycode)
	for button: MouseButton in range(MOUSE_BUTTON_LEFT, MOUSE_BUTTON_WHEEL_DOWN + 1):
		await _click(button)


func _pick_every_preset() -> void:
	var presets := _find("Presets") as OptionButton
	if presets == null or not presets.visible:
		return
	_check(presets.item_count > 1, "it lists presets")
	for index: int in range(1, presets.item_count):
		var before := _map().get_fingerprint()
		presets.item_selected.emit(index)
		await _until(
			func() -> bool: return _map() and _map().get_fingerprint() != before,
			"a preset generates"
		)


func _shows(path: String) -> bool:
	return current_scene and current_scene.scene_file_path == path and _map() != null


func _find(node_name: String) -> Node:
	return current_scene.find_child(node_name)


## The map of the first generator in the scene, or the first chunk of a world.
func _map() -> DungeonMap:
	for node: Node in current_scene.find_children("*"):
		if node.get_class().begins_with("DungeonGenerator"):
			return node.call("get_map")
		if node.get_class().begins_with("DungeonWorld"):
			return node.call("make_chunk_map", Vector2i.ZERO)
	return null


func _tap(key: Key) -> void:
	await _send_key(key, true)
	await _send_key(key, false)


func _send_key(key: Key, pressed: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.unicode = key if key < KEY_SPECIAL else 0
	event.pressed = pressed
	await _send(event)


func _click(button: MouseButton, position: Vector2 = MIDDLE) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = button
		event.position = position
		event.pressed = pressed
		await _send(event)


func _send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	await process_frame
	await process_frame


func _until(condition: Callable, expectation: String) -> void:
	for _frame: int in PATIENCE_FRAMES:
		if condition.call():
			return
		await physics_frame
	_check(false, expectation)


func _check(condition: bool, expectation: String) -> void:
	if not condition:
		push_error("%s: expected that %s" % [_title, expectation])
