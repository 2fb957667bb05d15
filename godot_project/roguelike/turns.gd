class_name RoguelikeTurns
extends Node
## What happens in a turn: the player walks, fights, digs or searches, and then the monsters move.

signal told(news: String)

const SEARCH_CELLS := 2.0
const DRAUGHT_CELLS := 4.0
## A monster that is more steps from the player loses the trail.
const TRAIL_STEPS := 20

@export var generator: DungeonGenerator2D
@export var fog: DungeonFog2D
@export var player: Creature

var rules := RoguelikeRules.new()


## Walking into a monster attacks it, and walking into rock digs.
func move(way: Vector2i) -> void:
	var map := generator.get_map()
	var cell := player.cell + way
	for monster: Creature in get_monsters():
		if monster.cell == cell:
			_attack(monster)
			return
	if map.is_rock(cell):
		_dig(cell)
	elif map.is_walkable(cell):
		player.step_to(cell, generator)
		_pick_up(cell)
		# The stairs have begun another level.
		if generator.get_map() == map:
			_end_turn()


func search() -> void:
	var door := find_secret_door(SEARCH_CELLS)
	if door and generator.dig_map_cells(door.cells):
		told.emit("You found a secret door!")
	_end_turn()


func find_secret_door(reach: float) -> DungeonMapDoor:
	var map := generator.get_map()
	for door: DungeonMapDoor in map.get_doors():
		var cell := door.cells[0]
		if door.is_secret and map.is_rock(cell) and cell.distance_to(player.cell) <= reach:
			return door
	return null


func get_monsters() -> Array[Creature]:
	var monsters: Array[Creature] = []
	for child: Node in generator.get_children():
		if child is Creature and not child.is_queued_for_deletion():
			monsters.append(child)
	return monsters


func _attack(monster: Creature) -> void:
	player.lunge_at(monster.cell)
	monster.hit_points -= 1
	if monster.hit_points == 0:
		rules.gold += monster.max_hit_points
		monster.queue_free()
	_end_turn()


func _dig(cell: Vector2i) -> void:
	player.lunge_at(cell)
	if rules.swings == 0:
		told.emit("Your pickaxe is blunt")
	elif generator.dig_map_cells([cell]):
		rules.swings -= 1
		_end_turn()
	else:
		told.emit("This rock is too hard")


func _pick_up(cell: Vector2i) -> void:
	for spawn: DungeonMapSpawn in generator.get_map().get_spawns():
		var thing := generator.get_spawn_node(spawn.index) if spawn.cell == cell else null
		if thing and thing is not Creature:
			rules.touch(thing)
			return


func _end_turn() -> void:
	if find_secret_door(DRAUGHT_CELLS):
		told.emit("You feel a draught. Press Space to search.")
	var map := generator.get_map()
	var monsters := get_monsters()
	var taken: Array[Vector2i] = []
	taken.assign(monsters.map(func(monster: Creature) -> Vector2i: return monster.cell))
	# One field serves every monster, whether it chases or flees.
	var field := map.make_distance_field([player.cell], [], TRAIL_STEPS)
	var seen := map.get_visible_cells(player.cell, fog.radius)
	for monster: Creature in monsters:
		# Sight is symmetric, so a monster sees the player exactly when the player sees it.
		monster.is_awake = monster.is_awake or monster.cell in seen
		if monster.is_awake and field.get_distance(monster.cell) >= 0:
			_move_monster(monster, field, taken)
	if rules.hearts <= 0:
		rules.died.emit()


func _move_monster(monster: Creature, field: DungeonDistanceField, taken: Array[Vector2i]) -> void:
	var from := monster.cell
	var next := field.get_step_toward(from, taken)
	if monster.is_afraid():
		next = field.get_step_away(from, taken)
	if next == player.cell:
		monster.lunge_at(next)
		rules.hearts -= 1
	elif next != from:
		taken[taken.find(from)] = next
		monster.step_to(next, generator)
