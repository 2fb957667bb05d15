@tool
extends EditorTestCase
## The dialogs that make a theme from a tile sheet and from models.

const Editing = preload("editing.gd")
const BOX = DungeonImporter.TEMPLATE_BOX_3X3
const ORIGIN = Vector2i(5, 2)

static var _folder_count := 0

var folder := ""


func _init():
	_folder_count += 1
	folder = "res://art_%d" % _folder_count


func import(files):
	var system = EditorInterface.get_resource_filesystem()
	await until(func(): return not system.is_scanning())
	# The editor prints each step of an import.
	Engine.print_to_stdout = false
	system.scan()
	await until(func(): return files.all(ResourceLoader.exists) and not system.is_scanning())
	await frames(2)
	Engine.print_to_stdout = true


func sheet():
	DirAccess.make_dir_absolute(folder)
	SheetArt.sheet(BOX, ORIGIN).save_png(folder + "/cave.png")
	await import([folder + "/cave.png"])
	return folder + "/cave.png"


## Saves each model as a glTF file.
func kit(models):
	DirAccess.make_dir_absolute(folder)
	var files = []
	for name in models:
		var root = ModelArt.scene(name, models[name]).instantiate()
		var document = GLTFDocument.new()
		var state = GLTFState.new()
		document.append_from_scene(root, state)
		files.append("%s/%s.glb" % [folder, name])
		document.write_to_filesystem(state, files[-1])
		root.free()
	await import(files)
	return folder


func dialogs():
	return EditorInterface.get_base_control().find_children("Dungeon*Dialog", "", false, false)


func dialog_for(holder, item, source):
	for old in dialogs():
		old.free()
	check(pick(button(await inspect(holder), "Themes").get_popup(), item))
	var dialog = dialogs()[0]
	check(dialog.browser.visible and dialog.visible, "it asks for the art at once")
	dialog.browser.hide()
	dialog.choose(source)
	await frames()
	return dialog


func sheet_dialog(holder, path):
	var dialog = await dialog_for(holder, "Theme from tile sheet", path)
	dialog.tile_size[0].value = SheetArt.TILE
	await frames()
	return dialog


func select(menu, text):
	check(pick(menu.get_popup(), text), text)


func drag(view, from, to):
	for step in [[from, true], [to, null], [to, false]]:
		var event = InputEventMouseMotion.new()
		if step[1] != null:
			event = Make.with(InputEventMouseButton.new(), {button_index = 1, pressed = step[1]})
		event.position = view.rect_of(step[0]).get_center()
		view._gui_input(event)


func confirm(dialog):
	await frames()
	dialog.get_ok_button().pressed.emit()
	await frames(3)


func test_a_dragged_template_gives_a_saved_theme_in_one_step():
	var path = await sheet()
	var generator = await open_with(Editing.flat())
	var dialog = await sheet_dialog(generator, path)
	select(dialog.slots.wall.menu, "Box")
	dialog.slots.floor.button.button_pressed = true
	drag(dialog.view, Vector2i(2, 1), Vector2i(99, 99))
	check_eq(dialog.slots.wall.origin, Vector2i(11, 3), "it stays on the sheet")
	drag(dialog.view, Vector2i(12, 4), ORIGIN + Vector2i.ONE)
	dialog.slots.door.button.button_pressed = true
	drag(dialog.view, ORIGIN, ORIGIN)
	await confirm(dialog)
	check(not dialog.visible, "it is kept, because the editor's progress bar may be inside it")

	var theme = generator.theme
	check_eq(theme.resource_path, folder + "/cave_theme.tres")
	check_eq(theme.tile_set.resource_path, folder + "/cave_theme_tile_set.tres")
	check_eq(SheetArt.right_masks(theme.tile_set, theme.wall_brush.terrain).size(), 47)
	check_eq(theme.door_brush.tiles[0].atlas_coords, ORIGIN)
	await until(func(): return Editing.is_current(generator))
	var wall = generator.get_map().get_cells_of(DungeonMap.CELL_WALL)[0]
	var tile = Editing.preview_of(generator).get_cell_tile_data(wall)
	check_eq([tile.get_collision_polygons_count(0), Editing.warnings_of(generator)], [1, ""])
	check_contains(save(), "cave_theme.tres")
	undo()
	check_eq(generator.theme, null)
	check(FileAccess.file_exists(theme.resource_path), "the saved scene still needs the file")
	redo()
	check_eq(generator.theme, theme)


