class_name Pictures
extends SceneTree
## The base of the scripts that draw the manual's pictures: [code]cargo xtask pictures[/code].
##
## Override [method _draw_all]. The last argument is the folder to save in.

const BACKGROUND := Color("16161e")
const CAPTION_COLOR := Color("ded4ba")
const GAP := 12
const PIXELS_PER_CELL := 4
const SCREEN := Vector2i(1280, 720)
## A generator starts a frame after it is ready, and containers and layers update a frame later.
const SETTLING_FRAMES := 4


func _initialize() -> void:
	# The root is not in the tree until the first frame.
	await process_frame
	await _draw_all()
	quit()


func _draw_all() -> void:
	await process_frame
	push_error("A picture script must override _draw_all().")


## Draws [param node] in a viewport and a world of its own, then frees it. A size of zero fits the
## viewport to a Control.
func render(node: Node, size: Vector2i = SCREEN) -> Image:
	var viewport := SubViewport.new()
	viewport.size = SCREEN if size == Vector2i.ZERO else size
	viewport.own_world_3d = true
	viewport.msaa_3d = Viewport.MSAA_4X
	viewport.canvas_item_default_texture_filter = (
		Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	)
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	viewport.add_child(node)
	root.add_child(viewport)
	for _frame: int in SETTLING_FRAMES:
		await process_frame
	while node.has_node("Player") and not node.get_node("Player").can_process():
		await process_frame
	if node.has_node("Tracker"):
		# The camera glides to the player's room.
		await create_timer(0.5).timeout
	if size == Vector2i.ZERO:
		viewport.size = (node as Control).size
	await RenderingServer.frame_post_draw
	var image := viewport.get_texture().get_image()
	viewport.queue_free()
	await viewport.tree_exited
	return image


## Saves [param image] as NAME.png. The name may begin with a folder.
func save(name: String, image: Image) -> void:
	var path := OS.get_cmdline_user_args()[-1].path_join(name + ".png")
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	image.convert(Image.FORMAT_RGB8)
	if image.save_png(path) == OK:
		print("%s.png, %d kB" % [name, FileAccess.get_file_as_bytes(path).size() / 1000.0])
	else:
		push_error("Cannot save " + path)


func save_node(name: String, node: Node, size: Vector2i = SCREEN) -> void:
	save(name, await render(node, size))


## Lays [param images] out in a grid, each above its key.
func save_sheet(name: String, images: Dictionary[String, Image], columns: int = 3) -> void:
	var grid := GridContainer.new()
	grid.columns = columns
	grid.add_theme_constant_override("h_separation", GAP)
	grid.add_theme_constant_override("v_separation", GAP)
	for caption: String in images:
		grid.add_child(_captioned(images[caption], caption))
	var paper := StyleBoxFlat.new()
	paper.bg_color = BACKGROUND
	paper.set_content_margin_all(GAP)
	var sheet := PanelContainer.new()
	sheet.add_theme_stylebox_override("panel", paper)
	sheet.add_child(grid)
	await save_node(name, sheet, Vector2i.ZERO)


## A sheet of one seed's map for each of the [param values] of a layout's [param property].
func save_settings(name: String, layout: Resource, property: String, values: Array) -> void:
	var images: Dictionary[String, Image] = {}
	for value: Variant in values:
		var map := map_of(changed(layout, {property: value}))
		images["%s = %s" % [property, value]] = image_of(map)
	await save_sheet(name, images, mini(values.size(), 3))


func map_of(layout: Resource, map_seed: int = 1) -> DungeonMap:
	var generator := DungeonGenerator.new()
	generator.layout = layout
	generator.seed = map_seed
	var map := generator.generate()
	generator.free()
	return map


func image_of(map: DungeonMap, pixels_per_cell: int = PIXELS_PER_CELL) -> Image:
	var image := map.to_image()
	var size := map.size * pixels_per_cell
	image.resize(size.x, size.y, Image.INTERPOLATE_NEAREST)
	return image


## A copy of [param resource] with other values for some [param properties].
func changed(resource: Resource, properties: Dictionary) -> Resource:
	var copy := resource.duplicate()
	for property: String in properties:
		assert(property in copy, "%s has no %s" % [copy.get_class(), property])
		copy.set(property, properties[property])
	return copy


func _captioned(image: Image, caption: String) -> Control:
	var picture := TextureRect.new()
	picture.texture = ImageTexture.create_from_image(image)
	picture.stretch_mode = TextureRect.STRETCH_KEEP_CENTERED
	picture.size_flags_vertical = Control.SIZE_EXPAND_FILL
	var label := Label.new()
	label.text = caption
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	label.add_theme_font_size_override("font_size", 14)
	label.add_theme_color_override("font_color", CAPTION_COLOR)
	var column := VBoxContainer.new()
	column.add_child(picture)
	column.add_child(label)
	return column
