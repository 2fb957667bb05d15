@tool
extends EditorInspectorPlugin
## Adds the addon's toolbar and custom property editors to the inspector.

signal gallery_requested(generator: Node)
signal graph_requested(layout: DungeonGraphLayout)
signal script_requested(layout: DungeonScriptLayout)

const GraphTextProperty := preload("graph_text_property.gd")
const ItemsProperty := preload("items_property.gd")
const Libraries := preload("libraries.gd")
const MapTextProperty := preload("map_text_property.gd")
const PlaybackBar := preload("playback_bar.gd")
const TerrainProperty := preload("terrain_property.gd")
const TilesProperty := preload("tiles_property.gd")
const Toolbar := preload("toolbar.gd")


func _can_handle(object: Object) -> bool:
	return object.get_class().begins_with("Dungeon")


func _parse_category(object: Object, category: String) -> void:
	if category == object.get_class() and "layout" in object and object is Node:
		_add_toolbar(object)


func _parse_begin(object: Object) -> void:
	if object is DungeonFloor:
		_add_toolbar(object)
	elif object is DungeonScriptLayout and object.get_script() == null:
		var tooltip := "Saves a short script that digs rooms, and attaches it to this layout."
		_add_button("Create Script…", "ScriptCreate", tooltip, script_requested.emit.bind(object))


func _parse_property(
	object: Object,
	_type: Variant.Type,
	name: String,
	_hint: PropertyHint,
	_hint_text: String,
	_usage: int,
	_is_wide: bool
) -> bool:
	match [object.get_class().trim_prefix("Dungeon"), name]:
		["Generator", _], ["Generator2D", _], ["Generator3D", _], ["World2D", _], ["World3D", _]:
			if name == "playback":
				var bar := PlaybackBar.new()
				bar.generator = object
				add_custom_control(bar)
			return name == "playback" or name in Toolbar.BUTTONS
		["DrawnLayout", "text"], ["ExampleLayout", "text"], ["Piece", "text"]:
			add_property_editor(name, MapTextProperty.new())
			return true
		["GraphLayout", "text"]:
			var tooltip := "Shows this layout in the Room Graph panel."
			_add_button("Edit Graph", "GraphEdit", tooltip, graph_requested.emit.bind(object))
			add_property_editor(name, GraphTextProperty.new())
			return true
		["Brush2D", _], ["Brush3D", _], ["Tile", _]:
			# A picker needs a TileSet or MeshLibrary. Without one, the default editors stay.
			return Libraries.find(object) != null and _add_picker(object, name)
	return false


## Returns whether the picker replaces the property's default editor.
func _add_picker(object: Object, name: String) -> bool:
	match name:
		"terrain":
			var names := PackedStringArray(["terrain", "terrain_set"])
			add_property_editor_for_multiple_properties("Terrain", names, TerrainProperty.new())
		"items":
			var names := PackedStringArray(["items", "weights"])
			add_property_editor_for_multiple_properties("Items", names, ItemsProperty.new())
		"tiles", "source_id":
			var names := PackedStringArray(["tiles"])
			if object is DungeonTile:
				names = ["source_id", "atlas_coords", "alternative_tile"]
			add_property_editor_for_multiple_properties("Atlas", names, TilesProperty.new())
	return name in ["terrain", "terrain_set", "items", "weights"]


func _add_button(text: String, icon: String, tooltip: String, action: Callable) -> void:
	var button := Button.new()
	button.text = text
	button.icon = EditorInterface.get_editor_theme().get_icon(icon, "EditorIcons")
	button.tooltip_text = tooltip
	button.pressed.connect(action)
	add_custom_control(button)


func _add_toolbar(object: Object) -> void:
	var toolbar := Toolbar.new()
	toolbar.setup(object, gallery_requested.emit.bind(object))
	add_custom_control(toolbar)
