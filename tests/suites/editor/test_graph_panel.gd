@tool
extends EditorTestCase
## The Room Graph panel, and graphs in the preview and in a baked level.

const Editing := preload("editing.gd")
const TEXT = "# The way.\r\nstart - hall - exit  # short\r\nhall - cellar\r\n"

var generator
var layout


func open_graph(text = TEXT, properties = {}, make = Editing.flat):
	generator = await open_with(make.call(properties.merged({layout = Make.graph(text)})))
	layout = generator.layout
	await inspect(generator)
	await frames(3)


func panel():
	return EditorInterface.get_base_control().find_child("RoomGraph", true, false)


func part(part_name):
	return panel().find_child(part_name, true, false)


func view():
	return panel().find_children("*", "GraphEdit", true, false)[0]


func rooms():
	var found = {}
	for node in view().get_children().filter(func(child): return child is GraphNode):
		found[node.room_name] = node
	return found


func click(point, is_double = false):
	var event = InputEventMouseButton.new()
	Make.with(event, {button_index = MOUSE_BUTTON_LEFT, pressed = true, position = point})
	event.double_click = is_double
	view()._gui_input(event)
	await frames(2)


func click_link(from, to):
	await click((rooms()[from].get_rect().get_center() + rooms()[to].get_rect().get_center()) / 2)


func type(field, text):
	part(field).text = text
	part(field).text_submitted.emit(text)
	await frames(2)


func choose(field, text):
	check(pick(part(field).get_popup(), text), "%s offers %s" % [field, text])
	await frames(2)


## Checks that the last edit changed TEXT in this way, and that one undo takes it back.
func check_edit(part_before, part_after):
	await frames(2)
	check_eq(layout.text, TEXT.replace(part_before, part_after))
	undo()
	await frames(2)
	check_eq(layout.text, TEXT)
	check_eq(rooms().size(), 4)


func test_the_panel_follows_the_inspector():
	await open_graph()
	check(panel().is_visible_in_tree())
	await inspect(generator.owner)
	check_eq(panel(), null)
	var deep = Make.with(DungeonFloor.new(), {layout = Make.graph("a - b:lair")})
	for object in [deep, deep.layout]:
		await inspect(object)
		await frames(2)
		check_eq([rooms().keys(), part("Error").text], [["a", "b"], ""], "its roles are unknown")
	button(await inspect(layout), "Edit Graph").pressed.emit()
	await frames(2)
	check_eq(rooms().size(), 4)


func test_each_preset_opens_whole_with_no_overlap_and_no_crossing():
	for preset in ["locked_keep", "hub_with_wings", "loop_with_shortcut"]:
		await open_graph(load("res://addons/dungeon_generator/presets/graph_%s.tres" % preset).text)
		var rects = rooms().values().map(func(node): return node.get_rect())
		for rect in rects:
			check(Rect2(Vector2.ZERO, view().size).encloses(rect), preset)
			check_eq(rects.filter(rect.intersects).size(), 1, preset)
		var links = panel().document.links.map(func(link): return [link.from, link.to])
		for one in links:
			for other in links.filter(func(it): return it[0] not in one and it[1] not in one):
				var at = (one + other).map(func(it): return rooms()[it].get_middle())
				check_eq(Geometry2D.segment_intersects_segment(at[0], at[1], at[2], at[3]), null)


func test_rooms_are_added_renamed_and_deleted_with_undo():
	await open_graph()
	rooms().cellar.selected = true
	part("Add Room").pressed.emit()
	await check_edit("cellar\r\n", "cellar\r\ncellar - room1\r\n")
	view().connection_to_empty.emit(rooms().exit.name, 0, Vector2(30, 40))
	await frames(2)
	check(rooms().room1.get_rect().has_point(Vector2(30, 40)) and part("Name").has_focus())
	await check_edit("cellar\r\n", "cellar\r\nexit - room1\r\n")
	await click(Vector2.ONE, true)
	check_contains(part("Error").text, "separate parts")
	await check_edit("cellar\r\n", "cellar\r\nroom1\r\n")

	var place = rooms().hall.get_middle()
	rooms().hall.selected = true
	await type("Name", " great_hall ")
	check(rooms().great_hall.get_middle().is_equal_approx(place) and rooms().great_hall.selected)
	await check_edit("hall", "great_hall")
	rooms().cellar.selected = true
	for refused in [["exit", "already has a room exit"], ["a b", "is not a name"]]:
		await type("Name", refused[0])
		check_contains(part("Error").text, refused[1])
	part("Delete").pressed.emit()
	await check_edit("hall - cellar\r\n", "")


