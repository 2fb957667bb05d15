extends Node3D
## Three storeys of edge walls from the player's height. The theme's torches bring the only lights.

@onready var _generator: DungeonGenerator3D = %Generator
@onready var _hud: DemoHud = %Hud
@onready var _player: CharacterBody3D = $Player


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("regenerate"):
		_generator.randomize_seed()
		_generator.generate()


func _on_generator_generated(map: DungeonMap) -> void:
	_hud.show_map(map, _generator.seed_text)
	var way := map.find_path(map.start, map.get_stairs()[0].from)
	var ahead := _generator.cell_to_global(way[mini(5, way.size() - 1)])
	_player.look_at_from_position(_generator.cell_to_global(map.start), ahead)


func _on_hud_seed_entered(text: String) -> void:
	_generator.seed_text = text
	_generator.generate()
