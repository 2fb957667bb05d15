@tool
class_name Make
## Short ways for tests to build settings and read layers.


static func drawn(text: String) -> DungeonDrawnLayout:
	var layout := DungeonDrawnLayout.new()
	layout.text = text
	return layout


static func graph(text: String, properties: Dictionary = {}) -> DungeonGraphLayout:
	return with(DungeonGraphLayout.new(), properties.merged({text = text}))


## Sets each of [param properties] on [param object] and returns it.
static func with(object: Object, properties: Dictionary) -> Variant:
	for property: String in properties:
		assert(property in object, "%s has no %s" % [object, property])
		object.set(property, properties[property])
	return object


## A TileSet of blank tiles in one row of source 0.
static func tile_set(count: int) -> TileSet:
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(
		Image.create_empty(16 * count, 16, false, Image.FORMAT_RGB8)
	)
	for x: int in count:
		source.create_tile(Vector2i(x, 0))
	var result := TileSet.new()
	result.add_source(source, 0)
	return result


## A MeshLibrary of unit boxes, with ids from 0.
static func mesh_library(names: PackedStringArray) -> MeshLibrary:
	var library := MeshLibrary.new()
	for id: int in names.size():
		library.create_item(id)
		library.set_item_name(id, names[id])
		library.set_item_mesh(id, BoxMesh.new())
	return library


## A brush of tile [param x] of [method tile_set].
static func tile_brush(x: int) -> DungeonBrush2D:
	var brush := DungeonBrush2D.new()
	brush.add_tile(0, Vector2i(x, 0))
	return brush


static func item_brush(item: int) -> DungeonBrush3D:
	var brush := DungeonBrush3D.new()
	brush.items = [item]
	return brush


## A scene of [param root] alone, which is freed.
static func scene(root: Node) -> PackedScene:
	var packed := PackedScene.new()
	packed.pack(root)
	root.free()
	return packed


## A population that places only what [param properties] ask for.
static func population(properties: Dictionary) -> DungeonPopulation:
	var counts := {enemy_budget = 0, treasure_count = 0, item_count = 0, safe_distance = 0}
	return with(DungeonPopulation.new(), properties.merged(counts))


static func entry(kind: int, properties: Dictionary) -> DungeonSpawnEntry:
	return with(DungeonSpawnEntry.new(), properties.merged({kind = kind}))


static func role(id: StringName, location: int, properties: Dictionary = {}) -> DungeonRole:
	return with(DungeonRole.new(), properties.merged({id = id, location = location}))


static func surface(id: StringName, letter: String, properties: Dictionary = {}) -> DungeonSurface:
	return with(DungeonSurface.new(), properties.merged({id = id, letter = letter}))


## A modifier that places [param id].
static func lake(id: StringName, properties: Dictionary = {}) -> DungeonSurfaceModifier:
	return with(DungeonSurfaceModifier.new(), properties.merged({surface = id}))


## A modifier that places one piece, exactly once.
static func vault(properties: Dictionary) -> DungeonVaultModifier:
	var piece: Variant = with(DungeonPiece.new(), properties.merged({min_count = 1, max_count = 1}))
	return with(DungeonVaultModifier.new(), {pieces = [piece]})


## A script layout that passes its draft to [param carve].
static func carver(carve: Callable) -> DungeonScriptLayout:
	return with(CallableLayout.new(), {work = carve})


## A script modifier that passes its draft to [param modify].
static func step(modify: Callable) -> DungeonScriptModifier:
	return with(CallableModifier.new(), {modify = modify})


## The addon's start, boss, shop and treasure roles. They are shared, so change only copies.
static func ready_made_roles() -> Array[DungeonRole]:
	var roles: Array[DungeonRole] = []
	for id: String in ["start", "boss", "shop", "treasure"]:
		roles.append(load("res://addons/dungeon_generator/roles/%s.tres" % id))
	return roles


## Every cell of a layer or grid with what it holds, whatever the order of painting.
static func cells_of(target: Node) -> Dictionary:
	var cells := {}
	if target is TileMapLayer:
		var layer: TileMapLayer = target
		for cell: Vector2i in layer.get_used_cells():
			cells[cell] = [
				layer.get_cell_source_id(cell),
				layer.get_cell_atlas_coords(cell),
				layer.get_cell_alternative_tile(cell)
			]
	else:
		var grid: GridMap = target
		for cell: Vector3i in grid.get_used_cells():
			cells[cell] = [grid.get_cell_item(cell), grid.get_cell_item_orientation(cell)]
	return cells
