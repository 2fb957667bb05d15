class_name RoguelikeRules
extends GameRules
## The rules of the other games, with a pickaxe that wears out.

const SWINGS_PER_FLOOR := 15

var swings := SWINGS_PER_FLOOR


func describe() -> String:
	return "Hearts %d   ·   Gold %d   ·   Pickaxe %d" % [hearts, gold, swings]


func to_dictionary() -> Dictionary:
	return super().merged({"swings": swings})


func from_dictionary(data: Dictionary) -> void:
	super(data)
	swings = data["swings"]