func test_a_sheet_gives_high_faces_and_side_doors():
	var path = await sheet()
	var generator = await open_with(Editing.flat())
	var dialog = await sheet_dialog(generator, path)
	select(dialog.slots.wall_face.menu, "Box")
	dialog.slots.wall_face.move(ORIGIN, Vector2i(14, 6))
	select(dialog.slots.side_door.menu, "Single")
	dialog.face_height.value = 2
	await confirm(dialog)
	var theme = generator.theme
	check_eq([theme.wall_face_height, theme.side_door_brush.tiles.size()], [2, 1])
	await until(func(): return Editing.is_current(generator))
	check_eq(Editing.warnings_of(generator), "")


func test_files_are_replaced_only_after_a_question_and_undo_restores_them():
	var path = await sheet()
	var generator = await open_with(Editing.flat())
	var dialog = await sheet_dialog(generator, path)
	select(dialog.slots.corridor.menu, "Single")
	await confirm(dialog)
	var theme = generator.theme
	var files = [theme.resource_path, theme.tile_set.resource_path]
	var before = files.map(FileAccess.get_md5)

	pick(button(await inspect(generator), "Themes").get_popup(), "Theme from tile sheet")
	check_eq([dialogs(), dialog.visible, dialog.browser.visible], [[dialog], true, false])
	select(dialog.slots.corridor.menu, "None")
	check_eq(dialog.save_path.text, folder + "/cave_theme_2.tres")
	dialog.save_path.text = files[0]
	await confirm(dialog)
	check_contains(dialog.question.dialog_text, files[1])
	check_eq(files.map(FileAccess.get_md5), before)
	await confirm(dialog.question)
	var after = files.map(FileAccess.get_md5)
	var state = func(): return [theme.corridor_brush != null, theme.tile_set.get_terrains_count(0)]
	check_eq([generator.theme, state.call()], [theme, [false, 2]])
	undo()
	check_eq([files.map(FileAccess.get_md5), state.call()], [before, [true, 3]])
	redo()
	check_eq([files.map(FileAccess.get_md5), state.call()], [after, [false, 2]])


func test_a_small_sheet_and_a_bad_path_are_named_and_nothing_is_saved():
	var path = await sheet()
	var level = DungeonFloor.new()
	var dialog = await dialog_for(level, "Theme from tile sheet", path)
	select(dialog.slots.wall.menu, "Blob")
	await frames()
	check_contains(dialog.status.text, "Wall: %s: the sheet is too small" % path)
	check(dialog.get_ok_button().disabled)
	dialog.tile_size[0].value = SheetArt.TILE
	var errors = {
		"user://theme.tres": "must begin with res://",
		"res://../theme.tres": "must begin with res://",
		path: "end in .tres",
		"res://nowhere/theme.tres": "res://nowhere does not exist",
		"res://a?.tres": "not a valid file name",
		"res://addons/dungeon_generator/roles/boss.tres": "is not a DungeonTheme2D",
	}
	for typed in errors:
		dialog.save_path.text = typed
		await confirm(dialog)
		check_contains(dialog.status.text, errors[typed])
	check_eq([level.theme_2d, DirAccess.get_files_at(folder).size()], [null, 2])
	dialog.save_path.text = " %s/typed.tres " % folder
	await confirm(dialog)
	check_eq(level.theme_2d.resource_path, folder + "/typed.tres")