func test_links_are_added_locked_and_deleted_with_undo():
	await open_graph()
	view().connection_request.emit(rooms().cellar.name, 0, rooms().start.name, 0)
	await check_edit("cellar\r\n", "cellar\r\ncellar - start\r\n")
	await click_link("hall", "cellar")
	view().delete_nodes_request.emit([] as Array[StringName])
	await check_edit("hall - cellar", "cellar")

	await click_link("hall", "exit")
	await choose("Kind", "Locked")
	check_eq(layout.text, TEXT.replace("- exit", "= exit"))
	await choose("Key", "cellar")
	check_eq(layout.text, TEXT.replace("- exit", "=key1= exit").replace("cellar", "cellar +key1"))
	await type("Lock", "red")
	var locked = TEXT.replace("- exit", "=red= exit").replace("cellar", "cellar +red")
	view().connection_request.emit(rooms().exit.name, 0, rooms().hall.name, 0)
	check_eq(layout.text, locked, "linking two rooms again keeps their lock")
	await choose("Key", "exit")
	check_contains(part("Error").text, "cannot be reached")
	await choose("Kind", "Secret")
	check_eq(layout.text, TEXT.replace("- exit", "~ exit"))
	check_contains(part("Error").text, "only through a secret door")
	check_eq(part("Kind").text, "Secret")
	await choose("Kind", "Open")
	check_eq([layout.text, part("Error").text], [TEXT, ""])


func test_a_role_is_picked_and_the_preview_follows():
	for make in [Editing.flat, Editing.spatial]:
		await open_graph(TEXT, {room_roles = Make.ready_made_roles().slice(2, 3)}, make)
		rooms().hall.selected = true
		await choose("Role", "shop")
		await until(func(): return Editing.is_current(generator))
		check_eq(generator.get_map().get_room_named("hall").role_id, "shop")
		check_contains(save(), "start - hall:shop - exit  # short")
		edit(generator, "room_roles", [])
		await until(func(): return "unknown role shop" in part("Error").text)
		undo()
		await choose("Role", "(none)")
		check_eq(layout.text, TEXT)


func test_typed_text_shows_at_once_and_an_error_locks_the_panel():
	await open_graph()
	edit(layout, "text", TEXT + "cellar - ")
	await until(func(): return "line 4, column" in part("Error").text)
	await until(func(): return "line 4, column" in Editing.warnings_of(generator))
	check(part("Add Room").disabled and rooms().size() == 4)
	edit(layout, "text", TEXT + "cellar - well")
	await until(func(): return "well" in rooms() and Editing.warnings_of(generator) == "")
	check(not part("Error").visible and not part("Add Room").disabled)


func test_a_bad_graph_on_a_deeper_floor_is_a_configuration_warning():
	var deep = Make.with(DungeonFloor.new(), {min_depth = 4, layout = Make.graph("a\nb")})
	await open_graph(TEXT, {floors = [deep]})
	var warning = "At depth 4: DungeonGraphLayout: text is in separate parts"
	await until(func(): return warning in Editing.warnings_of(generator))


func test_a_baked_level_keeps_its_names_and_saves_no_label():
	for make in [Editing.flat, Editing.spatial]:
		var settings = {overlays = DungeonGenerator2D.OVERLAY_NAMES}
		await open_graph("start =red= exit\nstart - cellar +red", settings, make)
		await press(generator, "Bake")
		await until(func(): return generator.get_target().has_node("DungeonOverlay"))
		var file = save()
		check_eq([file.count('lock_name = &"red"'), file.count("Label")], [2, 0])
		var path = generator.owner.scene_file_path
		var copy = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
		check_eq(copy.get_node("Generator").get_map().get_room_named("cellar").name, "cellar")
		copy.free()
