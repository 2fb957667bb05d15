extends RefCounted
## A burrow: uneven hollows and crooked tunnels, all two cells wide, lit by what grows there.

const NAME := "burrow"
const ART_SUFFIX := "_earth"
const LIGHT := Color("ff7a45")
## Each piece's settings, with its drawing in the legend of piece_plan.gd.
const PIECES: Dictionary[String, Dictionary] = {
	"landing":
	{
		min_count = 1,
		max_count = 1,
		drawing =
		"""
		__#++##
		###...##
		#r.....##
		+...<...#
		+.......+
		##.....r+
		_##...###
		__#####
		"""
	},
	"den":
	{
		min_count = 1,
		max_count = 1,
		drawing =
		"""
		___######
		_###b..$###
		##....b...##
		#m..h......##
		#.....s.....+
		##..##...b..+
		_#..##..h..##
		_#.>......##
		_###m*..###
		___##++##
		"""
	},
	"pool":
	{
		drawing =
		"""
		_##++###
		##.....###
		#..~~...m#
		+..~~~.*.#
		+...~....+
		###...e..+
		__##m..###
		___#####
		"""
	},
	"hollow":
	{
		drawing =
		"""
		_#####
		##r..###
		+......#
		+..e...+
		##.....+
		_#...###
		_#++##
		"""
	},
	"kidney":
	{
		drawing =
		"""
		_#++##
		##...##
		#m*...#
		#.....####
		##.....r.##
		_#..e.....+
		_##.......+
		__##b...###
		___##++##
		"""
	},
	"tunnel":
	{
		kind = 1,
		weight = 2.0,
		drawing =
		"""
		#####
		+,,,+
		+,,,+
		#####
		"""
	},
	"bend":
	{
		kind = 1,
		drawing =
		"""
		####
		+,,##
		+,,,#
		##,,#
		_#++#
		"""
	},
	"fork":
	{
		kind = 1,
		drawing =
		"""
		######
		+,,,,+
		+,,,,+
		##,,##
		_#++#
		"""
	},
	"nook":
	{
		kind = 2,
		drawing =
		"""
		_###
		##$##
		#.*m#
		#++##
		"""
	},
	"midden":
	{
		kind = 2,
		drawing =
		"""
		####
		#ib#
		#++#
		"""
	},
}
