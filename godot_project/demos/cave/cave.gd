extends Node3D
## A cave in the GridMap above the generator. Without a theme, the grid's one item goes on every
## open cell.

const WALLED_THEME := preload("res://addons/dungeon_generator/themes/earth_3d.tres")

@onready var _generator: DungeonGenerator3D = %Generator
@onready var _hud: DemoHud = %Hud
@onready var _camera: Camera3D = $Camera


func _unhandled_input(event: InputEvent) -> void:
	var button := event as InputEventMouseButton
	var is_click := button and button.pressed and button.button_index == MOUSE_BUTTON_LEFT
	if is_click or event.is_action_pressed("regenerate"):
		_generator.randomize_seed()
		_generator.generate()
	elif event.is_action_pressed("toggle"):
		_generator.theme = null if _generator.theme else WALLED_THEME
		_generator.generate()


func _on_generator_generated(map: DungeonMap) -> void:
	_hud.show_map(map, _generator.seed_text)
	var bounds := AABB(_generator.cell_to_global(Vector2i.ZERO), Vector3.ZERO)
	bounds = bounds.expand(_generator.cell_to_global(map.size - Vector2i.ONE))
	var reach := maxf(bounds.size.x * 0.56, bounds.size.z)
	var target := bounds.get_center() + Vector3.BACK * bounds.size.z * 0.06
	_camera.look_at_from_position(target + Vector3(0.0, 1.55, 1.05) * reach, target)


func _on_hud_layout_chosen(layout: Resource) -> void:
	_generator.layout = layout
	_generator.generate()


func _on_hud_seed_entered(text: String) -> void:
	_generator.seed_text = text
	_generator.generate()
