extends Node
## The sample's first scene: a list of demos in front of a drifting dungeon.

## A title, a scene and a line about it for each entry.
const ENTRIES: Array[Array] = [
	["BSP rooms", "res://demos/bsp/bsp.tscn", "Rooms and corridors on a TileMapLayer."],
	["BSP step by step", "res://demos/canvases/canvases.tscn", "Splits, rooms and corridors."],
	["Cave", "res://demos/cave/cave.tscn", "A cellular-automaton cave on a GridMap."],
	[
		"Maze with rooms",
		"res://demos/maze/maze.tscn",
		"A thinned-out maze, decorated by its theme."
	],
	["Room grid", "res://demos/room_grid/room_grid.tscn", "Walk a dungeon one screen at a time."],
	["Connectors", "res://demos/connector/connector.tscn", "Procedural and painted pieces."],
	["Room graph", "res://demos/graph/graph.tscn", "Write the flow, and let the shape vary."],
	["Walkers", "res://demos/walker/walker.tscn", "Tunnels and rooms that random walkers dig."],
	["More like this", "res://demos/example/example.tscn", "Draw a little, and get a whole level."],
	["Your own script", "res://demos/script/script.tscn", "Layouts from a page of GDScript."],
	["Modifiers", "res://demos/modifiers/modifiers.tscn", "Lakes, lava, ruins and vaults."],
	[
		"Three-quarter view",
		"res://demos/three_quarter/three_quarter.tscn",
		"High walls to walk behind, lit by torches."
	],
	[
		"First person",
		"res://demos/first_person/first_person.tscn",
		"Climb down three storeys, by torchlight."
	],
	["Game in 2D", "res://game/2d/game_2d.tscn", "Gates, keys and enemies, down six layouts."],
	["Game in 3D", "res://game/3d/game_3d.tscn", "The same run in a GridMap."],
	[
		"Room by room",
		"res://room_game/room_game.tscn",
		"Shut doors, a shop and a boss, from roles."
	],
	["Roguelike", "res://roguelike/roguelike.tscn", "Fog, a pickaxe and a secret room, by turns."],
	["Endless mine in 2D", "res://mine/mine_2d.tscn", "Rings of biomes, and a pickaxe."],
	["Endless mine in 3D", "res://mine/mine_3d.tscn", "The same mine in GridMaps."],
]
const DRIFT_PIXELS := 160.0
const DRIFT_TURNS_PER_SECOND := 0.01

## Static, so that coming back from a demo finds its entry selected.
static var _selected := 0

@onready var _camera: Camera2D = $Camera
@onready var _entries: Container = %Entries
@onready var _about: Label = %About


func _ready() -> void:
	for index: int in ENTRIES.size():
		var button := Button.new()
		button.text = ENTRIES[index][0]
		button.theme_type_variation = &"MenuEntry"
		button.alignment = HORIZONTAL_ALIGNMENT_LEFT
		button.mouse_entered.connect(button.grab_focus)
		button.focus_entered.connect(_select.bind(index))
		button.pressed.connect(_open.bind(index))
		_entries.add_child(button)
	(_entries.get_child(_selected) as Button).grab_focus()
	_camera.offset = Vector2.UP * DRIFT_PIXELS


func _process(delta: float) -> void:
	_camera.offset = _camera.offset.rotated(TAU * DRIFT_TURNS_PER_SECOND * delta)


func _select(index: int) -> void:
	_selected = index
	_about.text = ENTRIES[index][2]


func _open(index: int) -> void:
	var scene: String = ENTRIES[index][1]
	get_tree().change_scene_to_file(scene)
