extends SceneTree
## Plays the scenes that test_roles.gd baked, as a game.

const Editing := preload("editing.gd")

var test = TestCase.new()


func _initialize():
	create_timer(60.0).timeout.connect(quit.bind(1))
	await process_frame
	root.add_child(test)
	for path in OS.get_cmdline_user_args():
		await play(test.keep(load(path).instantiate()).get_node("Generator"))
	quit()


func play(generator):
	var tracker = test.keep(Make.with(DungeonRoomTracker.new(), {generator = generator}))
	var map = await generator.level_ready
	test.check_eq(Editing.spawn_count(generator), map.get_spawns().size(), "each spawn once")
	var room = map.get_rooms_of("boss")[0]
	test.check(not tracker.is_room_cleared(room.id))
	await test.frames(2)
	for index in room.spawns:
		generator.get_spawn_node(index).queue_free()
	test.check_eq((await tracker.room_cleared).role_id, "boss")
	print("Played ", generator.get_class())
