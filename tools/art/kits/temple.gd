extends RefCounted
## An overgrown temple: symmetrical halls on processional ways, with narrow side doors.

const NAME := "temple"
const ART_SUFFIX := "_moss"
const LIGHT := Color("ffd98a")
## Each piece's settings, with its drawing in the legend of piece_plan.gd.
const PIECES: Dictionary[String, Dictionary] = {
	"gatehouse":
	{
		min_count = 1,
		max_count = 1,
		drawing =
		"""
		###+++###
		#m.,,,..#
		#P.,,,.P#
		+..,*,..+
		#P.,<,.P#
		#...m..r#
		#########
		"""
	},
	"sanctum":
	{
		min_count = 1,
		max_count = 1,
		drawing =
		"""
		__#######
		###.m>..###
		#$.......$#
		#..P,*,P..#
		+..h,s,h..+
		#m.P,,,P..#
		###.,,,.###
		__##+++##
		"""
	},
	"colonnade":
	{
		drawing =
		"""
		#####+#####
		#m.....e..#
		#.P.P.P.P.#
		+,,,,,,,,,+
		+,,,,*,,,,+
		+,,,,,,,,,+
		#.P.P.P.Pm#
		#..e....r.#
		#####+#####
		"""
	},
	"crossing":
	{
		drawing =
		"""
		_##+++##
		##.,,,m##
		#..,,,..#
		+,,,,,,,+
		+,,,*,,,+
		+,,,,,,,+
		#m.,,,..#
		##.,,,.##
		_##+++##
		"""
	},
	"cloister":
	{
		drawing =
		"""
		###+++###
		#m......#
		#.,,,,,.#
		#.,###,m#
		+.,###,.+
		#.,###,.#
		#~,,,,,.#
		#~~..i..#
		####+####
		"""
	},
	"chapel":
	{
		drawing =
		"""
		_#####
		##.$.##
		#m.*..#
		+..,..+
		#..,.b#
		###+###
		"""
	},
	"vestry":
	{
		drawing =
		"""
		##+###
		#..mi#
		#....+
		#r...#
		###+##
		"""
	},
	"shrine":
	{
		kind = 2,
		drawing =
		"""
		#####
		#m$.#
		##+##
		"""
	},
	"apse":
	{
		kind = 2,
		drawing =
		"""
		_###
		##i##
		#.*m#
		#+++#
		"""
	},
}
