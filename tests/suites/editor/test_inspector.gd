@tool
extends EditorTestCase
## What the scripts in the addon's editor folder add to the inspector.

const Editing := preload("editing.gd")


## The nodes under [param parent] that have the addon's script of that name.
func parts(script_name, parent = EditorInterface.get_inspector()):
	var script = load("res://addons/dungeon_generator/editor/%s.gd" % script_name)
	var nodes = parent.find_children("*", "", true, false)
	return nodes.filter(func(node): return node.get_script() == script)


func shown_properties():
	var editors = EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	return editors.map(func(editor): return String(editor.get_edited_property()))


func texts_in(parent):
	return parent.find_children("*", "Label", true, false).map(func(label): return label.text)


func open_gallery(generator):
	await press(generator, "Gallery")
	return parts("seed_gallery", EditorInterface.get_base_control())[0]


## Waits for the page, and returns its cards.
func cards_of(gallery):
	await until(func(): return not gallery.is_processing())
	return parts("seed_card", gallery).filter(func(card): return not card.disabled)


func seeds_of(gallery):
	return (await cards_of(gallery)).map(func(card): return card.map_seed)


func click_tile(coords):
	var view = parts("atlas_view")[0]
	var click = Make.with(InputEventMouseButton.new(), {button_index = 1, pressed = true})
	click.position = view.rect_of(coords).get_center()
	view._gui_input(click)
	await frames(2)


func test_the_gallery_shows_a_dozen_seeds_and_a_click_takes_one():
	var generator = await open_with(Editing.spatial({seed_text = "40"}))
	var gallery = await open_gallery(generator)
	check_eq(await seeds_of(gallery), range(40, 52))
	button(gallery, "Next").pressed.emit()
	check_eq(await seeds_of(gallery), range(52, 64))
	button(gallery, "Previous").pressed.emit()
	var card = (await cards_of(gallery))[5]
	card.pressed.emit()
	check_eq([generator.seed, generator.seed_text, gallery.visible], [45, "", false])
	var map = Editing.expected_map(generator)
	check_contains(
		texts_in(card)[0], "{rooms} rooms, path {main_path_length}".format(map.get_stats())
	)
	undo()
	check_eq([generator.seed, generator.seed_text], [0, "40"])


func test_the_gallery_filters_by_a_query_and_shows_what_is_wrong():
	var generator = await open_with(Editing.flat())
	var gallery = await open_gallery(generator)
	button(gallery, "Filter").button_pressed = true
	var filter = gallery.find_children("*", "EditorInspector", true, false)[0]
	var query = filter.get_edited_object()
	query.main_path_length = Vector2i(110, -1)
	filter.property_edited.emit("main_path_length")
	var seeds = await seeds_of(gallery)
	check(seeds.size() == 12 and seeds != range(12))
	check_eq(seeds, Array(generator.find_seeds(query, 12, 2000)))
	query.main_path_length = Vector2i(9, 2)
	filter.property_edited.emit("main_path_length")
	check_eq(await seeds_of(gallery), [])
	check_contains("".join(texts_in(gallery)), "which no map can match")
	button(gallery, "Filter").button_pressed = false
	gallery.hide()

	generator.layout.border = 900
	check_eq(await seeds_of(await open_gallery(generator)), [])
	check_contains("".join(texts_in(gallery)), "border")
	gallery.hide()


func test_the_gallery_of_a_large_map_fills_while_the_editor_goes_on():
	var layout = Make.with(DungeonBspLayout.new(), {size = Vector2i(1024, 512)})
	var gallery = await open_gallery(
		await open_with(Make.with(DungeonGenerator.new(), {layout = layout}))
	)
	var cards = parts("seed_card", gallery)
	await until(func(): return not cards[0].disabled)
	check(cards[-1].disabled, "the first map shows before the last is made")
	var picture = cards[0].find_children("*", "TextureRect", true, false)[0]
	check_eq(picture.texture.get_size(), Vector2(256, 128))
	gallery.hide()


func test_presets_and_themes_are_assigned_as_copies_in_one_step():
	for generator in Editing.both():
		generator = await open_with(generator)
		var inspector = await inspect(generator)
		var before = generator.layout
		check(pick(button(inspector, "Presets").get_popup(), "Wide cave"))
		check_eq([generator.layout.passage_radius, generator.layout.resource_path], [4, ""])
		check(pick(button(inspector, "Themes").get_popup(), "Moss"))
		var original = Editing.theme_for(generator)
		var library = "tile_set" if generator is Node2D else "mesh_library"
		check_eq(generator.theme.get(library), original.get(library), "the art is shared")
		check_eq(generator.theme.decorations.size(), original.decorations.size())
		check_ne(generator.theme.decorations[0].brush, original.decorations[0].brush)
		check("themes/" not in save() and "presets/" not in save())
		undo()
		check_eq(generator.theme, null)
		undo()
		check_eq(generator.layout, before)


func test_the_menus_of_a_floor_have_every_preset_and_both_kinds_of_theme():
	var entry = DungeonFloor.new()
	var inspector = await inspect(entry)
	for file in DirAccess.get_files_at("res://addons/dungeon_generator/presets"):
		var preset = load("res://addons/dungeon_generator/presets/" + file)
		check(pick(button(inspector, "Presets").get_popup(), preset.resource_name), file)
	var themes = button(inspector, "Themes").get_popup()
	pick(themes, "Moss")
	themes.index_pressed.emit(themes.item_count - 1)
	check(entry.layout and entry.theme_2d and entry.theme_3d)


