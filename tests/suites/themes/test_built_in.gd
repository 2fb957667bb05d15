extends TestCase
## The built-in art holds a body in.


func layouts():
	var size = {size = Vector2i(32, 24)}
	return [Make.with(DungeonBspLayout.new(), size), Make.with(DungeonCaveLayout.new(), size)]


func test_every_tile_set_has_47_walls_that_collide_and_cast_shadows():
	for suffix in ["", "_earth", "_moss"]:
		var tile_set = load("res://addons/dungeon_generator/art/tile_set%s.tres" % suffix)
		var atlas = tile_set.get_source(0)
		var patterns = {}
		for index in atlas.get_tiles_count():
			var tile = atlas.get_tile_data(atlas.get_tile_id(index), 0)
			var count = 1 if tile.terrain == 3 else 0
			check_eq(tile.get_collision_polygons_count(0), count)
			check_eq(tile.get_occluder_polygons_count(0), count)
			if count == 1:
				patterns[TerrainKit.SQUARE_BITS.map(tile.get_terrain_peering_bit)] = true
		check_eq(patterns.size(), 47)


func test_a_body_cannot_leave_the_2d_dungeon():
	for layout in layouts():
		var generator = keep(Make.with(DungeonGenerator2D.new(), {layout = layout}))
		var map = generator.generate()
		var body = CharacterBody2D.new()
		var shape = Make.with(CircleShape2D.new(), {radius = 4})
		body.add_child(Make.with(CollisionShape2D.new(), {shape = shape}))
		generator.add_child(body)
		await physics_frames(3)
		for area in map.get_areas():
			for cell in area.get_cells():
				for way in TerrainKit.AROUND:
					body.global_position = generator.cell_to_global(cell)
					var hit = body.move_and_collide(way * 16)
					var ended = generator.global_to_cell(body.global_position)
					check(map.is_walkable(ended), "%s to %s" % [cell, way])
					if way.length_squared() == 1:
						check_eq(hit == null, map.is_walkable(cell + way))
		generator.free()


func test_a_body_fits_through_doors_but_cannot_leave_the_3d_dungeon():
	for layout in layouts():
		var generator = keep(Make.with(DungeonGenerator3D.new(), {layout = layout}))
		generator.theme = Make.with(DungeonTheme3D.new(), {wall_height = 2})
		var map = generator.generate()
		var body = CharacterBody3D.new()
		var shape = Make.with(CapsuleShape3D.new(), {radius = 0.4, height = 1.8})
		body.add_child(Make.with(CollisionShape3D.new(), {shape = shape}))
		generator.add_child(body)
		await physics_frames(3)
		for area in map.get_areas():
			for cell in area.get_cells():
				for way in TerrainKit.AROUND:
					body.global_position = generator.cell_to_global(cell) + Vector3.UP
					var hit = body.move_and_collide(Vector3(way.x, 0, way.y) * 2)
					var ended = generator.global_to_cell(body.global_position)
					check(map.is_walkable(ended), "%s to %s" % [cell, way])
					check_ne(body.move_and_collide(Vector3.DOWN), null, "floor at %s" % ended)
					if way.length_squared() == 1:
						check_eq(hit == null, map.is_walkable(cell + way))
		generator.free()
