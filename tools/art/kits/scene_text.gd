extends RefCounted
## Writes a piece's scene as text, since this project does not load the addon's classes.

const PiecePlan := preload("res://kits/piece_plan.gd")

const ART := "res://addons/dungeon_generator/art/"

var _sections := PackedStringArray(["[gd_scene format=4]"])


## Adds a section whose [param properties] are written out already.
func add(header: String, properties: Dictionary = {}) -> void:
	var lines := PackedStringArray(["[%s]" % header])
	for property: String in properties:
		lines.append("%s = %s" % [property, properties[property]])
	_sections.append("\n".join(lines))


func add_art(type: String, stem: String) -> void:
	add('ext_resource type="%s" path="%s%s.tres" id="art"' % [type, ART, stem])


func add_child(name: String, type: String, properties: Dictionary) -> void:
	add('node name="%s" type="%s" parent="."' % [name, type], properties)


## [param properties] place it.
func add_marker(marker: PiecePlan.Marker, type: String, properties: Dictionary) -> void:
	if marker.kind == PiecePlan.CONNECTOR:
		properties.merge({width = marker.width, facing = marker.facing})
	else:
		properties.kind = marker.kind
	add_child(marker.name, type, properties)


func finish() -> String:
	return "\n\n".join(_sections) + "\n"
