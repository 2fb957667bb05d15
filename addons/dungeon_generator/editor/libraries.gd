@tool
## Finds the TileSet or MeshLibrary that a brush or a tile will be painted with.
##
## A resource has no reference to its owner, so the search starts from the inspected object and
## the edited scene.


## Returns the TileSet or MeshLibrary for [param part], which is a brush or a tile. Returns null
## if no open generator or theme both uses [param part] and has a library.
static func find(part: Object) -> Resource:
	var inspected := EditorInterface.get_inspector().get_edited_object()
	var holders: Array[Object] = [inspected]
	var root := EditorInterface.get_edited_scene_root()
	if root != null:
		holders.append(root)
		holders.append_array(root.find_children("*", "DungeonGenerator2D"))
		holders.append_array(root.find_children("*", "DungeonGenerator3D"))
	# Generators are searched before a lone theme, because only a generator knows the library of
	# its target TileMapLayer or GridMap.
	for holder: Object in holders:
		if holder is DungeonGenerator2D or holder is DungeonGenerator3D:
			for theme: Resource in _themes_of(holder):
				var property_name := _property_of(part, theme)
				if not property_name.is_empty():
					return holder.call("_get_library", theme, property_name)
	for theme: Resource in _themes_of(inspected):
		if not _property_of(part, theme).is_empty():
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


## Returns the name of the property of [param theme] that holds [param part], or an empty string.
static func _property_of(part: Object, theme: Resource) -> String:
	for property: Dictionary in ClassDB.class_get_property_list(theme.get_class(), true):
		var property_name: String = property["name"]
		if _holds(theme.get(property_name), part):
			return property_name
	return ""


static func _holds(value: Variant, part: Object) -> bool:
	if value is Array:
		var elements: Array = value
		return elements.any(_holds.bind(part))
	if value is not Resource:
		return false
	var resource: Resource = value
	return resource == part or _holds([resource.get("brush"), resource.get("tiles")], part)
