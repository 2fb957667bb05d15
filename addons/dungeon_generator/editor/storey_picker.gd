@tool
extends OptionButton
## Picks the storey to look at. It shows only while the generator's level has storeys.
##
## The visible storey is not saved, so a pick adds no undo action and does not mark the scene as
## modified.

var generator: Node


func _init() -> void:
	visible = false
	tooltip_text = "The storey to look at. In 3D, the storeys above it are hidden."
	item_selected.connect(func(index: int) -> void: generator.set("visible_storey", _storey(index)))


func _process(_delta: float) -> void:
	var map: DungeonMap = generator.call("get_map") if is_instance_valid(generator) else null
	var count := 1 if map == null else map.get_storey_count()
	visible = count > 1
	if not visible:
		return
	if _storey(item_count) != count:
		_fill(count)
	var storey: int = generator.get("visible_storey")
	selected = clampi(storey - _storey(0), 0, item_count - 1)


func _fill(count: int) -> void:
	clear()
	for storey: int in range(_storey(0), count):
		add_item("All storeys" if storey < 0 else "Storey %d" % storey)


## Only 3D can show all storeys at once.
func _storey(index: int) -> int:
	return index - 1 if generator is Node3D else index
