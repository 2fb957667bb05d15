@tool
class_name CallableLayout
extends DungeonScriptLayout
## A script layout whose work a test gives as a Callable.

var work: Callable


func _carve(draft: DungeonDraft) -> void:
	work.call(draft)
