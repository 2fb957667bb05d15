class_name Benchmark
extends Node
## Times two things in turns and holds their ratio against a target.

const TILE_SET: TileSet = preload("res://addons/dungeon_generator/art/tile_set.tres")
const SIDE := 256

## How many targets were missed.
var missed := 0


## Each benchmark overrides this. It may await.
func run() -> void:
	await get_tree().process_frame


## The median milliseconds of each of [param works], which take the round as their argument. A
## frame passes between calls, so that the engine's deferred updates count for none.
func medians(works: Array[Callable], rounds: int) -> Array[float]:
	var times: Array[Array] = []
	times.resize(works.size())
	for round_index: int in rounds:
		for index: int in works.size():
			var began := Time.get_ticks_usec()
			works[index].call(round_index)
			times[index].append((Time.get_ticks_usec() - began) / 1000.0)
			await get_tree().process_frame
	var result: Array[float] = []
	for series: Array in times:
		series.sort()
		result.append(series[series.size() >> 1])
	return result


## A generator of [param layout], which is made [constant SIDE] cells square if it has a size.
func generator_of(layout: Resource) -> DungeonGenerator:
	layout.set("size", Vector2i(SIDE, SIDE))
	var generator := DungeonGenerator.new()
	generator.layout = layout
	generator.generate_on_ready = false
	add_child(generator)
	return generator


## An empty layer with the built-in TileSet, which lasts for one frame.
func new_layer() -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = TILE_SET
	add_child(layer)
	layer.queue_free()
	return layer


func at_least(title: String, limit: float, top_ms: float, bottom_ms: float) -> void:
	_report(title, top_ms / bottom_ms >= limit, "at least %s" % limit, top_ms, bottom_ms)


func at_most(title: String, limit: float, top: float, bottom: float, unit := "ms") -> void:
	_report(title, top / bottom <= limit, "at most %s" % limit, top, bottom, unit)


func _report(
	title: String, is_met: bool, wanted: String, top: float, bottom: float, unit := "ms"
) -> void:
	missed += 0 if is_met else 1
	var verdict := "ok" if is_met else "MISSED"
	print(
		(
			"%-6s %s: %.3f, %s (%.2f and %.2f %s)"
			% [verdict, title, top / bottom, wanted, top, bottom, unit]
		)
	)
