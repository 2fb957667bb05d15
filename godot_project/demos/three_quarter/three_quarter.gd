extends Demo2D
## Walls with high faces, and a knight who walks before and behind them.
##
## The scene's root has Y Sort Enabled, and the generator sorts its own layers.

@onready var _knight: Node2D = $Knight
@onready var _theme: DungeonTheme2D = generator.theme.duplicate()


func _toggle() -> void:
	_theme.wall_face_height = _theme.wall_face_height % 3 + 1
	generator.theme = _theme
	var place := _knight.position
	generator.generate()
	_knight.position = place


func _on_generated(map: DungeonMap) -> void:
	super(map)
	_knight.position = generator.cell_to_global(map.start)
