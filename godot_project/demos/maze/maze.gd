extends Demo2D
## A maze with rooms. The theme's decoration goes on a layer of its own, so it can be hidden.

@onready var _camera: PanZoomCamera = $Camera


func _toggle() -> void:
	generator.decoration_layer.visible = not generator.decoration_layer.visible


func _on_generated(map: DungeonMap) -> void:
	super(map)
	_camera.frame(cells_to_global(Rect2i(Vector2i.ZERO, map.size)))
