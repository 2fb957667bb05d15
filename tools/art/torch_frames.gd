extends RefCounted
## The flickering wall torch of the three-quarter view.

const Look := preload("res://look.gd")
const Sprites := preload("res://sprites.gd")
const TextResource := preload("res://text_resource.gd")

const FLAMES: Array[String] = [
	"..x...\n..yx..\n.xyyx.\n.yzzy.\n.yzzy.\n..yy..\n",
	"...x..\n..xy..\n.xyyx.\n.yzyy.\n.yzzy.\n..yy..\n",
	"......\n...x..\n.xyx..\n.yyzy.\n.yzzy.\n..yy..\n",
]
const HOLDER := ".0330.\n..uv..\n..uv..\n.0220.\n..uv..\n..u...\n"


static func build(look: Look) -> SpriteFrames:
	var frames := SpriteFrames.new()
	frames.set_animation_speed(&"default", 7.0)
	for index in FLAMES.size():
		var image := Sprites.draw(look, FLAMES[index] + HOLDER)
		frames.add_frame(&"default", TextResource.embedded(image, "flame_%d" % index))
	return frames
