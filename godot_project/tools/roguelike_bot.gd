extends SceneTree
## Plays three floors of the roguelike with its input actions. On each, it digs, opens the secret
## door, empties the room behind it, and then saves and resumes before it takes the stairs.

const Roguelike := preload("res://roguelike/roguelike.gd")
const FLOORS := 3
const PATIENCE_TURNS := 600
const SAVE_PATH := "user://roguelike_bot.json"

var _game: Roguelike
var _turns: RoguelikeTurns
var _counts: Dictionary[String, int] = {
	"dug": 0, "secrets": 0, "hoards": 0, "chases": 0, "flights": 0, "hidden": 0, "resumed": 0
}


func _initialize() -> void:
	change_scene_to_file("res://roguelike/roguelike.tscn")
	while current_scene == null:
		await process_frame
	_game = current_scene
	_turns = _game.get_node("Turns")
	_turns.rules.died.connect(push_error.bind("The bot died."))
	await _turns.generator.level_ready
	for _floor: int in FLOORS:
		await _play_floor(_turns.generator.get_map())
	DirAccess.remove_absolute(SAVE_PATH)
	print("depth %d, %s" % [_turns.generator.get_map().depth, JSON.stringify(_counts)])
	quit()


func _play_floor(map: DungeonMap) -> void:
	var door := _turns.find_secret_door(INF)
	await _walk_to(door.cells[0] - door.facing)
	await _press(&"strike")
	_counts["secrets"] += int(_turns.generator.get_map().is_walkable(door.cells[0]))
	for spawn: DungeonMapSpawn in map.get_spawns():
		if spawn.entry_id == &"hoard":
			await _walk_to(spawn.cell)
			_counts["hoards"] += int(spawn.index in _turns.generator.get_gone_spawns())
	await _dig_beside(map.get_rooms_of(&"stash")[0])
	await _save_and_resume()
	await _walk_to(map.exit)


func _dig_beside(room: DungeonMapArea) -> void:
	await _walk_to(room.get_cells()[0])
	var swings := _turns.rules.swings
	await _press(&"move_up")
	await _press(&"move_left")
	_counts["dug"] += swings - _turns.rules.swings


func _save_and_resume() -> void:
	var before := RoguelikeSaving.to_text(_turns)
	var revealed := _turns.fog.get_revealed_cells()
	_game.save(SAVE_PATH)
	await _press(&"regenerate")
	_game.resume(SAVE_PATH)
	await _turns.generator.level_ready
	var is_alike := RoguelikeSaving.to_text(_turns) == before
	_counts["resumed"] += int(is_alike and _turns.fog.get_revealed_cells() == revealed)


## Fights whatever stands in the way, and keeps off the stairs unless they are the goal.
func _walk_to(goal: Vector2i) -> void:
	var first := _turns.generator.get_map()
	for _turn: int in PATIENCE_TURNS:
		var map := _turns.generator.get_map()
		if _turns.player.cell == goal or map.depth != first.depth:
			return
		var path := map.find_path(_turns.player.cell, goal, [] if goal == map.exit else [map.exit])
		var action: StringName = Roguelike.WAYS.find_key(path[1] - path[0])
		await _press(action)
	push_error("The bot did not reach %s." % goal)


func _press(action: StringName) -> void:
	_turns.rules.hearts = RoguelikeRules.MAX_HEARTS
	var cells: Dictionary[int, Vector2i] = {}
	for monster: Creature in _turns.get_monsters():
		cells[monster.get_instance_id()] = monster.cell
	var event := InputEventAction.new()
	event.action = action
	event.pressed = true
	root.push_input(event)
	await process_frame
	await process_frame
	for monster: Creature in _turns.get_monsters():
		var was: Vector2i = cells.get(monster.get_instance_id(), monster.cell)
		var gain := (
			monster.cell.distance_to(_turns.player.cell) - was.distance_to(_turns.player.cell)
		)
		_counts["chases"] += int(gain < 0.0 and not monster.is_afraid())
		_counts["flights"] += int(gain > 0.0 and monster.is_afraid())
		_counts["hidden"] += int(_turns.fog.is_node_hidden(monster))
