class_name OverviewDemo
extends Demo2D
## A demo that shows the whole level. The T key shows its areas.

@onready var camera: PanZoomCamera = $Camera


func _toggle() -> void:
	generator.overlays ^= DungeonGenerator2D.OVERLAY_AREAS


func _on_generated(map: DungeonMap) -> void:
	super(map)
	camera.frame(_view_of(cells_to_global(Rect2i(Vector2i.ZERO, map.size))))


## What the camera shows, for a level with that rectangle.
func _view_of(level: Rect2) -> Rect2:
	return level
