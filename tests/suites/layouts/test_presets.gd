extends TestCase
## Pins what each preset gives. A failure prints the line that the golden file lacks.

const PRESETS = "res://addons/dungeon_generator/presets/"
const GOLDEN = "res://suites/layouts/presets.golden"
const FLOORS = "res://addons/dungeon_generator/floors/"
const FLOORS_GOLDEN = "res://suites/layouts/floors.golden"
const SEEDS = [0, 1, -9223372036854775807 - 1]


func presets(folder = PRESETS):
	var found = {}
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".tres"):
			found[file.get_basename()] = load(folder + file)
	return found


func line_for(preset, map):
	var terrain = "%s %s" % [map.size, map.get_cells().hex_encode()]
	var spawns = str(
		map.get_spawns().map(func(spawn): return [spawn.kind, spawn.cell, spawn.facing])
	)
	var hashes = [terrain, spawns].map(func(text): return text.sha256_text().left(12))
	var fields = [preset, map.seed, map.get_fingerprint()] + hashes
	return "%s seed %d: fingerprint %d, terrain %s, spawns %s" % fields


func check_golden(path, folder, settings_of):
	var golden = Array(FileAccess.get_file_as_string(path).split("\n", false))
	var generator = keep(DungeonGenerator.new())
	var found = presets(folder)
	for preset in found:
		Make.with(generator, settings_of.call(found[preset]))
		for seed_value in SEEDS:
			var line = line_for(preset, Make.with(generator, {seed = seed_value}).generate())
			check(line in golden, "not golden: " + line)
			golden.erase(line)
	check_eq(golden, [], "no preset gives these")


func test_each_preset_gives_its_golden_maps_and_the_golden_file_names_no_other():
	check_golden(GOLDEN, PRESETS, func(layout): return {layout = layout})


func test_each_preset_with_modifiers_gives_its_golden_maps():
	check_golden(FLOORS_GOLDEN, FLOORS, func(preset): return {floors = [preset]})


func test_each_preset_is_named_and_meets_its_settings_on_many_seeds():
	var generator = keep(DungeonGenerator.new())
	var layouts = presets()
	for preset in layouts:
		var kind = layouts[preset].get_class().trim_prefix("Dungeon").trim_suffix("Layout")
		check(preset.begins_with(kind.to_snake_case() + "_"), preset)
		check_ne(layouts[preset].resource_name, "", preset)
		# An example takes a hundred times as long as the other layouts.
		for seed_value in 10 if kind == "Example" else 100:
			Make.with(generator, {layout = layouts[preset], seed = seed_value})
			check_eq(generator.generate().get_warnings(), PackedStringArray(), preset)


## Godot drops a misspelt property of a resource file in silence.
func test_each_preset_sets_only_properties_that_exist():
	var layouts = presets()
	var main_section = RegEx.create_from_string("(?ms)\\[resource\\].*")
	for preset in layouts:
		var text = main_section.search(FileAccess.get_file_as_string(PRESETS + preset + ".tres"))
		for found in RegEx.create_from_string("(?m)^(\\w+) = ").search_all(text.get_string()):
			check(found.get_string(1) in layouts[preset], "%s: %s" % [preset, found.get_string(1)])


func test_a_small_cave_works_with_every_seed():
	var generator = keep(Make.with(DungeonGenerator.new(), {generate_on_ready = false}))
	for preset in ["cave_square", "cave_wide"]:
		var layout = load("res://addons/dungeon_generator/presets/%s.tres" % preset).duplicate()
		generator.layout = Make.with(layout, {size = Vector2i(24, 24)})
		for seed_value in 200:
			check(Make.with(generator, {seed = seed_value}).generate() != null, preset)
