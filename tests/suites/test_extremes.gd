extends TestCase

const MEMORY_CAP_KB = 2_000_000


func test_every_property_at_its_extremes_gives_a_valid_map_or_a_clear_error():
	var command = [OS.get_executable_path(), "--headless", "--script", "res://support/extremes.gd"]
	command += ["--path", ProjectSettings.globalize_path("res://")]
	if OS.get_name() == "Linux":
		command = ["prlimit", "--data=%d" % (MEMORY_CAP_KB * 1024)] + command
	var output = []
	check_eq(OS.execute(command[0], command.slice(1), output, true), 0)

	var title = ""
	for line in output[0].split("\n"):
		line = line.strip_edges()
		title = line if line.begins_with("case: ") else title
		# Our own messages go through push_error and push_warning. Any other is a fault.
		var is_foreign = line.begins_with("at: ") and not line.begins_with("at: push_")
		if is_foreign or line.begins_with("FAULT"):
			check(false, "%s: %s" % [title, line])
	var count = RegEx.create_from_string("(\\d+) cases").search(output[0])
	check(count != null and int(count.get_string(1)) > 1000, "it ended at " + title)
