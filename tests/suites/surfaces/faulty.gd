extends SceneTree
## Runs a step that has a script error, and prints what the generator did.


func _initialize():
	var generator = DungeonGenerator.new()
	var old = generator.generate()
	generator.layout_modifiers = [Make.step(func(draft): return draft.get_room_rects()[999])]
	print("kept the old level: ", generator.generate() == null and generator.get_map() == old)
	print(generator.get_last_error())
	generator.layout_modifiers = [Make.step(func(draft): return draft.get_room_rects()[0])]
	print("works again: ", generator.generate() != null)
	generator.free()
	quit()
