extends TestCase
## The sample project's bot plays in a process of its own, with time running as fast as it can.


func check_bot(scene):
	var output = []
	var sample = ProjectSettings.globalize_path("res://").path_join("../godot_project")
	var arguments = ["--headless", "--fixed-fps", "60", "--path", sample]
	arguments += ["--script", "res://tools/bot.gd", "--", scene]
	check_eq(OS.execute(OS.get_executable_path(), arguments, output, true), 0)
	var report = output[0]
	check(not "ERROR" in report and not "WARNING" in report, report)
	check_contains(report, "resumed alike: true")
	var some = "[1-9][0-9]*"
	var pattern = "depth 11, gates %s, locks %s, treasure %s\\s+gold %s, chased by %s"
	check(RegEx.create_from_string(pattern.replace("%s", some)).search(report) != null, report)


func test_a_bot_plays_ten_floors_in_2d():
	check_bot("res://game/2d/game_2d.tscn")


func test_a_bot_plays_ten_floors_in_3d():
	check_bot("res://game/3d/game_3d.tscn")
