class_name Manual
## Reads the code blocks of the manual, so that tests can run them.

## The pages whose code is for the addon's own developers.
const DEVELOPER_PAGES: Array[String] = ["architecture.md", "development.md"]
## What a block without [code]extends[/code] is appended to.
const EXAMPLE_START := """extends Node
@onready var generator: DungeonGenerator2D = $DungeonGenerator2D
func _ready() -> void:
"""


## The source of each recipe, by its page and heading in snake case.
static func scripts() -> Dictionary[String, String]:
	var found: Dictionary[String, String] = {}
	for page: String in _recipe_pages():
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


## Each [code]gdscript[/code] block of [param page], as the source of a whole script.
static func examples(page: String) -> PackedStringArray:
	var sources := PackedStringArray()
	for part: String in read(page).split("```gdscript\n").slice(1):
		var code := part.get_slice("```", 0)
		var is_whole := code.begins_with("extends") or code.begins_with("@tool")
		sources.append(code if is_whole else EXAMPLE_START + code.indent("\t"))
	return sources


## The pages that have examples. Those with recipes are not among them.
static func example_pages() -> PackedStringArray:
	var pages := PackedStringArray()
	for page: String in PackedStringArray(["../README.md"]) + _pages_in("") + _pages_in("layouts"):
		if page not in DEVELOPER_PAGES and page not in _recipe_pages() and examples(page):
			pages.append(page)
	return pages


static func read(page: String) -> String:
	return FileAccess.get_file_as_string(_folder().path_join(page))


## An instance of the block with that [param key] of [method scripts].
static func instantiate(key: String) -> Node:
	return compile(scripts()[key]).new()


## Null if [param source] has an error.
static func compile(source: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = source
	return script if script.reload() == OK else null


static func _recipe_pages() -> PackedStringArray:
	return PackedStringArray(["saving.md", "worlds.md"]) + _pages_in("recipes")


static func _pages_in(folder: String) -> PackedStringArray:
	var pages := PackedStringArray()
	for file: String in DirAccess.get_files_at(_folder().path_join(folder)):
		if file.get_extension() == "md":
			pages.append(folder.path_join(file))
	return pages


static func _folder() -> String:
	return ProjectSettings.globalize_path("res://").path_join("../docs").simplify_path()
