extends Demo2D
## Floors grown from connectors, with enemies and treasure: procedural pieces, or an authored kit.

const ADDON := "res://addons/dungeon_generator/"
const PROCEDURAL := preload(ADDON + "presets/connector_corridors_between.tres")
const TEMPLE := preload(ADDON + "presets/connector_temple.tres")
const BURROW := preload(ADDON + "presets/connector_burrow.tres")
## The theme paints the joints between a kit's pieces, so it should be of the same art.
const THEMES: Dictionary[Resource, DungeonTheme2D] = {
	PROCEDURAL: preload(ADDON + "themes/stone_2d.tres"),
	TEMPLE: preload(ADDON + "themes/moss_2d.tres"),
	BURROW: preload(ADDON + "themes/earth_2d.tres"),
}

@onready var _camera: PanZoomCamera = $Camera
@onready var _floor_label: Label = %FloorLabel


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed("switch_kit"):
		var kits := THEMES.keys()
		var next: Resource = kits[(maxi(kits.find(generator.layout), 0) + 1) % kits.size()]
		hud.choose_layout(next)
	elif event.is_action_pressed("toggle_scores"):
		generator.overlays ^= DungeonGenerator2D.OVERLAY_SCORES
	else:
		super(event)


func _toggle() -> void:
	generator.overlays ^= DungeonGenerator2D.OVERLAY_PIECES


func _on_layout_chosen(layout: Resource) -> void:
	generator.theme = THEMES.get(layout, THEMES[PROCEDURAL])
	super(layout)


func _on_generated(map: DungeonMap) -> void:
	super(map)
	# A floor of authored rooms alone draws no profile.
	var profile: String = map.get_stats()["profile"]
	var scale_name := profile.capitalize() if profile else generator.layout.resource_name
	_floor_label.text = "%s  ·  seed %d" % [scale_name, map.seed]
	_camera.frame(cells_to_global(Rect2i(Vector2i.ZERO, map.size)))
