extends Node2D
## Outlines the parts of a binary space partition, in a colour for each depth.

const COLORS: Array[Color] = [
	Color("6b7089"),
	Color("ff5d73"),
	Color("ffb454"),
	Color("7bd88f"),
	Color("5ccfe6"),
	Color("c39bff")
]

var _partitions: Array[Dictionary] = []
var _tile_size: Vector2i


func _draw() -> void:
	for partition: Dictionary in _partitions:
		var cells: Rect2i = partition["rect"]
		var depth: int = partition["depth"]
		var rect := Rect2i(cells.position * _tile_size, cells.size * _tile_size)
		draw_rect(rect, COLORS[mini(depth, COLORS.size() - 1)], false, 2.0)


func show_partitions(map: DungeonMap, tile_size: Vector2i) -> void:
	_partitions = map.get_partitions()
	# Deepest first, so that each line ends up in the colour of the split that made it.
	_partitions.reverse()
	_tile_size = tile_size
	queue_redraw()
