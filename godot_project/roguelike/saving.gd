class_name RoguelikeSaving
## A whole game as JSON: the map with its tunnels, the fog, the monsters and the player.

const FIELDS: Array[String] = ["map", "gone", "revealed", "monsters", "cell", "rules"]


static func to_text(turns: RoguelikeTurns) -> String:
	var monsters: Array[Array] = []
	for monster: Creature in turns.get_monsters():
		var spawn: DungeonMapSpawn = monster.get_meta("dungeon_spawn")
		var cell := monster.cell
		monsters.append([spawn.index, cell.x, cell.y, monster.hit_points, int(monster.is_awake)])
	var data := {
		"map": turns.generator.get_map().to_json(),
		"gone": Array(turns.generator.get_gone_spawns()),
		"revealed": turns.fog.save_revealed(),
		"monsters": monsters,
		"cell": [turns.player.cell.x, turns.player.cell.y],
		"rules": turns.rules.to_dictionary(),
	}
	return JSON.stringify(data)


static func restore(turns: RoguelikeTurns, text: String) -> bool:
	var parsed: Variant = JSON.parse_string(text)
	var data: Dictionary = parsed if parsed is Dictionary else {}
	var map := DungeonMap.from_json(str(data["map"])) if data.has_all(FIELDS) else null
	var gone: Array = data.get("gone", [])
	if map == null or not turns.generator.apply(map, gone):
		return false
	var cell: PackedInt32Array = data["cell"]
	var rules: Dictionary = data["rules"]
	turns.player.put_at(Vector2i(cell[0], cell[1]), turns.generator)
	turns.rules.from_dictionary(rules)
	for numbers: PackedInt32Array in data["monsters"]:
		# The node is made now, and enters the tree at the end of the frame.
		var monster: Creature = turns.generator.get_spawn_node(numbers[0])
		monster.ready.connect(_restore_monster.bind(monster, numbers, turns.generator))
	return turns.fog.restore_revealed(str(data["revealed"]))


static func _restore_monster(
	monster: Creature, numbers: PackedInt32Array, generator: DungeonGenerator2D
) -> void:
	monster.put_at(Vector2i(numbers[1], numbers[2]), generator)
	monster.hit_points = numbers[3]
	monster.is_awake = numbers[4] == 1
