@tool
extends EditorTestCase
## Each feature with the preview and with baking. A world has only a preview: see test_worlds.gd.

const Editing := preload("editing.gd")
const Features := preload("../pairs/features.gd")

const SHAPING = ["modifiers", "roles", "secret_doors", "locks", "floors"]
const IN_PLAY = ["digging", "fog", "minimap", "tracker", "navigation", "saving"]


func test_each_feature_is_previewed_baked_and_played():
	var lists = [["storeys", "three_quarter"], ["storeys", "edge_walls"]]
	for index in Features.LAYOUTS.size():
		lists.append([Features.LAYOUTS[index], ["three_quarter", "edge_walls"][index % 2]])
	var paths = []
	for features in lists.map(func(it): return it + SHAPING + IN_PLAY):
		var generator = Features.node_with(features, false, 1)
		generator.set_meta("features", features)
		generator = await open_with(generator)
		await until(func(): return generator.get_map() != null and not generator.is_generating())
		check_eq(generator.get_map().to_json(), Features.plain_map(features, 1).to_json())
		await frames(3)
		var previewed = MapEdits.cells_below(Editing.preview_of(generator)).values()
		await press(generator, "Bake")
		var baked = MapEdits.cells_below(generator.get_target()).values()
		check(
			previewed.all(baked.has) and baked.all(previewed.has),
			"%s bake as previewed" % [features]
		)
		save()
		paths.append(generator.owner.scene_file_path)
		await close()
	check_eq(Editing.play(self, "play_features.gd", paths).count("Played "), lists.size())
