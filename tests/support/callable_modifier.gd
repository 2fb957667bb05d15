@tool
class_name CallableModifier
extends DungeonScriptModifier
## A script step whose work a test gives as a Callable.

var modify: Callable


func _modify(draft: DungeonDraft) -> void:
	modify.call(draft)
