extends SceneTree
## Compiles the scripts named as user arguments, with missing and unsafe types as errors.
##
## It runs in any project, and changes that project's settings in memory only.

const WARNINGS := "debug/gdscript/warnings/"
const LEVEL_ERROR := 2


func _initialize() -> void:
	_make_warnings_errors()
	# The compiler learns of changed settings through a deferred signal.
	await process_frame
	await process_frame
	var status := 0
	for path: String in OS.get_cmdline_user_args():
		# Past the cache, which holds autoloads compiled under the old settings.
		if ResourceLoader.load(path, "GDScript", ResourceLoader.CACHE_MODE_IGNORE) == null:
			status = 1
	quit(status)


func _make_warnings_errors() -> void:
	for property: Dictionary in ProjectSettings.get_property_list():
		var setting: String = property["name"]
		if setting.begins_with(WARNINGS + "unsafe_"):
			ProjectSettings.set_setting(setting, LEVEL_ERROR)
	ProjectSettings.set_setting(WARNINGS + "untyped_declaration", LEVEL_ERROR)
	ProjectSettings.set_setting(WARNINGS + "enable", true)
	# Addons are exempt by default: through the first up to Godot 4.5, the second since.
	ProjectSettings.set_setting(WARNINGS + "exclude_addons", false)
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {})