func test_terrains_are_picked_by_name_from_the_layer_that_will_get_them():
	var root = Node.new()
	var theme = Make.with(DungeonTheme2D.new(), {wall_brush = DungeonBrush2D.new()})
	var generator = Editing.flat({theme = theme, name = "Generator"})
	generator.wall_layer = Make.with(TileMapLayer.new(), {tile_set = Make.tile_set(1)})
	for index in 2:
		generator.wall_layer.tile_set.add_terrain_set()
		generator.wall_layer.tile_set.add_terrain(index)
		generator.wall_layer.tile_set.set_terrain_name(index, 0, ["Hedge", "[b]Ice"][index])
	root.add_child(generator.wall_layer, true)
	root.add_child(generator)
	generator = (await open(root)).get_node("Generator")
	var brush = generator.theme.wall_brush
	await inspect(brush)
	check("tiles" in shown_properties())
	check(pick(button(parts("terrain_property")[0], "None (use tiles)").get_popup(), "[b]Ice"))
	check_eq([brush.terrain_set, brush.terrain], [1, 0])
	await until(func(): return "tiles" not in shown_properties(), "the tiles are hidden at once")
	generator.wall_layer.tile_set.set_terrain_name(1, 0, "Snow")
	await until(func(): return button(parts("terrain_property")[0], "Snow (set 1)") != null)
	generator.wall_layer = null
	var missing = "Missing: terrain 0 of set 1"
	await until(func(): return button(parts("terrain_property")[0], missing) != null)
	undo()
	check_eq([brush.terrain_set, brush.terrain], [0, -1])


func test_tiles_are_picked_from_the_atlas():
	var looks = {tile_set = Make.tile_set(4), floor_brush = Make.tile_brush(0)}
	var generator = await open_with(Editing.flat({theme = Make.with(DungeonTheme2D.new(), looks)}))
	var brush = generator.theme.floor_brush
	var columns = func(): return brush.tiles.map(func(tile): return tile.atlas_coords.x)
	await inspect(brush)
	await click_tile(Vector2i(2, 0))
	check_eq(columns.call(), [0, 2])
	await click_tile(Vector2i(0, 0))
	check_eq(columns.call(), [2])
	await inspect(brush.tiles[0])
	await click_tile(Vector2i(3, 0))
	check_eq(columns.call(), [3])
	undo()
	undo()
	check_eq(columns.call(), [0, 2])


func test_items_are_picked_by_name_and_keep_their_weights():
	var entry = Make.with(DungeonFloor.new(), {theme_3d = DungeonTheme3D.new()})
	entry.theme_3d.floor_brush = Make.item_brush(0)
	var generator = await open_with(Editing.spatial({floors = [entry]}))
	var brush = generator.floors[0].theme_3d.floor_brush
	var inspector = await inspect(brush)
	check("floor" in texts_in(parts("items_property")[0]), "a name from the built-in library")
	check(pick(button(inspector, "Add Item").get_popup(), "corridor"))
	await frames(2)
	var picker = parts("items_property")[0]
	picker.find_children("*", "EditorSpinSlider", true, false)[1].value = 3.0
	check_eq([brush.items, brush.weights], [[0, 1], [1.0, 3.0]])
	button(picker, "").pressed.emit()
	check_eq([brush.items, brush.weights], [[1], [3.0]])
	undo()
	check_eq([brush.items, brush.weights], [[0, 1], [1.0, 3.0]])


func test_a_brush_that_nothing_uses_has_plain_numbers():
	await inspect(DungeonBrush3D.new())
	check(parts("items_property").is_empty() and "items" in shown_properties())


func test_the_playback_slider_names_its_step_and_changes_no_scene():
	var generator = await open_with(Editing.flat({layout = DungeonCaveLayout.new()}))
	await until(Editing.is_current.bind(generator))
	await inspect(generator)
	var playback = parts("playback_bar")[0]
	playback.find_children("*", "HSlider", true, false)[0].value = 0.0
	var name = "Step 1/%d: Random fill" % generator.get_steps().size()
	await until(func(): return name in texts_in(playback))
	check(Editing.preview_of(generator).has_node("DungeonOverlay"))
	check_eq(history().get_history_count(), 0)


func test_map_text_is_edited_in_a_fixed_width_font():
	var generator = await open_with(Editing.flat({layout = Make.drawn("<.>")}))
	await inspect(generator.layout)
	var field = parts("map_text_property")[0].find_children("*", "TextEdit", true, false)[0]
	var font = field.get_theme_font("font")
	check_eq(font.get_string_size("i.,").x, font.get_string_size("#L$").x)
	field.insert_text("..", 0, 1)
	await until(func(): return generator.layout.text == "<...>")
	undo()
	await until(func(): return field.text == "<.>")


func test_settings_that_do_not_apply_come_and_go():
	var generator = await open_with(Editing.flat({population = Editing.populated()}))
	for case in [
		[generator, "build_navigation", true, "agent_radius"],
		[generator.layout, "corridor_style", 1, "corridor_bend"],
		[generator.population.entries[0], "kind", DungeonMap.SPAWN_HARD_ENEMY, "danger"],
	]:
		await inspect(case[0])
		check(case[3] not in shown_properties(), case[3])
		edit(case[0], case[1], case[2])
		await until(func(): return case[3] in shown_properties(), case[3])
		undo()
		await until(func(): return case[3] not in shown_properties(), case[3])


func test_each_class_shows_few_settings_outside_its_groups():
	for type in ClassDB.get_class_list():
		# A map and its parts are results, and have no settings.
		if not type.begins_with("Dungeon") or type.begins_with("DungeonMap"):
			continue
		var shown = []
		for property in ClassDB.class_get_property_list(type, true):
			if property.usage & PROPERTY_USAGE_GROUP:
				break
			if property.usage & PROPERTY_USAGE_EDITOR and property.type != TYPE_CALLABLE:
				shown.append(property.name)
		check(shown.size() <= 10, "%s shows %s" % [type, shown])
