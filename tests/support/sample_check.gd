extends Node
## An autoload for the sample, in `cargo xtask test-package --platform web.wasm32`.
##
## It opens each entry of the menu, and reports its first map. In a window, it also prints a
## screenshot.

const PATIENCE_MS := 240_000
const FRAMES_BEFORE_SCREENSHOT := 3
## A blank picture has one colour, and a flat floor with walls has a few.
const FEWEST_COLORS := 4

var _deadline := PATIENCE_MS


func _ready() -> void:
	await get_tree().process_frame
	var menu: Script = get_tree().current_scene.get_script()
	var entries: Array = menu.get_script_constant_map()["ENTRIES"]
	for entry: Array in entries:
		var path: String = entry[1]
		_deadline = Time.get_ticks_msec() + PATIENCE_MS
		var map := await _open(path)
		print("package: %s gives %d" % [entry[0], map.get_fingerprint()])
		if DisplayServer.get_name() != "headless":
			await _print_screenshot(path.get_file().get_basename())
	print("package: done")
	get_tree().quit()


# A script error stops a coroutine short of quitting.
func _process(_delta: float) -> void:
	if Time.get_ticks_msec() > _deadline:
		get_tree().quit(1)


## Returns the scene's first map, once the scene shows it.
func _open(path: String) -> DungeonMap:
	var scene: PackedScene = load(path)
	get_tree().unload_current_scene()
	await get_tree().process_frame
	# The games draw their seeds from the global generator.
	seed(1)
	var demo := scene.instantiate()
	for node: Node in demo.find_children("*"):
		node.set(&"use_random_seed", false)
	get_tree().root.add_child(demo)
	get_tree().current_scene = demo
	var map := _map_of(demo)
	while map == null:
		await get_tree().process_frame
		map = _map_of(demo)
	return map


func _map_of(demo: Node) -> DungeonMap:
	for node: Node in demo.find_children("*"):
		if node.get_class().begins_with("DungeonGenerator"):
			return node.call("get_map")
		if node.get_class().begins_with("DungeonWorld"):
			var is_ready: bool = node.call("is_chunk_ready", Vector2i.ZERO)
			return node.call("make_chunk_map", Vector2i.ZERO) if is_ready else null
	return null


func _print_screenshot(title: String) -> void:
	for _frame: int in FRAMES_BEFORE_SCREENSHOT:
		await RenderingServer.frame_post_draw
	var image := get_viewport().get_texture().get_image()
	print("screenshot: %s %s" % [title, Marshalls.raw_to_base64(image.save_png_to_buffer())])
	# The middle has no text or button.
	var colors: Dictionary[Color, bool] = {}
	for y: int in range(image.get_height() >> 2, 3 * image.get_height() >> 2, 3):
		for x: int in range(image.get_width() >> 2, 3 * image.get_width() >> 2, 3):
			colors[image.get_pixel(x, y)] = true
	if colors.size() < FEWEST_COLORS:
		push_error("Expected that %s shows a level" % title)
