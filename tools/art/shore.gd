extends RefCounted
## The outline of a lake, a pit or a patch within one tile.
##
## A mask has one bit for each neighbour that the surface goes on into, clockwise from the right.

const Grain := preload("res://grain.gd")

const SIZE := 16
const WHOLE := 255

var _mask: int
var _radius: float
var _wobble: float


func _init(mask: int, radius: float, wobble: float) -> void:
	_mask = mask
	_wobble = wobble
	var is_narrow := mask & 0b10001 == 0 or mask & 0b1000100 == 0
	_radius = minf(radius, SIZE / 2.0) if is_narrow else radius


## The 47 masks in which a corner has both its sides, in rising order.
static func masks() -> Array[int]:
	var found: Array[int] = []
	for mask in 256:
		var sides := (mask << 1) & ((mask >> 1) | (mask << 7))
		if mask & 0b10101010 & ~sides == 0:
			found.append(mask)
	return found


## How many pixels [param at] lies inside the outline. Negative on the land.
func depth(at: Vector2i) -> float:
	var point := Vector2(at) + Vector2(0.5, 0.5)
	var to_sides: Array[float] = [SIZE - point.x, SIZE - point.y, point.x, point.y]
	var least := float(SIZE)
	for side in 4:
		var next := (side + 1) % 4
		var to_corner := Vector2(to_sides[side], to_sides[next])
		if not _has(2 * side):
			least = minf(least, to_sides[side])
		if not _has(2 * side) and not _has(2 * next):
			var beyond := (Vector2(_radius, _radius) - to_corner).maxf(0.0)
			least = minf(least, _radius - beyond.length())
		elif not _has(2 * side + 1):
			least = minf(least, to_corner.maxf(0.0).length())
	return least - 0.6 - _wobble * Grain.smooth(at, 4, SIZE, 5)


## How far below the bank above it [param at] lies, from 1 up to [param height], or else 0.
func below_bank(at: Vector2i, height: int) -> int:
	for drop in range(1, height + 1):
		if depth(at + Vector2i.UP * drop) < 0.0:
			return drop
	return 0


func _has(bit: int) -> bool:
	return _mask & (1 << bit) != 0
