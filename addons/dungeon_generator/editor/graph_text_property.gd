@tool
extends "map_text_property.gd"
## Edits the text of a room graph.

const GRAPH_LEGEND := """a - b    a corridor
a = b    a locked corridor
a =red= b    a lock with a name
a ~ b    a corridor behind a secret door
cellar +red    the room that holds its key
vault:treasure    a room with a role
# note    a comment"""


func _init() -> void:
	super()
	_legend.tooltip_text = GRAPH_LEGEND
	_text.draw_spaces = false
