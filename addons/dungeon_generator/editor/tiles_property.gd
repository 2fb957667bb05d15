@tool
extends "picker.gd"
## Edits a [DungeonBrush2D]'s tiles, or a single [DungeonTile], by clicks on the TileSet's atlas.

const AtlasView := preload("atlas_view.gd")

var _sources := OptionButton.new()
var _view := AtlasView.new()
var _source_id := -1


func _init() -> void:
	super()
	_sources.clip_text = true
	_sources.fit_to_longest_item = false
	_sources.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_sources.item_selected.connect(_show_source)
	_view.tile_clicked.connect(_pick)
	add_child(_sources)
	add_child(_view)
	add_focusable(_sources)
	set_bottom_editor(_view)


func _set_read_only(is_read_only: bool) -> void:
	_view.mouse_filter = MOUSE_FILTER_IGNORE if is_read_only else MOUSE_FILTER_PASS


func _refresh() -> void:
	var tile_set: TileSet = _library
	var atlases: Dictionary[int, TileSetAtlasSource] = {}
	_sources.clear()
	for index: int in 0 if tile_set == null else tile_set.get_source_count():
		var id := tile_set.get_source_id(index)
		var atlas := tile_set.get_source(id) as TileSetAtlasSource
		if atlas != null and atlas.texture != null:
			atlases[id] = atlas
			var file := atlas.texture.resource_path.get_file()
			var title := file if atlas.resource_name.is_empty() else atlas.resource_name
			_sources.add_item("%d: %s" % [id, title], id)

	var tiles := _tiles()
	# Order of preference: the atlas already shown, the first atlas that a tile uses, any atlas.
	var ids := atlases.keys()
	var candidates := ([_source_id] + tiles.map(_source_of) + ids).filter(ids.has)
	_source_id = -1 if candidates.is_empty() else candidates[0]
	_sources.select(_sources.get_item_index(_source_id))
	var marked: Array[Vector2i] = []
	for tile: DungeonTile in tiles:
		if _source_of(tile) == _source_id:
			marked.append(tile.atlas_coords)
	var shown: TileSetAtlasSource = atlases.get(_source_id)
	_view.show_atlas(shown, marked)


func _tiles() -> Array[DungeonTile]:
	var brush := get_edited_object() as DungeonBrush2D
	var tiles: Array[DungeonTile] = []
	tiles.assign([get_edited_object()] if brush == null else brush.tiles)
	return tiles


func _show_source(index: int) -> void:
	_source_id = _sources.get_item_id(index)
	_refresh()


func _pick(coords: Vector2i) -> void:
	if get_edited_object() is DungeonTile:
		_change(
			"Pick Tile", {"source_id": _source_id, "atlas_coords": coords, "alternative_tile": 0}
		)
		return
	var others: Array[DungeonTile] = []
	for tile: DungeonTile in _tiles():
		if _source_of(tile) != _source_id or tile.atlas_coords != coords:
			others.append(tile)
	if others.size() == _tiles().size():
		var added := DungeonTile.new()
		added.source_id = _source_id
		added.atlas_coords = coords
		others.append(added)
	_change("Pick Tiles", {"tiles": others})


static func _source_of(tile: DungeonTile) -> int:
	return -2 if tile == null else tile.source_id
