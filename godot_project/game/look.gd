extends Node
## Gives a Sprite2D or Sprite3D the frame of its spawn's kind. A key has the colour of its lock.

const LOCK_COLORS: Array[Color] = [Color("ffd24a"), Color("6fd3ff"), Color("ff8ad0")]


func _ready() -> void:
	var spawn: DungeonMapSpawn = owner.get_meta("dungeon_spawn")
	set("frame", spawn.kind)
	if spawn.lock_id >= 0:
		set("modulate", LOCK_COLORS[spawn.lock_id % LOCK_COLORS.size()])
