class_name Creature
extends Node2D
## The player or a monster. It moves a whole cell at once, and its sprite catches up.

const SLIDE_PIXELS_PER_SECOND := 160.0
const LUNGE_PIXELS := 7.0

@export var frame := 0
@export var max_hit_points := 2

var cell := Vector2i.ZERO
var is_awake := false
var hit_points := 0:
	set(value):
		hit_points = value
		modulate = Color(1.0, 0.6, 0.6) if is_afraid() else Color.WHITE

@onready var _sprite: Sprite2D = $Sprite


func _ready() -> void:
	_sprite.frame = frame
	if has_meta("dungeon_spawn"):
		var spawn: DungeonMapSpawn = get_meta("dungeon_spawn")
		cell = spawn.cell
		hit_points = max_hit_points


func _process(delta: float) -> void:
	_sprite.position = _sprite.position.move_toward(Vector2.ZERO, SLIDE_PIXELS_PER_SECOND * delta)


func is_afraid() -> bool:
	return hit_points == 1 and max_hit_points > 1


func put_at(new_cell: Vector2i, generator: DungeonGenerator2D) -> void:
	cell = new_cell
	global_position = generator.cell_to_global(cell)


func step_to(new_cell: Vector2i, generator: DungeonGenerator2D) -> void:
	var from := global_position
	put_at(new_cell, generator)
	_sprite.position = from - global_position


func lunge_at(target: Vector2i) -> void:
	_sprite.position = Vector2(target - cell) * LUNGE_PIXELS
