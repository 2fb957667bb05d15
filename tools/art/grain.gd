extends RefCounted
## Noise that depends on its arguments alone, so that every run draws the same pictures.


## A value from 0 up to 1, unrelated to its neighbours'.
static func white(at: Vector2i, salt: int) -> float:
	var bits := (at.x * 374761393 + at.y * 668265263 + salt * 1442695041) & 0x7fffffff
	bits = ((bits ^ (bits >> 13)) * 1274126177) & 0x7fffffff
	bits = ((bits ^ (bits >> 16)) * 1103515245) & 0x7fffffff
	return (bits >> 15) / 65536.0


## Soft blotches about [param blotch] pixels wide, which repeat every [param period] pixels.
static func smooth(at: Vector2i, blotch: int, period: int, salt: int) -> float:
	var scaled := Vector2(at) / blotch
	var blend := scaled - scaled.floor()
	var corners: Array[float] = []
	for step: Vector2 in [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN, Vector2.ONE]:
		var corner := (scaled.floor() + step).posmod(float(period) / blotch)
		corners.append(white(Vector2i(corner), salt))
	var upper := lerpf(corners[0], corners[1], blend.x)
	return lerpf(upper, lerpf(corners[2], corners[3], blend.x), blend.y)


## Every pixel of a square, row by row.
static func pixels(size: int) -> Array[Vector2i]:
	var all: Array[Vector2i] = []
	for y in size:
		for x in size:
			all.append(Vector2i(x, y))
	return all
