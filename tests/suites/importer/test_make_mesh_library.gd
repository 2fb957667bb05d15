extends TestCase

const CUBE = AABB(Vector3.ZERO, Vector3.ONE)


## Whether a ray along Z, through each point, hits item 0 of the library.
func hits(library, points):
	var grid = Make.with(GridMap.new(), {mesh_library = library})
	grid.set_cell_item(Vector3i.ZERO, 0)
	keep(grid).position = -grid.map_to_local(Vector3i.ZERO)
	await physics_frames(3)
	var space = grid.get_world_3d().direct_space_state
	var hit = func(at):
		var ray = PhysicsRayQueryParameters3D.create(
			Vector3(at.x, at.y, 9), Vector3(at.x, at.y, -9)
		)
		return not space.intersect_ray(ray).is_empty()
	var results = points.map(hit)
	grid.free()
	return results


func test_ids_follow_the_scenes_and_names_the_files():
	var scenes: Array[PackedScene] = []
	for file in ["wall", "floor"]:
		scenes.append(ModelArt.scene("Root", ModelArt.wall()))
		scenes[-1].resource_path = "res://kit/%s.glb" % file
	scenes.append(ModelArt.scene("unsaved", ModelArt.wall()))
	var library = DungeonImporter.make_mesh_library(scenes)
	check_eq(
		Array(library.get_item_list()).map(library.get_item_name), ["wall", "floor", "unsaved"]
	)
	check_eq(await hits(library, [Vector2(1.4, 2.4), Vector2(1.6, 1)]), [true, false])


func test_nested_meshes_keep_their_places_and_materials():
	var materials = [StandardMaterial3D.new(), StandardMaterial3D.new(), StandardMaterial3D.new()]
	var arm = Make.with(Node3D.new(), {position = Vector3(4, 0, 0), scale = Vector3(2, 3, 1)})
	arm.add_child(ModelArt.box(CUBE, materials[0]))
	var overridden = ModelArt.box(CUBE.grow(-0.1), materials[0])
	overridden.set_surface_override_material(0, materials[1])
	var hidden = Make.with(ModelArt.box(CUBE.grow(20), materials[2]), {visible = false})
	var parts = [ModelArt.box(CUBE, materials[0]), arm, overridden, hidden]
	var library = DungeonImporter.make_mesh_library([ModelArt.scene("statue", parts)])
	var mesh = library.get_item_mesh(0)
	check(mesh.get_aabb().is_equal_approx(AABB(Vector3.ZERO, Vector3(6, 3, 1))))
	check_eq(range(mesh.get_surface_count()).map(mesh.surface_get_material), materials.slice(0, 2))
	check_eq(mesh.get_faces().size(), 3 * 36)
	check_eq(mesh.surface_get_arrays(0)[Mesh.ARRAY_TEX_UV].size(), 2 * 24)
	var points = [Vector2(0.5, 0.4), Vector2(2, 0.5), Vector2(5.9, 2.8)]
	check_eq(await hits(library, points), [true, false, true])


func test_a_mirrored_and_stretched_mesh_still_faces_outward():
	var holder = Make.with(Node3D.new(), {scale = Vector3(-3, 1, 1)})
	holder.add_child(Make.with(ModelArt.box(CUBE), {position = Vector3.ZERO}))
	holder.get_child(0).rotate_y(0.6)
	var library = DungeonImporter.make_mesh_library([ModelArt.scene("rock", [holder])])
	var arrays = library.get_item_mesh(0).surface_get_arrays(0)
	var faces = library.get_item_shapes(0)[0].get_faces()
	for first in range(0, 36, 3):
		var indexes = Array(arrays[Mesh.ARRAY_INDEX].slice(first, first + 3))
		var corners = indexes.map(func(index): return arrays[Mesh.ARRAY_VERTEX][index])
		var plane = Plane(corners[0], corners[1], corners[2])
		check(plane.d > 0 and plane.normal.dot(arrays[Mesh.ARRAY_NORMAL][indexes[0]]) > 0.999)
		check(Plane(faces[first], faces[first + 1], faces[first + 2]).d > 0)


func test_the_shapes_of_static_bodies_are_used_and_those_of_areas_are_not():
	var parts = ModelArt.wall()
	for body in [StaticBody3D.new(), Area3D.new()]:
		body.position.x = 5 * parts.size()
		body.add_child(Make.with(CollisionShape3D.new(), {shape = SphereShape3D.new()}))
		parts.append(body)
	var library = DungeonImporter.make_mesh_library([ModelArt.scene("wall", parts)])
	var points = [Vector2(0, 1), Vector2(5, 0), Vector2(10, 0)]
	check_eq(await hits(library, points), [false, true, false])


func test_a_doorway_loses_its_leaf_and_keeps_its_frame():
	var points = [Vector2(0.7, 0.1), Vector2(0, 1.9), Vector2(1, 1), Vector2(0, 2.2)]
	var body = StaticBody3D.new()
	body.add_child(Make.with(CollisionShape3D.new(), {shape = BoxShape3D.new()}))
	body.scale *= 5
	var doorway = ModelArt.scene("WallDoorway", ModelArt.doorway() + [body])
	var library = DungeonImporter.make_mesh_library([doorway])
	check_eq(await hits(library, points), [false, false, true, true])
	check_eq(library.get_item_mesh(0).get_faces().size(), 3 * 36)
	library = DungeonImporter.make_mesh_library([ModelArt.scene("wall", ModelArt.doorway())])
	check_eq(await hits(library, points), [true, true, true, true], "only doorways are opened")


func test_a_door_of_one_mesh_gets_no_collision():
	expect_warning('"door" has no opening')
	var library = DungeonImporter.make_mesh_library([ModelArt.scene("door", ModelArt.wall())])
	check_eq(library.get_item_shapes(0), [])
	check(library.get_item_mesh(0) != null)


func test_a_scene_that_gives_no_item_is_named():
	var wall = ModelArt.scene("wall", ModelArt.wall())
	var lamp = ModelArt.scene("lamp", [OmniLight3D.new(), MeshInstance3D.new()])
	lamp.resource_path = "res://kit/lamp.glb"
	var cases = {
		"scenes[1]: res://kit/lamp.glb has no mesh": [wall, lamp],
		"scenes[0]: res://wall.glb is not a PackedScene": ["res://wall.glb"],
		"scenes[2]: <null> is not a PackedScene": [wall, wall, null],
		"is empty or broken": [PackedScene.new()],
		"scenes has 0 elements": [],
	}
	for error in cases:
		expect_error(error)
		check_eq(DungeonImporter.make_mesh_library(cases[error]), null, error)


func test_the_example_in_the_manual_builds_a_level():
	var wall = ModelArt.box(AABB(Vector3(-2, 0, -0.1), Vector3(4, 4, 0.2)))
	var files = {"res://floor.glb": ModelArt.floor_tile(4), "res://wall.glb": [wall]}
	for path in files:
		files[path] = ModelArt.scene("Root", files[path])
		files[path].take_over_path(path)
	var root = Manual.compile(Manual.examples("importing.md")[1]).new()
	for generator in [DungeonGenerator2D.new(), DungeonGenerator3D.new()]:
		root.add_child(Make.with(generator, {generate_on_ready = false}), true)
	var grid = keep(root).get_node("DungeonGenerator3D").get_target()
	check_eq([grid.cell_size, grid.mesh_library.get_item_name(1)], [Vector3(4, 4, 4), "wall"])
	check(grid.get_used_cells_by_item(0).size() > 100)
