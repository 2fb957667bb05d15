@tool
extends EditorPlugin
## Registers the addon's editor tools.
##
## The GDExtension loads this script in the editor, so users have no plugin to enable.
##
## No script in this folder has a class name or is used by a scene, so a game never loads them.

const ExportFilter := preload("export_filter.gd")
const Framing := preload("framing.gd")
const GraphPlugin := preload("graph_plugin.gd")
const Inspector := preload("inspector.gd")
const LayoutScriptDialog := preload("layout_script_dialog.gd")
const SeedGallery := preload("seed_gallery.gd")
const SlotNames := preload("slot_names.gd")

var _export_filter := ExportFilter.new()
var _inspector := Inspector.new()
var _gallery: SeedGallery
var _script_dialog: LayoutScriptDialog


func _init() -> void:
	add_child(Framing.new())
	add_child(SlotNames.new())
	var graph_plugin := GraphPlugin.new()
	_inspector.graph_requested.connect(graph_plugin.open)
	add_child(graph_plugin)
	_inspector.script_requested.connect(_open_script_dialog)


func _enter_tree() -> void:
	_inspector.gallery_requested.connect(_open_gallery)
	add_inspector_plugin(_inspector)
	add_export_plugin(_export_filter)


func _exit_tree() -> void:
	_inspector.gallery_requested.disconnect(_open_gallery)
	remove_inspector_plugin(_inspector)
	remove_export_plugin(_export_filter)
	if is_instance_valid(_gallery):
		_gallery.queue_free()
	if is_instance_valid(_script_dialog):
		_script_dialog.queue_free()


func _open_gallery(generator: Node) -> void:
	if not is_instance_valid(_gallery):
		_gallery = SeedGallery.new()
		EditorInterface.get_base_control().add_child(_gallery)
	_gallery.open(generator)


func _open_script_dialog(layout: DungeonScriptLayout) -> void:
	if not is_instance_valid(_script_dialog):
		_script_dialog = LayoutScriptDialog.new()
		EditorInterface.get_base_control().add_child(_script_dialog)
	_script_dialog.open(layout)
