@tool
class_name TestCase
extends Node
## The base of every suite. Each [code]test_*[/code] method runs on a new instance, in the tree.
##
## A failed check does not stop its test. Each check returns whether it held, so that a test can
## return early.

const Events := preload("test_events.gd")
const MAX_SHOWN := 600

## The runner fails a test that leaves this at 0.
var check_count := 0


func check(condition: bool, message: String = "") -> bool:
	return _record(condition, "the condition is false", message)


## Values of different types differ, but for int and float, and String and StringName.
func check_eq(actual: Variant, expected: Variant, message: String = "") -> bool:
	if _are_equal(actual, expected):
		return _record(true, "", message)
	return _record(false, "expected %s, got %s" % [_show(expected), _show(actual)], message)


func check_ne(actual: Variant, unwanted: Variant, message: String = "") -> bool:
	if _are_equal(actual, unwanted):
		return _record(false, "expected anything but %s" % _show(unwanted), message)
	return _record(true, "", message)


func check_contains(text: String, part: String, message: String = "") -> bool:
	return _record(text.contains(part), "%s is not in %s" % [_show(part), _show(text)], message)


## Declares that this test logs at least one error containing [param part]. Counts as a check.
func expect_error(part: String) -> void:
	check_count += 1
	Events.send("expect_error", part)


## As [method expect_error], for a warning.
func expect_warning(part: String) -> void:
	check_count += 1
	Events.send("expect_warning", part)


## Adds [param node] to the tree until the test ends, and returns it.
func keep(node: Node) -> Node:
	add_child(node)
	return node


func frames(count: int = 1) -> void:
	for _frame: int in count:
		await get_tree().process_frame


func physics_frames(count: int = 1) -> void:
	for _frame: int in count:
		await get_tree().physics_frame


func _record(held: bool, problem: String, message: String) -> bool:
	check_count += 1
	if not held:
		var reason := problem if message.is_empty() else "%s: %s" % [message, problem]
		Events.send("fail", _caller() + reason)
	return held


# Godot 4.4 has no stack without a debugger, and then the place is left out.
func _caller() -> String:
	for frame: Dictionary in get_stack():
		var source: String = frame["source"]
		if not source.begins_with("res://runner/"):
			return "%s:%d: " % [source, frame["line"]]
	return ""


# Comparing unrelated types with == is a script error.
static func _are_equal(a: Variant, b: Variant) -> bool:
	var types: Array[int] = [typeof(a), typeof(b)]
	types.sort()
	var comparable := (
		types[0] == types[1]
		or types[0] == TYPE_NIL
		or types == [TYPE_INT, TYPE_FLOAT]
		or types == [TYPE_STRING, TYPE_STRING_NAME]
	)
	return comparable and a == b


# var_to_str shows the type, but would print every property of an object.
static func _show(value: Variant) -> String:
	var text := str(value) if typeof(value) in [TYPE_OBJECT, TYPE_ARRAY] else var_to_str(value)
	return text if text.length() <= MAX_SHOWN else text.left(MAX_SHOWN) + "..."
