class_name GameRules
extends RefCounted
## What the player has, and what happens when they touch or strike a spawned thing.

signal exit_reached
signal died

const MAX_HEARTS := 5

var hearts := MAX_HEARTS
var gold := 0
## The lock ids of this floor's collected keys.
var keys: Array[int] = []


func touch(thing: Node) -> void:
	if thing.is_queued_for_deletion():
		return
	var spawn: DungeonMapSpawn = thing.get_meta("dungeon_spawn")
	match spawn.kind:
		DungeonMap.SPAWN_EXIT:
			exit_reached.emit()
		DungeonMap.SPAWN_TREASURE:
			gold += 10
		DungeonMap.SPAWN_ITEM when hearts < MAX_HEARTS:
			hearts += 1
		DungeonMap.SPAWN_KEY:
			keys.append(spawn.lock_id)
		DungeonMap.SPAWN_LOCK when spawn.lock_id in keys:
			pass  # The player keeps the key, because several locks can share it.
		_ when thing.is_in_group("enemies") and not thing.is_in_group("stunned"):
			hearts -= 1
			if hearts == 0:
				died.emit()
		_:
			return
	thing.queue_free()


func strike(thing: Node) -> void:
	var spawn: DungeonMapSpawn = thing.get_meta("dungeon_spawn")
	if spawn.kind == DungeonMap.SPAWN_GATE:
		thing.queue_free()
	elif thing.is_in_group("enemies"):
		thing.add_to_group("stunned")
		(thing.get_node("Stun") as Timer).start()


func describe() -> String:
	return "Hearts %d   ·   Gold %d   ·   Keys %d" % [hearts, gold, keys.size()]


func to_dictionary() -> Dictionary:
	return {"hearts": hearts, "gold": gold, "keys": keys.duplicate()}


func from_dictionary(data: Dictionary) -> void:
	var saved_keys: Array = data["keys"]
	hearts = data["hearts"]
	gold = data["gold"]
	keys.assign(saved_keys)
