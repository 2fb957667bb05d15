extends RefCounted
## A kit's drawing, read into cells and markers. It has the addon's legend, and these besides:
##
##     P  pillar    *  light    r  rubble    b  bones    m  growth    ~  puddle    _  solid rock

const CONNECTOR := -1
## The SPAWN_ constant and the node name for each letter that marks a spot.
const SPOTS: Dictionary[String, Array] = {
	"<": [0, "Start"],
	">": [1, "Exit"],
	"e": [2, "EasyEnemy"],
	"h": [3, "HardEnemy"],
	"s": [4, "SpecialEnemy"],
	"$": [6, "Treasure"],
	"i": [7, "Item"],
}
## In the order of the FACING_ constants.
const WAYS: Dictionary[String, Vector2i] = {
	"East": Vector2i.RIGHT, "South": Vector2i.DOWN, "West": Vector2i.LEFT, "North": Vector2i.UP
}

## The symbol of each cell that is not solid rock.
var cells: Dictionary[Vector2i, String] = {}
var markers: Array[Marker] = []


class Marker:
	var name: String
	var cell: Vector2i
	var kind := CONNECTOR
	var width := 1
	var facing: int


func _init(drawing: String) -> void:
	var rows := drawing.replace("\t", "").split("\n", false)
	for y in rows.size():
		for x in rows[y].length():
			if rows[y][x] != "_":
				cells[Vector2i(x, y)] = rows[y][x]
	for cell in cells:
		if cells[cell] in SPOTS:
			var spot := _add_marker(SPOTS[cells[cell]][1], cell)
			spot.kind = SPOTS[cells[cell]][0]
		elif _is_connector(cell):
			_add_connector(cell)


func is_wall(cell: Vector2i) -> bool:
	return cells.get(cell) in ["#", "+", "P"]


func is_floor(cell: Vector2i) -> bool:
	return cell in cells and not is_wall(cell)


## A way of corridor floor runs on under whatever stands on it.
func is_path(cell: Vector2i) -> bool:
	var flanks := func(way: Vector2i) -> bool:
		return cells.get(cell + way) == "," and cells.get(cell - way) == ","
	return cells[cell] == "," or cells[cell] != "." and WAYS.values().any(flanks)


func _is_connector(cell: Vector2i) -> bool:
	return cells.get(cell) == "+"


func _add_connector(cell: Vector2i) -> void:
	if _is_connector(cell + Vector2i.LEFT) or _is_connector(cell + Vector2i.UP):
		return
	for side in WAYS:
		if is_floor(cell - WAYS[side]):
			var connector := _add_marker(side, cell)
			connector.facing = WAYS.keys().find(side)
			var along := Vector2i(WAYS[side].y, WAYS[side].x).abs()
			while _is_connector(cell + along * connector.width):
				connector.width += 1


func _add_marker(name: String, cell: Vector2i) -> Marker:
	var marker := Marker.new()
	var namesakes := markers.filter(
		func(other: Marker) -> bool: return other.name.begins_with(name)
	)
	marker.name = name + (str(namesakes.size() + 1) if namesakes else "")
	marker.cell = cell
	markers.append(marker)
	return marker
