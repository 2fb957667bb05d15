@tool
extends Node
## Runs suites and reports what happens. Start it with [code]cargo xtask test --engine[/code], which
## gives the verdicts.

const Events := preload("test_events.gd")
const SUITES := "res://suites/"
const EDITOR_SUITES := "res://suites/editor"


## Runs the tests under [param folder], or those whose file or method name contains the first user
## argument, and quits.
func run(folder: String) -> void:
	var arguments := OS.get_cmdline_user_args()
	var filter := "" if arguments.is_empty() else arguments[0]
	for path: String in _find_suites(folder):
		await _run_suite(path, filter)
	Events.send("done")
	get_tree().quit()


func _find_suites(folder: String) -> PackedStringArray:
	var paths := PackedStringArray()
	for file: String in DirAccess.get_files_at(folder):
		if file.match("test_*.gd"):
			paths.append(folder.path_join(file))
	for subfolder: String in DirAccess.get_directories_at(folder):
		if folder.path_join(subfolder) != EDITOR_SUITES:
			paths.append_array(_find_suites(folder.path_join(subfolder)))
	return paths


func _run_suite(path: String, filter: String) -> void:
	var file := path.trim_prefix(SUITES)
	var wants_all := filter.is_empty() or file.contains(filter)
	# A suite that cannot match is not compiled, so it costs no time and may be half written.
	if not wants_all and not FileAccess.get_file_as_string(path).contains(filter):
		return

	var suite := load(path) as GDScript
	var tests := _find_tests(suite)
	if tests.is_empty():
		Events.send("begin", file)
		Events.send("fail", "a suite must compile, extend TestCase and have a test_* method")
		Events.send("end")
	for method: String in tests:
		if wants_all or method.contains(filter):
			Events.send("begin", "%s::%s" % [file, method])
			await _run_test(suite, method)
			Events.send("end")


func _find_tests(suite: GDScript) -> PackedStringArray:
	var tests := PackedStringArray()
	if suite == null or not suite.can_instantiate() or not _extends_test_case(suite):
		return tests
	for method: Dictionary in suite.get_script_method_list():
		var method_name: String = method["name"]
		if method_name.begins_with("test_") and method_name not in tests:
			tests.append(method_name)
	return tests


func _extends_test_case(script: Script) -> bool:
	return script != null and (script == TestCase or _extends_test_case(script.get_base_script()))


func _run_test(suite: GDScript, method: String) -> void:
	var orphans_before := _count_orphans()
	var test: TestCase = suite.new()
	add_child(test)
	# Through a function of its own, since a call that fails ends the function that makes it.
	await _call(test, method)
	if test.check_count == 0:
		Events.send("fail", "the test made no check")

	# Deferred calls and queued frees run now, so that their errors count against this test.
	test.queue_free()
	await test.tree_exited
	await get_tree().process_frame
	var leaked := _count_orphans() - orphans_before
	# The editor keeps nodes of its own outside the tree. There a leak shows at exit.
	if leaked > 0 and not Engine.is_editor_hint():
		Events.send("fail", "the test leaked %d node(s): free them, or keep() them" % leaked)


func _call(test: TestCase, method: String) -> void:
	await test.call(method)


func _count_orphans() -> int:
	return int(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT))
