extends Demo2D
## A grid of rooms, shown one at a time: the camera flips to the slot of the room that is entered.

const FlipCamera := preload("flip_camera.gd")
const SlotMap := preload("slot_map.gd")

var _room: DungeonMapArea

@onready var _camera: FlipCamera = $Camera
@onready var _slot_map: SlotMap = $Hud/SlotMap
@onready var _walker: Node2D = $Walker


func _ready() -> void:
	super()
	hud.playback_toggled.connect(_on_playback_toggled)


func _physics_process(_delta: float) -> void:
	if _room == null:
		return
	var area := generator.get_map().get_area_at(generator.global_to_cell(_walker.global_position))
	if area and area.kind == DungeonMap.AREA_ROOM and area.slot != _room.slot:
		_enter(area, true)


func _toggle() -> void:
	_slot_map.visible = not _slot_map.visible


func _on_generated(map: DungeonMap) -> void:
	super(map)
	_walker.global_position = generator.cell_to_global(map.start)
	_slot_map.show_rooms(map.get_rooms())
	_enter(map.get_area_at(map.start), false)


func _on_playback_toggled(is_playing: bool) -> void:
	if is_playing:
		_camera.flip_to(cells_to_global(Rect2i(Vector2i.ZERO, generator.get_map().size)), false)
	else:
		_enter(_room, false)


func _enter(room: DungeonMapArea, glide: bool) -> void:
	_room = room
	_slot_map.visit(room.slot)
	# A wall that two rooms share lies in only one of their slots.
	_camera.flip_to(cells_to_global(room.slot_rect.merge(room.rect.grow(1))), glide)
