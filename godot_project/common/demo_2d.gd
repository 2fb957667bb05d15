class_name Demo2D
extends Node2D
## What the 2D demos share: a generator that follows the bars and the R key.

@onready var generator: DungeonGenerator2D = %Generator
@onready var hud: DemoHud = %Hud


func _ready() -> void:
	generator.generated.connect(_on_generated)
	hud.layout_chosen.connect(_on_layout_chosen)
	hud.seed_entered.connect(_on_seed_entered)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed("regenerate"):
		generator.randomize_seed()
		generator.generate()
	elif event.is_action_pressed("toggle"):
		_toggle()


## The global rectangle that [param cells] cover.
func cells_to_global(cells: Rect2i) -> Rect2:
	var tile_size := Vector2(generator.get_target().tile_set.tile_size)
	var corner := generator.cell_to_global(cells.position) - tile_size / 2.0
	return Rect2(corner, Vector2(cells.size) * tile_size)


## Override it to give the T key a use.
func _toggle() -> void:
	pass


func _on_generated(map: DungeonMap) -> void:
	hud.show_map(map, generator.seed_text)


func _on_layout_chosen(layout: Resource) -> void:
	generator.layout = layout
	generator.generate()


func _on_seed_entered(text: String) -> void:
	generator.seed_text = text
	generator.generate()
