class_name Manual
## Reads the code blocks of the manual, so that tests can run them.


## The source of each [code]gdscript[/code] block, by its page and heading in snake case.
static func scripts() -> Dictionary[String, String]:
	var found: Dictionary[String, String] = {}
	for page: String in _pages():
		# Prose and code alternate.
		var parts := read(page).split("```")
		var heading := ""
		for index: int in range(1, parts.size(), 2):
			for line: String in parts[index - 1].split("\n"):
				if line.begins_with("#"):
					heading = line.lstrip("# ").to_snake_case()
			if parts[index].begins_with("gdscript"):
				var key := "%s_%s" % [page.get_file().get_basename(), heading]
				assert(key not in found, "%s has two blocks under one heading" % key)
				found[key] = parts[index].trim_prefix("gdscript")
	return found


static func read(page: String) -> String:
	return FileAccess.get_file_as_string(_folder().path_join(page))


## An instance of the block with that [param key] of [method scripts].
static func instantiate(key: String) -> Node:
	var script := GDScript.new()
	script.source_code = scripts()[key]
	script.reload()
	return script.new()


static func _pages() -> PackedStringArray:
	var pages := PackedStringArray(["saving.md"])
	for file: String in DirAccess.get_files_at(_folder().path_join("recipes")):
		if file.get_extension() == "md":
			pages.append("recipes".path_join(file))
	return pages


static func _folder() -> String:
	return ProjectSettings.globalize_path("res://").path_join("../docs").simplify_path()
