extends Control
## Runs by itself: the splits of one dungeon deepen and recede, while others are rebuilt beside it.

const Canvas := preload("canvas.gd")
const SECONDS_PER_WAVE := 7.0

var _seconds := 0.0
var _deepest := 0

@onready var _generator: DungeonGenerator = %Generator
@onready var _hud: DemoHud = %Hud
@onready var _splits: Canvas = %Splits
@onready var _rooms: Canvas = %Rooms
@onready var _corridors: Canvas = %Corridors


func _process(delta: float) -> void:
	_seconds += delta
	var wave := (1.0 - cos(TAU * _seconds / SECONDS_PER_WAVE)) / 2.0
	_splits.depth = 1 + roundi(wave * (_deepest - 1))


func _on_generator_generated(map: DungeonMap) -> void:
	_hud.show_map(map, _generator.seed_text)
	_rooms.map = map
	_corridors.map = map
	if _splits.map == null:
		_splits.map = map
		_deepest = map.get_partitions()[-1]["depth"]


func _on_timer_timeout() -> void:
	_generator.randomize_seed()
	_generator.generate()


func _on_hud_seed_entered(text: String) -> void:
	_splits.map = null
	_generator.seed_text = text
	_generator.generate()
