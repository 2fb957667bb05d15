extends SceneTree
## Rewrites the pieces of the addon's kits and their scenes. From the repository's root:
##
##     godot --headless --path tools/art --script res://make_kits.gd

const Burrow := preload("res://kits/burrow.gd")
const PiecePlan := preload("res://kits/piece_plan.gd")
const Scene2D := preload("res://kits/scene_2d.gd")
const Scene3D := preload("res://kits/scene_3d.gd")
const Temple := preload("res://kits/temple.gd")

const KITS := "addons/dungeon_generator/kits"
const PIECE := """[gd_resource type="DungeonPiece" format=3]

[ext_resource type="PackedScene" path="res://{stem}_2d.tscn" id="2d"]
[ext_resource type="PackedScene" path="res://{stem}_3d.tscn" id="3d"]

[resource]
resource_name = "{id}"
id = &"{id}"
scene_2d = ExtResource("2d")
scene_3d = ExtResource("3d")
"""


func _init() -> void:
	var files := _files(Temple.NAME, Temple.PIECES, Temple.ART_SUFFIX, Temple.LIGHT)
	files.merge(_files(Burrow.NAME, Burrow.PIECES, Burrow.ART_SUFFIX, Burrow.LIGHT))
	var repository := ProjectSettings.globalize_path("res://").path_join("../..").simplify_path()
	var all_saved := true
	for path in files:
		DirAccess.make_dir_recursive_absolute(repository.path_join(path).get_base_dir())
		var file := FileAccess.open(repository.path_join(path), FileAccess.WRITE)
		print("%s: %s" % [path, error_string(FileAccess.get_open_error())])
		all_saved = file != null and file.store_string(files[path]) and all_saved
	quit(0 if all_saved else 1)


## The text of each file of one kit.
func _files(
	kit: String, pieces: Dictionary[String, Dictionary], art_suffix: String, light: Color
) -> Dictionary[String, String]:
	var files: Dictionary[String, String] = {}
	for name in pieces:
		var settings := pieces[name].duplicate()
		var plan := PiecePlan.new(settings.drawing)
		var stem := KITS.path_join(kit).path_join(name)
		files[stem + "_2d.tscn"] = Scene2D.write(name, plan, art_suffix, light)
		files[stem + "_3d.tscn"] = Scene3D.write(name, plan, art_suffix, light)
		files[stem + ".tres"] = PIECE.format({stem = stem, id = kit + "_" + name})
		settings.erase("drawing")
		for property: String in settings:
			files[stem + ".tres"] += "%s = %s\n" % [property, var_to_str(settings[property])]
	return files
