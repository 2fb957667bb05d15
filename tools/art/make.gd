extends SceneTree
## Rewrites the addon's built-in tile sets and mesh libraries. From the repository's root:
##
##     godot --headless --path tools/art --script res://make.gd

const Look := preload("res://look.gd")
const MeshKit := preload("res://mesh_kit.gd")
const PanelKit := preload("res://panel_kit.gd")
const SurfaceMeshKit := preload("res://surface_mesh_kit.gd")
const SurfaceTileKit := preload("res://surface_tile_kit.gd")
const TextResource := preload("res://text_resource.gd")
const ThreeQuarterKit := preload("res://three_quarter_kit.gd")
const TileKit := preload("res://tile_kit.gd")
const TorchFrames := preload("res://torch_frames.gd")

const OUTPUT := "../../addons/dungeon_generator/art"


func _init() -> void:
	var folder := ProjectSettings.globalize_path("res://").path_join(OUTPUT).simplify_path()
	var all_saved := true
	for look: Look in [Look.stone(), Look.earth(), Look.moss()]:
		var outputs := {
			"tile_set": TileKit.build(look),
			"mesh_library": MeshKit.build(look),
			"surface_tiles": SurfaceTileKit.build(look),
			"surface_meshes": SurfaceMeshKit.build(look),
		}
		if look.file_suffix.is_empty():
			outputs["tile_set_three_quarter"] = ThreeQuarterKit.new().build_upright(look)
			outputs["torch_frames"] = TorchFrames.build(look)
			outputs["panel_library"] = PanelKit.new(look).build()
		for stem: String in outputs:
			var path := folder.path_join(stem + look.file_suffix + ".tres")
			var error := TextResource.save(outputs[stem], path)
			print("%s: %s" % [path, error_string(error)])
			all_saved = all_saved and error == OK
	quit(0 if all_saved else 1)