func test_a_panel_kit_is_guessed_measured_and_put_on_edges():
	var models = {
		floor = ModelArt.floor_tile(1.5),
		floor_large = ModelArt.floor_tile(),
		portal = ModelArt.doorway(),
		wall = ModelArt.wall(),
		wall_half = ModelArt.wall(),
	}
	var source = await kit(models)
	ResourceSaver.save(ModelArt.scene("lamp", [OmniLight3D.new()]), folder + "/lamp.tscn")
	var generator = await open_with(Editing.spatial())
	var dialog = await dialog_for(generator, "Theme from models", source)
	check_contains(dialog.status.text, folder + "/lamp.tscn has no mesh")
	check_eq(dialog.slots.values().map(func(slot): return slot.model), [1, 3, -1, -1, -1, -1])
	dialog.slots.edge_door._drop_data(Vector2.ZERO, {dungeon_model = 2})
	await confirm(dialog)

	var theme = generator.theme
	var library = theme.mesh_library
	check_eq(theme.wall_placement, DungeonTheme3D.WALLS_ON_EDGES)
	check(theme.cell_size.is_equal_approx(Vector3(3, 2.5, 3)))
	check_eq(library.get_item_name(theme.edge_wall_brush.items[0]), "wall")
	check_eq(library.get_item_shapes(2)[0].get_faces().size(), 3 * 36, "the door has no leaf")
	for shift in [library.get_item_mesh_transform(1), library.get_item_shapes(1)[1]]:
		check(shift.origin.is_equal_approx(Vector3(-1.5, 0, -1.5)), "the floor is centred")
	await until(func(): return Editing.is_current(generator))
	check_eq(Editing.warnings_of(generator), "")
	undo()
	check_eq(generator.theme, null)


func test_models_are_assigned_by_hand_where_names_say_nothing():
	var turned = ModelArt.wall()
	turned[0].rotate_y(PI / 2)
	var source = await kit({a = ModelArt.floor_tile(), b = turned, c = ModelArt.floor_tile(1.5)})
	var level = DungeonFloor.new()
	var dialog = await dialog_for(level, "Theme from models", "res://addons")
	check_contains(dialog.status.text, "res://addons has no models")
	dialog.choose(source)
	select(dialog.slots.floor.menu, "c")
	select(dialog.style, "Thin walls")
	await frames()
	check_contains(dialog.status.text, "Wall Straight needs a model")
	check(dialog.get_ok_button().disabled)
	select(dialog.slots.wall_straight.menu, "b")
	await frames()
	check_contains(dialog.status.text, "Wall Corner needs a model")
	select(dialog.slots.wall_corner.menu, "b")
	await frames()
	check_contains(dialog.status.text, "The wall is 3.00 wide, but a cell 1.50")
	select(dialog.slots.floor.menu, "a")
	await confirm(dialog)
	var brush = level.theme_3d.wall_straight_brush
	check_eq([Array(brush.items), brush.quarter_turns], [[1], 1])
	check_eq(level.theme_3d.wall_placement, DungeonTheme3D.WALLS_IN_CELLS)


func test_a_kit_of_cubes_gets_block_walls_that_stand_on_the_floor():
	var cube = AABB(Vector3(-1, 0, -1), Vector3(2, 2, 2))
	var source = await kit({ground = [ModelArt.box(cube)], wall = [ModelArt.box(cube)]})
	var level = DungeonFloor.new()
	await confirm(await dialog_for(level, "Theme from models", source))
	check_eq(Array(level.theme_3d.wall_brush.items), [1])
	var library = level.theme_3d.mesh_library
	var heights = [0, 1].map(func(item): return library.get_item_mesh_transform(item).origin.y)
	check_eq(heights, [-2.0, 0.0])


func test_undo_restores_a_replaced_mesh_library():
	var source = await kit({floor = ModelArt.floor_tile(), wall = ModelArt.wall()})
	var generator = await open_with(Editing.spatial())
	await confirm(await dialog_for(generator, "Theme from models", source))
	var theme = generator.theme
	var state = func(): return [theme.mesh_library.get_item_list().size(), theme.cell_size.y]
	ResourceSaver.save(ModelArt.scene("bench", ModelArt.wall()), folder + "/bench.tscn")
	var dialog = await dialog_for(generator, "Theme from models", source)
	dialog.save_path.text = theme.resource_path
	dialog.cell_size[1].value = 5
	await confirm(dialog)
	await confirm(dialog.question)
	check_eq(state.call(), [3, 5.0])
	undo()
	check_eq(state.call(), [2, 2.5])
	check_eq(theme.mesh_library.get_item_name(theme.floor_brush.items[0]), "floor")
