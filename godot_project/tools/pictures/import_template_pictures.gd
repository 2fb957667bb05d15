extends Pictures
## The templates of tile sheets.

const TemplateArt := preload("template_art.gd")

const ZOOM := 3
const ROWS: Array[Array] = [["BLOB_47", "BOX_3X3"], ["SIDES_16", "CORNERS_16", "RPG_MAKER"]]


func _draw_all() -> void:
	var rows := VBoxContainer.new()
	rows.add_theme_constant_override("separation", GAP)
	for names: Array in ROWS:
		var row := HBoxContainer.new()
		row.alignment = BoxContainer.ALIGNMENT_CENTER
		row.add_theme_constant_override("separation", 3 * GAP)
		for name: String in names:
			var constant := "TEMPLATE_" + name
			var template := ClassDB.class_get_integer_constant("DungeonImporter", constant)
			row.add_child(_captioned(_with_grid(TemplateArt.draw(template)), constant))
		rows.add_child(row)
	var paper := StyleBoxFlat.new()
	paper.bg_color = BACKGROUND
	paper.set_content_margin_all(GAP)
	var sheet := PanelContainer.new()
	sheet.add_theme_stylebox_override("panel", paper)
	sheet.add_child(rows)
	await save_node("importing/templates", sheet, Vector2i.ZERO)


func _with_grid(image: Image) -> Image:
	var size := image.get_size() * ZOOM
	image.resize(size.x, size.y, Image.INTERPOLATE_NEAREST)
	for at: int in range(0, maxi(size.x, size.y), TemplateArt.TILE * ZOOM):
		image.fill_rect(Rect2i(at, 0, 1, size.y), BACKGROUND)
		image.fill_rect(Rect2i(0, at, size.x, 1), BACKGROUND)
	return image
