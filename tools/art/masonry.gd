extends RefCounted
## Square pictures of brick, cobble and soil that tile without a seam, lit from the top left.

const Grain := preload("res://grain.gd")
const Tone := preload("res://tone.gd")


static func blank(size: int) -> Image:
	return Image.create_empty(size, size, false, Image.FORMAT_RGBA8)


## Rows of bricks, each moved [param shift] pixels along from the one above.
static func bricks(
	size: int, brick: Vector2i, shift: int, ramp: PackedColorArray, salt: int
) -> Image:
	var stone_at := func(at: Vector2i) -> Vector2i:
		var row := (Vector2i(0, posmod(at.y, size)) / brick).y
		return Vector2i(posmod(at.x + row * shift, size), posmod(at.y, size)) / brick
	return _lay(size, stone_at, ramp, salt)


## Irregular stones, [param count] across and down.
static func cobbles(size: int, count: Vector2i, ramp: PackedColorArray, salt: int) -> Image:
	var pitch := Vector2(size, size) / Vector2(count)
	var stone_at := func(at: Vector2i) -> Vector2i:
		var point := (Vector2(at).posmod(size) + Vector2(0.5, 0.5)) / pitch
		var nearest := Vector2i.ZERO
		var least := INF
		for step in Grain.pixels(4):
			var cell := point.floor() + Vector2(step) - Vector2(2, 1)
			var stone := Vector2i(cell.posmodv(count))
			var jitter := Vector2(Grain.white(stone, salt), Grain.white(stone, salt + 1))
			var center := cell + Vector2(0.25 + 0.5 * (stone.y % 2), 0.25) + jitter * 0.5
			if point.distance_squared_to(center) < least:
				least = point.distance_squared_to(center)
				nearest = stone
		return nearest
	return _lay(size, stone_at, ramp, salt)


## Trodden earth with a little grit.
static func soil(size: int, ramp: PackedColorArray, salt: int) -> Image:
	var image := blank(size)
	for at in Grain.pixels(size):
		var height := Grain.smooth(at, 4, size, salt) * 0.75 + Grain.white(at, salt + 1) * 0.25
		var tone := Tone.LIGHT if height > 0.58 else Tone.BASE
		if Grain.white(at, salt) < 0.012:
			tone = Tone.SHINE
		elif height < 0.22 or Grain.white(at + Vector2i.UP, salt) < 0.012:
			tone = Tone.SHADE
		image.set_pixelv(at, ramp[tone])
	return image


## Grows moss wherever [param lushness], given a pixel, outweighs the noise there.
static func overgrow(image: Image, ramp: PackedColorArray, salt: int, lushness: Callable) -> void:
	var size := image.get_width()
	for at in Grain.pixels(size):
		var noise := Grain.smooth(at, size >> 2, size, salt) * 0.8 + Grain.white(at, salt) * 0.2
		var depth: float = lushness.call(at) - noise
		if depth <= 0.0:
			continue
		var tone := Tone.BASE if depth < 0.16 else Tone.LIGHT
		if depth > 0.16 and Grain.white(at, salt + 1) < 0.1:
			tone = Tone.SHINE
		var cover := 0.55 if depth < 0.06 else 1.0
		image.set_pixelv(at, image.get_pixelv(at).lerp(ramp[tone], cover))


static func _lay(size: int, stone_at: Callable, ramp: PackedColorArray, salt: int) -> Image:
	var is_joint := func(at: Vector2i) -> bool:
		var stone: Vector2i = stone_at.call(at)
		var right: Vector2i = stone_at.call(at + Vector2i.RIGHT)
		return stone != right or stone != stone_at.call(at + Vector2i.DOWN)
	var image := blank(size)
	for at in Grain.pixels(size):
		var color := ramp[Tone.BASE].lerp(ramp[Tone.LIGHT], Grain.white(stone_at.call(at), salt))
		if is_joint.call(at):
			color = ramp[Tone.JOINT]
		elif is_joint.call(at + Vector2i.UP):
			color = color.lerp(ramp[Tone.SHINE], 0.8)
		elif is_joint.call(at + Vector2i.DOWN):
			color = color.lerp(ramp[Tone.SHADE], 0.7)
		elif is_joint.call(at + Vector2i.LEFT):
			color = color.lerp(ramp[Tone.SHINE], 0.4)
		elif Grain.smooth(at, 2, size, salt) < 0.2:
			color = color.lerp(ramp[Tone.SHADE], 0.45)
		image.set_pixelv(at, color)
	return image
