class_name RoomGameRules
extends GameRules
## The rules of the other games, with monsters that must be beaten and wares that cost gold.

signal refused(reason: String)

const PRICE := 10


func touch(thing: Node) -> void:
	if thing.is_queued_for_deletion():
		return
	if thing is Monster:
		_meet(thing as Monster)
	elif thing.is_in_group("wares"):
		_buy(thing)
	else:
		super(thing)


func strike(thing: Node) -> void:
	var monster := thing as Monster
	if monster and monster.is_awake():
		monster.take_hit()
		gold += 1 if monster.is_queued_for_deletion() else 0


func _meet(monster: Monster) -> void:
	if monster.can_bite():
		monster.recoil()
		hearts -= 1
		if hearts == 0:
			died.emit()


func _buy(ware: Node) -> void:
	if gold < PRICE:
		refused.emit("A heart costs %d gold" % PRICE)
		return
	gold -= PRICE
	hearts += 1
	ware.queue_free()
