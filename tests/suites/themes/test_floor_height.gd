extends TestCase
## The height of the floor when a dedicated server's export has stripped the meshes.

const SLAB := Vector3(2, 0.4, 2)


func box(size):
	return Make.with(BoxShape3D.new(), {size = size})


func at(x, y):
	return Transform3D(Basis.IDENTITY, Vector3(x, y, 0))


func height_with(mesh, shapes):
	var library = Make.mesh_library(["floor"])
	library.set_item_mesh(0, mesh)
	library.set_item_mesh_transform(0, at(0, 0.3))
	library.set_item_shapes(0, shapes)
	var grid = keep(Make.with(GridMap.new(), {mesh_library = library, cell_center_y = false}))
	var generator = Make.with(DungeonGenerator3D.new(), {generate_on_ready = false})
	generator.auto_camera = false
	grid.add_child(generator)
	return snappedf(generator.cell_to_global(generator.generate().start).y, 0.001)


func test_a_stripped_floor_has_the_height_of_its_shapes():
	var mesh = Make.with(BoxMesh.new(), {size = SLAB})
	var wall = [box(Vector3(0.2, 3, 2)), at(0.9, -2)]
	var ceiling = [box(SLAB), at(0, 3)]
	check_eq(height_with(mesh, []), 0.5)
	for stripped in [mesh.create_placeholder(), null]:
		for shape in [box(SLAB), mesh.create_trimesh_shape(), mesh.create_convex_shape()]:
			check_eq(height_with(stripped, wall + ceiling + [shape, at(0, 0.3)]), 0.5, str(shape))


func test_a_flat_stripped_floor_without_shapes_has_the_height_of_its_bounds():
	check_eq(height_with(Make.with(BoxMesh.new(), {size = SLAB}).create_placeholder(), []), 0.5)
