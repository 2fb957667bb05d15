@tool
extends EditorTestCase
## What an export for the web says about its options.

const ExportFilter := preload("res://addons/dungeon_generator/editor/export_filter.gd")


func test_a_page_needs_extensions_and_no_threads():
	check_eq(ExportFilter.web_problems(["web", "web_extensions", "nothreads"]).size(), 0)
	check_eq(ExportFilter.web_problems(["linux", "threads"]).size(), 0)
	var problems = ExportFilter.web_problems(["web", "web_noextensions", "threads"])
	check("Extensions Support" in problems[0] and "Thread Support" in problems[1])
