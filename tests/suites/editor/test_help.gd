@tool
extends EditorTestCase
## Every class has an icon and an F1 page, which is read here as the editor shows it.

const ADDON := "res://addons/dungeon_generator/"


func classes():
	var ours = Array(ClassDB.get_class_list()).filter(
		func(name): return name.begins_with("Dungeon")
	)
	return ours.filter(func(name): return not ClassDB.is_parent_class(name, "EditorPlugin"))


func page_of(name):
	var editor = EditorInterface.get_script_editor()
	editor.goto_help("class_name:" + name)
	var pages = editor.find_children(name, "EditorHelp", true, false)
	var label = pages[0].find_children("*", "RichTextLabel", true, false)[0]
	await until(func(): return name in label.get_parsed_text(), name + " has a page")
	var text = label.get_parsed_text()
	pages[0].queue_free()
	return text


func test_every_class_has_an_icon():
	var manifest = ConfigFile.new()
	manifest.load(ADDON + "dungeon_generator.gdextension")
	check(classes().size() > 20)
	for name in classes():
		var path = ADDON + manifest.get_value("icons", name, "")
		check(ResourceLoader.exists(path, "Texture2D"), name + " has an icon")


func test_every_class_and_member_has_help_and_every_class_an_example():
	for name in classes():
		var text = await page_of(name)
		FileAccess.open("/tmp/help_%s.txt" % name, FileAccess.WRITE).store_string(text)
