class_name GameHud
extends CanvasLayer
## The status line, the minimap, and a curtain for while a floor is built.

const NEWS_SECONDS := 2.0

## What the status line calls [member depth].
@export var depth_title := "Floor"

var depth := 1

var _rules: GameRules

@onready var minimap: DungeonMinimap = %Minimap
@onready var _status: Label = %Status
@onready var _news: Label = %News
@onready var _curtain: Control = %Curtain


func _process(delta: float) -> void:
	_status.text = "%s %d   ·   %s" % [depth_title, depth, _rules.describe()]
	_news.modulate.a = maxf(_news.modulate.a - delta / NEWS_SECONDS, 0.0)


func show_run(rules: GameRules, generator: Node, player: Node) -> void:
	_rules = rules
	minimap.generator = generator
	minimap.follow = player


func tell(news: String) -> void:
	_news.text = news
	_news.modulate.a = 1.0


func close_curtain(caption: String) -> void:
	(%Caption as Label).text = caption
	_curtain.show()


func open_curtain() -> void:
	_curtain.hide()
