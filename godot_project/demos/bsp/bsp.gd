extends Demo2D
## Rooms in a binary space partition, painted into the TileMapLayer above the generator.

const PartitionLines := preload("partition_lines.gd")

@onready var _camera: PanZoomCamera = $Camera
@onready var _lines: PartitionLines = $TileMapLayer/PartitionLines


func _toggle() -> void:
	_lines.visible = not _lines.visible


func _on_generated(map: DungeonMap) -> void:
	super(map)
	_lines.show_partitions(map, generator.get_target().tile_set.tile_size)
	_camera.frame(cells_to_global(Rect2i(Vector2i.ZERO, map.size)))
