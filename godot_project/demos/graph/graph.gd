extends TextDemo
## One flow of rooms in many shapes. The graph's text can be edited beside the level.


func _toggle() -> void:
	generator.overlays ^= DungeonGenerator2D.OVERLAY_NAMES
