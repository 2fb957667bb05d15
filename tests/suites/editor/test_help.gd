@tool
extends EditorTestCase
## Every class has an icon and an F1 page, which is read here as the editor shows it.

const ADDON := "res://addons/dungeon_generator/"
const NO_HELP := "There is currently no description"


func classes():
	var ours = Array(ClassDB.get_class_list()).filter(func(it): return it.begins_with("Dungeon"))
	return ours.filter(func(it): return not ClassDB.is_parent_class(it, "EditorPlugin"))


func page_of(class_id):
	var editor = EditorInterface.get_script_editor()
	editor.goto_help("class_name:" + class_id)
	var help = editor.find_children(class_id, "EditorHelp", true, false)[0]
	var label = help.find_children("*", "RichTextLabel", true, false)[0]
	await until(func(): return class_id in label.get_parsed_text(), class_id + " has a page")
	help.queue_free()
	return label.get_parsed_text()


func public_members(class_id):
	var names = []
	for info in ClassDB.class_get_property_list(class_id, true):
		if info.type != TYPE_NIL and not info.usage & PROPERTY_USAGE_INTERNAL:
			names.append(info.name)
	for info in ClassDB.class_get_signal_list(class_id, true):
		names.append(info.name)
	return names


func test_every_class_has_an_icon():
	var manifest = ConfigFile.new()
	manifest.load(ADDON + "dungeon_generator.gdextension")
	check(classes().size() > 20)
	for class_id in classes():
		var path = ADDON + manifest.get_value("icons", class_id, "")
		check(ResourceLoader.exists(path, "Texture2D"), class_id + " has an icon")


func test_every_class_and_member_has_help_and_every_class_an_example():
	# A tag that the editor does not know stays in its brackets, as the types of arrays do.
	var raw_tag = RegEx.create_from_string(r"(?<!Array)\[/?(Dungeon|code|br|member|method)\w*")
	var code = RegEx.create_from_string(r"(?m)^\s*(var |func |for |if |[a-z_.]+( = |\())")
	for class_id in classes():
		var text = await page_of(class_id)
		check_eq(Array(text.split("●")).filter(func(it): return NO_HELP in it), [], class_id)
		check_eq(raw_tag.search_all(text).map(func(it): return it.get_string()), [], class_id)
		var description = text.get_slice("\nDescription\n", 1).get_slice("\nProperties\n", 0)
		check(code.search(description.get_slice("●", 0)) != null, class_id + " has an example")
		# The editor says nothing of a constant without help.
		for constant in ClassDB.class_get_integer_constant_list(class_id, true):
			var described = RegEx.create_from_string(r"%s\W+\d+\n\t[^●\s]" % constant)
			check(described.search(text) != null, "%s.%s has help" % [class_id, constant])
		for member in public_members(class_id):
			check(member in text, "%s.%s is on the page" % [class_id, member])
