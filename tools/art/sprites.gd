extends RefCounted
## Small drawings on a clear ground: decoration and stairs.
##
## A character is a tone of one of the look's ramps, from dark to light: 0 to 4 stone, a to e moss,
## f to j bone, k to o mushroom cap, p to t water. # is ink, W and w are silk, and a dot is clear.
## u and v are wood, A to C cloth, and x to z fire.

const Look := preload("res://look.gd")
const Masonry := preload("res://masonry.gd")

const SIZE := 16

const RUBBLE := """
.....233.....
....23321....
....22211..32
....11111..11
.33..........
2321....233..
1111...23221.
.......22211.
...32..11111.
...11........
"""

const BONES := """
.hiih.......
hiiiih......
h#ii#h......
h#hh#g......
.hhhg.......
.g#g#.....i.
.........hih
........hg..
i......hg...
hhhh.ihg....
g..gg.g.....
"""

const MUSHROOMS := """
..nnnm.......
.nonnmm......
nnmmmoml.....
mmommmll.....
.llllll......
...hg....nnm.
...hg...nomml
...hg...lllll
..hhg.....h..
..........g..
nm...........
h............
"""

const MOSS := """
....cd.......
..bcddc...cd.
.bcdedcb.bccb
.bcddccb..bb.
..bccccdc....
...bbcdedc...
.d...bcddcb..
cdc..bcccb...
bbb...bbb....
"""

const PUDDLE := """
...ppppp.....
.ppqqqqqpp...
pqqrrrrrqqpp.
qrrttsrrrrqqp
rrsrrrrrrrrrq
.rrrrrrstsrr.
..ssrrrrrrs..
....ssssss...
pp...........
rs...........
"""

const COBWEB := """
WwwWwwwWwwwWw...
wW.w...w...w....
w.Ww...w..w.....
WwwW..w...w.....
w...W.w...w.....
w....W...w......
w..ww.W..w......
Www....Ww.......
w......wW.......
w....ww..w......
w.www...........
Ww..............
w...............
................
................
................
"""

const GRASS := """
..e..........
d.d.e........
c.dd.........
.ccc......e..
.bcb....e.d..
........d.c.d
.........ccc.
...e.....bbb.
.d.d.........
..cc.........
..bb.........
"""

const CRYSTALS := """
.....o......
....onm.....
....onm.....
....onl...o.
o...nnl..onl
onl.nml.onml
nnmlnml.nml.
.nmlnmlnml..
..mlmmlmll..
.1221122211.
"""

const BANNER := """
vvvvvvvvvv
.AAAAAAAA.
.BCCCCCCB.
.BCCzzCCB.
.BCzCCzCB.
.BCzCCzCB.
.BCCzzCCB.
.BCCCCCCB.
.BCCCCCCB.
.BCCAACCB.
.BCA..ACB.
.AA....AA.
"""

const STAIRS_UP := """
..44444444..
..44444444..
..22222222..
.1444444441.
.1444444441.
.1222222221.
013333333310
013333333310
011111111110
333333333333
333333333333
111111111111
000000000000
"""

const STAIRS_DOWN := """
33333333333333
3############2
3444#########2
3333#########2
3333333######2
3333222######2
3333222111###2
3333222111###2
333322211100#2
333322211100#2
333322211100#2
333322211100#2
33333333333332
11111111111111
"""

## In the order of their row in the atlas.
const DECORATION: Array[String] = [RUBBLE, BONES, MOSS, PUDDLE, MUSHROOMS, COBWEB, GRASS, CRYSTALS]
## These lie flat, and so get no outline.
const FLAT: Array[String] = [MOSS, PUDDLE, COBWEB, GRASS]


## The drawing in the middle of a tile.
static func draw(look: Look, drawing: String) -> Image:
	var colors := _colors(look)
	var rows := drawing.split("\n", false)
	var origin := Vector2i(Vector2(SIZE - rows[0].length(), SIZE - rows.size()) / 2.0)
	var image := Masonry.blank(SIZE)
	for y in rows.size():
		for x in rows[y].length():
			image.set_pixelv(origin + Vector2i(x, y), colors[rows[y][x]])
	return image if drawing in FLAT else _outlined(image, Color(look.ink, 0.7))


static func _colors(look: Look) -> Dictionary:
	var colors := {
		".": Color(0, 0, 0, 0), "#": look.ink, "W": Color(1, 1, 1, 0.9), "w": Color(1, 1, 1, 0.6)
	}
	var cloth := Color("b8323a")
	colors.merge({"A": cloth.darkened(0.45), "B": cloth.darkened(0.2), "C": cloth})
	colors.merge({"u": look.wood_ramp[1], "v": look.wood_ramp[3]})
	colors.merge({"x": look.lava_ramp[2], "y": look.lava_ramp[3], "z": look.lava_ramp[4]})
	var stone := look.rim_ramp.slice(0, 3)
	stone.append_array([look.rim_ramp[-1], look.rim_ramp[-1].lightened(0.45)])
	var tones := stone + look.moss_ramp + look.bone_ramp + look.cap_ramp + look.water_ramp
	for index in tones.size():
		colors["01234abcdefghijklmnopqrst"[index]] = tones[index]
	return colors


static func _outlined(image: Image, ink: Color) -> Image:
	var outlined := Masonry.blank(SIZE)
	var shadow := Masonry.blank(SIZE)
	var whole := Rect2i(0, 0, SIZE, SIZE)
	shadow.fill(ink)
	for step: Vector2i in [Vector2i.LEFT, Vector2i.RIGHT, Vector2i.UP, Vector2i.DOWN]:
		outlined.blit_rect_mask(shadow, image, whole, step)
	outlined.blend_rect(image, whole, Vector2i.ZERO)
	return outlined
