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
		for kind: String in ["Generator2D", "Generator3D", "World2D", "World3D"]:
			holders.append_array(root.find_children("*", "Dungeon" + kind))
	# Generators are searched before a lone theme, because only a generator knows the library of
	# its target TileMapLayer or GridMap.
	for holder: Object in holders:
		if holder != null and holder.has_method("_get_library"):
			var library := _find_in(holder, part)
			if library != null:
				return library
	for theme: Resource in _themes_of(inspected):
		if not _property_of(part, theme).is_empty():
			return theme.get("tile_set" if theme is DungeonTheme2D else "mesh_library")
	return null


static func _themes_of(holder: Object) -> Array:
	if holder is DungeonTheme2D or holder is DungeonTheme3D:
		return [holder]
	var themes := []
	if holder is DungeonFloor or holder is DungeonRole:
		themes = [holder.get("theme_2d"), holder.get("theme_3d")]
	if holder is DungeonFloor:
		for role: DungeonRole in holder.get("room_roles"):
			themes.append_array(_themes_of(role))
	return themes.filter(is_instance_valid)


## Returns the library that [param generator] paints [param part] with, or null if it has no use
## for [param part].
static func _find_in(generator: Object, part: Object) -> Resource:
	var slot := "theme_2d" if generator is Node2D else "theme_3d"
	var floors: Array = generator.get("floors")
	for level: Object in [generator] + floors.filter(is_instance_valid):
		var level_theme: Resource = level.get(slot)
		if level_theme == null:
			level_theme = generator.get("theme")
		var themes: Array[Resource] = [level_theme]
		for role: DungeonRole in level.get("room_roles"):
			if role != null:
				themes.append(role.get(slot))
		for theme: Resource in themes.filter(is_instance_valid):
			var property_name := _property_of(part, theme)
			if not property_name.is_empty():
				# The theme of a role is painted from the library of the level's theme.
				return generator.call("_get_library", level_theme, property_name)
	return null


## Returns the name of the property of [param theme] that holds [param part], or an empty string.
static func _property_of(part: Object, theme: Resource) -> String:
	for property: Dictionary in ClassDB.class_get_property_list(theme.get_class(), true):
		var property_name: String = property["name"]
		if _holds(theme.get(property_name), part):
			return property_name
	return ""


static func _holds(value: Variant, part: Object) -> bool:
	if value is Dictionary:
		var brushes: Dictionary = value
		return _holds(brushes.values(), part)
	if value is Array:
		var elements: Array = value
		return elements.any(_holds.bind(part))
	if value is not Resource:
		return false
	var resource: Resource = value
	return resource == part or _holds([resource.get("brush"), resource.get("tiles")], part)
