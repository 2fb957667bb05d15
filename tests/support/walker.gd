class_name Walker
extends CharacterBody3D
## A capsule with gravity and default settings, which follows navigation paths.

const SPEED := 6.0
const GRAVITY := 20.0
const ARRIVED := 0.12
## The steps that it may take without coming nearer to the next point of its path.
const PATIENCE := 60


func _init() -> void:
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.35
	capsule.height = 1.6
	var shape := CollisionShape3D.new()
	shape.shape = capsule
	shape.position.y = capsule.height / 2
	add_child(shape)


## Walks the whole way at once, so call it in a physics frame. Returns whether it arrived.
func walk_to(goal: Vector3) -> bool:
	var map := get_world_3d().navigation_map
	for point: Vector3 in NavigationServer3D.map_get_path(map, global_position, goal, true):
		if not _step_to(point):
			return false
	return global_position.distance_to(goal) < 0.5


func _step_to(point: Vector3) -> bool:
	var delta := get_physics_process_delta_time()
	var nearest := INF
	var patience := PATIENCE
	while patience > 0:
		var way := (point - global_position) * Vector3(1, 0, 1)
		if way.length() < ARRIVED:
			return true
		patience = PATIENCE if way.length() < nearest - 0.01 else patience - 1
		nearest = minf(nearest, way.length())
		var fall := 0.0 if is_on_floor() else velocity.y - GRAVITY * delta
		velocity = way.normalized() * SPEED + Vector3.UP * fall
		move_and_slide()
	return false
