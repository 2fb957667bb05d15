@tool
extends EditorTestCase
## Roles in the preview, the inspector and a baked level.

const Editing := preload("editing.gd")


func test_the_menu_adds_copies_of_roles_and_the_preview_follows_them():
	for generator in Editing.both():
		generator = await open_with(generator)
		var inspector = await inspect(generator)
		for name in ["Boss", "Shop"]:
			check(pick(button(inspector, "Roles").get_popup(), name))
		check_eq(generator.room_roles.map(func(role): return role.id), [&"boss", &"shop"])
		check("roles/" not in save(), "the scene has its own copies")
		await until(func(): return Editing.spawn_count(generator) == 6)
		edit(generator.room_roles[1].entries[0], "min_count", 4)
		await until(func(): return Editing.spawn_count(generator) == 7)
		check(Editing.is_current(generator))
		undo()
		undo()
		check_eq(generator.room_roles.size(), 1)


func test_impossible_roles_are_configuration_warnings_at_any_depth():
	var hall = Make.role("hall", DungeonRole.LOCATION_START, {min_size = Vector2i(7, 7)})
	var generator = await open_with(Editing.flat({room_roles = [hall]}))
	await until(Editing.is_current.bind(generator))
	var warns = func(text): return text in Editing.warnings_of(generator)
	var camp = Make.role("camp", DungeonRole.LOCATION_START)
	edit(generator, "room_roles", generator.room_roles + [camp])
	await until(warns.bind('which the role "hall" has too'))
	check(not warns.call("At depth"), "it is said once")
	undo()
	await until(func(): return Editing.warnings_of(generator) == "")
	var cramped = Make.with(DungeonRoomGridLayout.new(), {slot_size = Vector2i(6, 6)})
	edit(generator, "floors", [Make.with(DungeonFloor.new(), {min_depth = 5, layout = cramped})])
	await until(warns.bind('At depth 5: DungeonRole "hall": min_size'))


func test_the_pickers_of_a_roles_theme_use_the_levels_library():
	var libraries = load("res://addons/dungeon_generator/editor/libraries.gd")
	var role_with = func():
		var role = Make.role("lair", DungeonRole.LOCATION_EXIT)
		role.theme_2d = Make.with(DungeonTheme2D.new(), {floor_brush = DungeonBrush2D.new()})
		role.theme_3d = Make.with(DungeonTheme3D.new(), {floor_brush = DungeonBrush3D.new()})
		return role
	for generator in Editing.both():
		var slot = "theme_2d" if generator is Node2D else "theme_3d"
		var deep = {min_depth = 2, room_roles = [role_with.call()]}
		deep[slot] = Editing.theme_for(generator)
		generator.room_roles = [null, role_with.call()]
		generator.floors = [null, Make.with(DungeonFloor.new(), deep)]
		generator = await open_with(generator)
		var roles = [generator.room_roles[1], generator.floors[1].room_roles[0]]
		var found = roles.map(func(role): return libraries.find(role.get(slot).floor_brush))
		var name = "tile_set" if generator is Node2D else "mesh_library"
		var files = found.map(func(library): return library.resource_path.get_file())
		check_eq(files, [name + ".tres", name + "_moss.tres"])
		var inspector = await inspect(roles[0].get(slot).floor_brush)
		check(button(inspector, "None (use tiles)" if generator is Node2D else "Add Item") != null)


func test_a_baked_level_keeps_its_roles_and_is_tracked():
	var paths = []
	for generator in Editing.both({room_roles = Make.ready_made_roles()}):
		generator = await open_with(generator)
		await press(generator, "Bake")
		save()
		paths.append(generator.owner.scene_file_path)
	check_eq(Editing.play(self, "play_roles.gd", paths).count("Played "), 2)
