extends StaticBody3D
## A gate or a lock, as wide as its doorway.

const CELL_METRES := 2.0


func _ready() -> void:
	var spawn: DungeonMapSpawn = get_meta("dungeon_spawn")
	var cells := Vector3(spawn.footprint.x, 1.0, spawn.footprint.y)
	var box := BoxShape3D.new()
	box.size = cells * CELL_METRES
	($Shape as CollisionShape3D).shape = box
	($Slab as Node3D).scale = cells
