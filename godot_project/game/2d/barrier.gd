extends StaticBody2D
## A gate or a lock, as wide as its doorway.


func _ready() -> void:
	var spawn: DungeonMapSpawn = get_meta("dungeon_spawn")
	scale = spawn.footprint
