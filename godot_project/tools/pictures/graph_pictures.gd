extends Pictures
## The pictures of docs/layouts/graph.md.

const TEXT := """start - hall - guards =red= throne - exit
hall - library - chapel - guards
library - cellar +red"""
const VIEW := Vector2i(320, 300)
const TILE := 16.0


func _draw_all() -> void:
	var images: Dictionary[String, Image] = {}
	for map_seed: int in [1, 2, 3]:
		var generator := DungeonGenerator2D.new()
		generator.layout = changed(DungeonGraphLayout.new(), {text = TEXT})
		generator.seed = map_seed
		generator.overlays = DungeonGenerator2D.OVERLAY_NAMES
		var size := Vector2(generator.generate().size) * TILE
		generator.scale = Vector2.ONE * minf(VIEW.x / size.x, VIEW.y / size.y)
		generator.position = (Vector2(VIEW) - size * generator.scale) / 2.0
		images["seed = %d" % map_seed] = await render(generator, VIEW)
	await save_sheet("layouts/graph_seeds", images)

	images = {}
	var changes := {shaped_room_chance = 0.0, corridor_length = Vector2i(2, 2), corridor_width = 3}
	for property: String in changes:
		var layout := changed(DungeonGraphLayout.new(), {"text": TEXT, property: changes[property]})
		images["%s = %s" % [property, changes[property]]] = image_of(map_of(layout))
	await save_sheet("layouts/graph_settings", images)
