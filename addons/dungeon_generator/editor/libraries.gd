@tool
## Finds the TileSet or MeshLibrary that a brush or a tile will be painted with.
##
## A resource does not know what holds it, so the search starts from what the editor has open.


## Null if nothing that is open uses [param part] with a library.
static func find(part: Object) -> Resource:
	var inspected := EditorInterface.get_inspector().get_edited_object()
	var holders: Array[Object] = [inspected]
	var root := EditorInterface.get_edited_scene_root()
	if root != null:
		holders.append(root)
		holders.append_array(root.find_children("*", "DungeonGenerator2D"))
		holders.append_array(root.find_children("*", "DungeonGenerator3D"))
	# A generator knows the targets, so it goes before a theme that is open by itself.
	for holder: Object in holders:
		if holder is DungeonGenerator2D or holder is DungeonGenerator3D:
			for theme: Resource in _themes_of(holder):
				var slot := _slot_of(part, theme)
				if not slot.is_empty():
					return holder.call("_get_library", theme, slot)
	for theme: Resource in _themes_of(inspected):
		if not _slot_of(part, theme).is_empty():
			return theme.get("tile_set" if theme is DungeonTheme2D else "mesh_library")
	return null


static func _themes_of(holder: Object) -> Array:
	if holder is DungeonTheme2D or holder is DungeonTheme3D:
		return [holder]
	var themes := []
	if holder is DungeonFloor:
		themes = [holder.get("theme_2d"), holder.get("theme_3d")]
	elif holder is DungeonGenerator2D or holder is DungeonGenerator3D:
		themes = [holder.get("theme")]
		for entry: DungeonFloor in holder.get("floors"):
			if entry != null:
				themes.append(entry.get("theme_2d" if holder is Node2D else "theme_3d"))
	return themes.filter(is_instance_valid)


## The property of [param theme] that leads to [param part], or nothing.
static func _slot_of(part: Object, theme: Resource) -> String:
	for property: Dictionary in ClassDB.class_get_property_list(theme.get_class(), true):
		var slot: String = property["name"]
		if _holds(theme.get(slot), part):
			return slot
	return ""


static func _holds(value: Variant, part: Object) -> bool:
	if value is Array:
		var elements: Array = value
		return elements.any(_holds.bind(part))
	if value is not Resource:
		return false
	var resource: Resource = value
	return resource == part or _holds([resource.get("brush"), resource.get("tiles")], part)
