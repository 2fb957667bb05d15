@tool
extends "picker.gd"
## Edits a [DungeonBrush2D]'s terrain and terrain set, as one list of the TileSet's terrain names.

const NO_TERRAIN := Vector2i(0, -1)

var _options := OptionButton.new()


func _init() -> void:
	super()
	_options.clip_text = true
	_options.fit_to_longest_item = false
	_options.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_options.item_selected.connect(_pick)
	add_child(_options)
	add_focusable(_options)


func _set_read_only(is_read_only: bool) -> void:
	_options.disabled = is_read_only


func _refresh() -> void:
	var brush: DungeonBrush2D = get_edited_object()
	var tile_set: TileSet = _library
	var names: Dictionary[Vector2i, String] = {NO_TERRAIN: "None (use tiles)"}
	var set_count := 0 if tile_set == null else tile_set.get_terrain_sets_count()
	for terrain_set: int in set_count:
		for terrain: int in tile_set.get_terrains_count(terrain_set):
			var title := tile_set.get_terrain_name(terrain_set, terrain)
			title = "Terrain %d" % terrain if title.is_empty() else title
			var suffix := " (set %d)" % terrain_set if set_count > 1 else ""
			names[Vector2i(terrain_set, terrain)] = title + suffix
	var current := NO_TERRAIN if brush.terrain == -1 else Vector2i(brush.terrain_set, brush.terrain)
	names.get_or_add(current, "Missing: terrain %d of set %d" % [current.y, current.x])

	_options.clear()
	for key: Vector2i in names:
		_options.add_item(names[key])
		_options.set_item_metadata(_options.item_count - 1, key)
	_options.select(names.keys().find(current))


func _pick(index: int) -> void:
	var key: Vector2i = _options.get_item_metadata(index)
	_change("Pick Terrain", {"terrain_set": key.x, "terrain": key.y})
