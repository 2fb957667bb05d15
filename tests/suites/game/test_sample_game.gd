extends TestCase
## The sample project's bots play in a process of their own, with time running as fast as it can.


func report_of(bot_arguments):
	var output = []
	var sample = ProjectSettings.globalize_path("res://").path_join("../godot_project")
	var arguments = ["--headless", "--fixed-fps", "60", "--path", sample]
	arguments += ["--script"] + bot_arguments
	check_eq(OS.execute(OS.get_executable_path(), arguments, output, true), 0)
	var report = output[0]
	check(not "ERROR" in report and not "WARNING" in report, report)
	return report


func check_bot(scene):
	var report = report_of(["res://tools/bot.gd", "--", scene])
	check_contains(report, "resumed alike: true")
	var some = "[1-9][0-9]*"
	var pattern = "depth 11, gates %s, locks %s, treasure %s\\s+gold %s, chased by %s"
	check(RegEx.create_from_string(pattern.replace("%s", some)).search(report) != null, report)


func test_a_bot_plays_ten_floors_in_2d():
	check_bot("res://game/2d/game_2d.tscn")


func test_a_bot_plays_ten_floors_in_3d():
	check_bot("res://game/3d/game_3d.tscn")


func test_a_bot_plays_three_floors_room_by_room():
	var report = report_of(["res://tools/room_bot.gd"])
	if check_contains(report, "depth 4, "):
		var counts = JSON.parse_string(report.get_slice("depth 4, ", 1))
		check_eq([counts.boss, counts.lock, counts.escape], [3.0, 3.0, 0.0], report)
		check(counts.fight >= 6 and counts.heart >= 3, report)


func test_a_bot_plays_three_floors_of_the_roguelike():
	var report = report_of(["res://tools/roguelike_bot.gd"])
	if check_contains(report, "depth 4, "):
		var counts = JSON.parse_string(report.get_slice("depth 4, ", 1))
		check_eq([counts.secrets, counts.hoards, counts.resumed], [3.0, 9.0, 3.0], report)
		check(
			counts.dug >= 3 and counts.chases > 0 and counts.flights > 0 and counts.hidden > 0,
			report
		)
