extends TestCase
## Each pair of features works together, or is refused with a message. The editor's suite of the
## same name pairs each feature with the preview and with baking.
##
## Set PAIR_SEED to try other maps. Some then get a warning, because they are so small.

const Features := preload("features.gd")
const Level := preload("level.gd")
const Trial := preload("trial.gd")

## How many levels are played at the same time.
const BATCH = 12

## The pairs that give an error, with a part of its message.
const REFUSED = {
	["drawn", "storeys"]: "its text decides its size. Use another layout",
	["graph", "storeys"]: "as large as its rooms need. Use another layout",
	["drawn", "world"]: "its text decides its size. Use another layout",
	["graph", "world"]: "as large as its rooms need. Use another layout",
	["storeys", "world"]: "several storeys. Use one of its layouts instead.",
}
## The pairs that no node offers.
const NOT_OFFERED = [["world", "search"], ["three_quarter", "edge_walls"]]

var first_seed = int(OS.get_environment("PAIR_SEED")) if OS.has_environment("PAIR_SEED") else 1


func pairs_of(firsts, seconds):
	var pairs = []
	for first in firsts:
		for second in seconds.slice(seconds.find(first) + 1):
			pairs.append([first, second])
	return pairs.filter(func(pair): return pair not in REFUSED and pair not in NOT_OFFERED)


## Plays a level for each list of features, in 2D and in 3D by turns.
func play(lists, seed = first_seed):
	var running = []
	for index in lists.size():
		var node = Features.node_with(lists[index], (index + seed) % 2 == 1, seed)
		running.append(Trial.new(self, lists[index], Level.new(node)))
		running[-1].run()
		var allowed = BATCH if index < lists.size() - 1 else 1
		await Worlds.until(
			self, func(): return running.filter(func(it): return not it.is_done).size() < allowed
		)


func test_each_layout_with_each_other_feature():
	await play(pairs_of(Features.LAYOUTS, Features.OTHERS))


func test_each_two_of_the_other_features():
	await play(pairs_of(Features.OTHERS, Features.OTHERS))


func test_the_layouts_together_as_storeys():
	var stacked = Features.LAYOUTS.filter(func(it): return [it, "storeys"] not in REFUSED)
	await play([stacked + ["storeys"]])


func test_all_that_fits_together_at_once():
	var lists = []
	for lacking in [["world", "storeys"], ["world"], ["storeys", "search"]]:
		for look in ["three_quarter", "edge_walls"]:
			lists.append(Features.OTHERS.filter(func(it): return it not in lacking and it != look))
	# At seed 1, the roles leave the first chunk no door for a lock.
	await play(lists, first_seed + 2)


func test_three_quarter_view_has_a_tile_for_each_face_below_a_piece():
	var generator = keep(Features.node_with(["pieces", "three_quarter"], false, 0))
	for seed in 6:
		generator.seed = seed
		check_eq(generator.generate().get_warnings(), PackedStringArray())


func check_refused(node, message):
	expect_error(message)
	check(not keep(node).generate(), message)
	check_contains(node.get_last_error(), message)


func test_the_refused_pairs_say_what_to_do():
	for pair in REFUSED:
		for is_3d in [false, true]:
			check_refused(Features.node_with(pair, is_3d, 1), REFUSED[pair])
		check_refused(Features.node_with(pair + ["floors"], false, 1), REFUSED[pair])


func test_the_refused_settings_of_a_feature_say_what_to_do():
	var shapes = {layout_modifiers = [DungeonRoomShapeModifier.new()]}
	var blend = Make.with(DungeonBlendModifier.new(), {layout = DungeonBspLayout.new()})
	var vault = Make.vault({text = "#####\n#...#\n##+##"})
	var listed = Make.drawn(Features.plain_map(["locks"], 1).to_drawing())
	for row in [
		[["world"], {room_roles = [load(Features.ADDON % "roles/boss")]}, "a world has no exit"],
		[
			["world"],
			{population = Make.population({lock_count = 1, lock_exit = true})},
			"a world has no exit"
		],
		[["cave"], shapes, "no rectangular rooms to reshape. Remove the modifier"],
		[["walker"], shapes, "no rectangular rooms to reshape. Remove the modifier"],
		[
			["cave"],
			{layout_modifiers = [blend]},
			"builds rooms that a blend would cut. Use a DungeonCaveLayout"
		],
		[
			["graph"],
			{layout_modifiers = [vault]},
			"it would add a room, but DungeonGraphLayout makes exactly"
		],
		[["modifiers"], {layout = listed}, "Remove its [spawns] section, or remove the modifiers."],
	]:
		check_refused(Make.with(Features.node_with(row[0], false, 1), row[1]), row[2])
	expect_error("a drawing cannot hold storeys. Use to_json()")
	check_eq(Features.plain_map(["storeys"], 1).to_drawing(), "")
