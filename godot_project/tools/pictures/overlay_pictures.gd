extends Pictures
## The overlays and the playback.

const VIEW := Vector2i(320, 208)
const TILE := 16.0


func _draw_all() -> void:
	var overlays: Dictionary[String, int] = {
		"Partitions": DungeonGenerator2D.OVERLAY_PARTITIONS,
		"Areas": DungeonGenerator2D.OVERLAY_AREAS,
		"Doors and Spots": DungeonGenerator2D.OVERLAY_DOORS | DungeonGenerator2D.OVERLAY_SPOTS,
		"Main Path": DungeonGenerator2D.OVERLAY_MAIN_PATH,
		"Scores": DungeonGenerator2D.OVERLAY_SCORES,
		"Pieces": DungeonGenerator2D.OVERLAY_PIECES,
	}
	var images: Dictionary[String, Image] = {}
	for caption: String in overlays:
		var has_pieces := overlays[caption] == DungeonGenerator2D.OVERLAY_PIECES
		var generator := _generator(
			(
				changed(DungeonConnectorLayout.new(), {room_count = Vector2i(3, 12)})
				if has_pieces
				else DungeonBspLayout.new()
			)
		)
		generator.overlays = overlays[caption]
		images[caption] = await render(generator, VIEW)
	await save_sheet("editor/overlays", images)

	images = {}
	for step: String in ["Split", "Corridor", "Flood"]:
		var generator := _generator(DungeonBspLayout.new())
		var steps := generator.get_steps()
		generator.show_step(steps.find(step) + floori(steps.count(step) / 2.0))
		images[step] = await render(generator, VIEW)
	await save_sheet("editor/playback", images)


func _generator(layout: Resource) -> DungeonGenerator2D:
	var generator := DungeonGenerator2D.new()
	generator.layout = changed(layout, {size = VIEW / 8})
	generator.scale = Vector2.ONE * 8 / TILE
	generator.seed = 1
	generator.generate()
	return generator
