extends Pictures
## A screenshot of the menu and of each demo, as it opens.

const Menu := preload("res://menu/menu.gd")


func _draw_all() -> void:
	await _save_scene("res://menu/menu.tscn")
	for entry: Array in Menu.ENTRIES:
		var path: String = entry[1]
		await _save_scene(path)


func _save_scene(path: String) -> void:
	var scene: PackedScene = load(path)
	var demo := scene.instantiate()
	for fog: DungeonFog2D in demo.find_children("*", "DungeonFog2D"):
		fog.fade_seconds = 0.0
	await save_node("demos/" + path.get_file().get_basename(), demo)
