extends RefCounted
## The materials of a mesh library. Each picture covers one side of a cell.

const Grain := preload("res://grain.gd")
const Look := preload("res://look.gd")
const Masonry := preload("res://masonry.gd")
const TextResource := preload("res://text_resource.gd")
const Tone := preload("res://tone.gd")

const SIZE := 32
## The rows at the top of the wood, whose grain runs across.
const LINTEL_PIXELS := 3

var paving: Material
var path: Material
var wall_side: Material
var wall_top: Material
var wood: Material
## Takes its colour from the mesh's vertices.
var painted: Material


func _init(look: Look) -> void:
	paving = textured(_paving(look), "paving")
	path = textured(_path(look), "path")
	wall_side = textured(_wall_side(look), "wall_side")
	wall_top = textured(_wall_top(look), "wall_top")
	wood = textured(_wood(look), "wood")
	var material := _matte("painted")
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	painted = material


static func _paving(look: Look) -> Image:
	var ramp := dimmed(look.floor_ramp)
	if look.style == Look.Style.CAVE:
		return Masonry.soil(SIZE, ramp, 1)
	if look.style == Look.Style.RUIN:
		ramp[Tone.JOINT] = ramp[Tone.JOINT].lerp(look.moss_ramp[Tone.BASE], 0.6)
	return Masonry.bricks(SIZE, Vector2i(16, 16), 0, ramp, 1)


static func _path(look: Look) -> Image:
	var ramp := dimmed(look.corridor_ramp)
	if look.style == Look.Style.BRICK:
		return Masonry.bricks(SIZE, Vector2i(8, 4), 4, ramp, 2)
	return _weathered(Masonry.cobbles(SIZE, Vector2i(4, 4), ramp, 2), look, 0.3)


static func _wall_side(look: Look) -> Image:
	var ramp := _blended(look.rim_ramp, look.floor_ramp, 0.22)
	if look.style == Look.Style.CAVE:
		return Masonry.cobbles(SIZE, Vector2i(2, 4), ramp, 3)
	return _weathered(Masonry.bricks(SIZE, Vector2i(16, 8), 8, ramp, 3), look, 0.3)


# Darker than the sides, so that the plan of a level reads from above.
static func _wall_top(look: Look) -> Image:
	var ramp := _blended(look.face_ramp, look.core_ramp, 0.3)
	if look.style == Look.Style.CAVE:
		return Masonry.cobbles(SIZE, Vector2i(2, 2), ramp, 4)
	return Masonry.bricks(SIZE, Vector2i(16, 16), 0, ramp, 4)


static func _wood(look: Look) -> Image:
	var ramp := dimmed(look.wood_ramp)
	var image := Masonry.blank(SIZE)
	for at in Grain.pixels(SIZE):
		var in_lintel := at.y < LINTEL_PIXELS
		var stretched := at * (Vector2i(1, 8) if in_lintel else Vector2i(8, 1))
		var streak := snappedf(Grain.smooth(stretched, 8, 8 * SIZE, 2), 0.33)
		image.set_pixelv(at, ramp[Tone.SHADE].lerp(ramp[Tone.BASE], streak))
	return image


# Ground faces the light, and would glare in the colours that suit the unlit tiles.
static func dimmed(ramp: PackedColorArray) -> PackedColorArray:
	var dimmed := PackedColorArray()
	for color in ramp:
		dimmed.append(color.darkened(0.2))
	return dimmed


static func _blended(
	from: PackedColorArray, to: PackedColorArray, weight: float
) -> PackedColorArray:
	var blended := PackedColorArray()
	for tone in from.size():
		blended.append(from[tone].lerp(to[tone], weight))
	return blended


static func _weathered(image: Image, look: Look, lushness: float) -> Image:
	if look.style == Look.Style.RUIN:
		var evenly := func(_at: Vector2i) -> float: return lushness
		Masonry.overgrow(image, dimmed(look.moss_ramp), 7, evenly)
	return image


static func textured(image: Image, id: String) -> Material:
	image.convert(Image.FORMAT_RGB8)
	image.generate_mipmaps()
	var material := _matte(id)
	material.albedo_color = Color(0.75, 0.75, 0.75)
	material.albedo_texture = TextResource.embedded(image, id + "_pixels")
	material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS
	return material


static func _matte(id: String) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.resource_name = id
	material.metallic_specular = 0.1
	return TextResource.named(material, id + "_material")
