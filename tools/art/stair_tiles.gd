extends RefCounted
## The pictures of stairs from above. They get lighter as they rise, and darker as they sink.

const Look := preload("res://look.gd")
const Masonry := preload("res://masonry.gd")
const Tone := preload("res://tone.gd")

const SIZE := 16
const STEP := 4
const KERB := 2
## How many pictures there are from a stair's landing to its far end.
const STAGES := 4


## For each way onto a stair, clockwise from the right, the picture of each stage.
static func build(look: Look, leads_up: bool) -> Array[Image]:
	var images: Array[Image] = []
	for turns in 4:
		for stage in STAGES:
			var image := _draw(look, leads_up, stage)
			for _turn in turns:
				image.rotate_90(CLOCKWISE)
			images.append(image)
	return images


static func _draw(look: Look, leads_up: bool, stage: int) -> Image:
	var image := Masonry.blank(SIZE)
	for x in SIZE:
		var way := (stage * SIZE + x - x % STEP) / float(STAGES * SIZE)
		# Each step throws its shadow on the one below it.
		var from_lower_side := x % STEP if leads_up else STEP - 1 - x % STEP
		var tread := look.floor_ramp[Tone.SHINE if from_lower_side == 0 else Tone.BASE]
		if from_lower_side == STEP - 1:
			tread = look.floor_ramp[Tone.JOINT].lerp(look.ink, 0.55)
		tread = tread.lightened(0.45 * way) if leads_up else tread.lerp(look.ink, 0.15 + 0.85 * way)
		image.fill_rect(Rect2i(x, 0, 1, SIZE), look.ink)
		image.fill_rect(Rect2i(x, 1, 1, SIZE - 2), look.rim_ramp[Tone.LIGHT])
		image.fill_rect(Rect2i(x, KERB, 1, SIZE - 2 * KERB), tread)
	if stage == STAGES - 1:
		image.fill_rect(Rect2i(SIZE - 1, 0, 1, SIZE), look.ink)
	return image
