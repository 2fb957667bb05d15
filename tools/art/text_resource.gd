extends RefCounted
## Saves resources as text that needs no other file and is the same on every run.


## Gives a sub-resource a fixed id, where Godot would pick a random one, and returns it.
static func named(resource: Resource, id: String) -> Resource:
	resource.resource_scene_unique_id = id
	return resource


## A texture stored inside the resource that uses it, so that it needs no import.
static func embedded(image: Image, id: String) -> Texture2D:
	var texture := PortableCompressedTexture2D.new()
	texture.keep_compressed_buffer = true
	texture.create_from_image(image, PortableCompressedTexture2D.COMPRESSION_MODE_LOSSLESS)
	return named(texture, id)


static func save(resource: Resource, path: String) -> Error:
	var error := ResourceSaver.save(resource, path)
	if error != OK:
		return error
	var text := _keep_buffers(FileAccess.get_file_as_string(path))
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	file.store_string(text)
	return OK


# Godot writes this flag after the data, which is too late: a running game has dropped the
# buffer by then, and a deep copy or a saved copy of the resource would have no pixels.
static func _keep_buffers(text: String) -> String:
	var flag := "keep_compressed_buffer = true\n"
	return text.replace(flag, "").replace("\n_data = Packed", "\n" + flag + "_data = Packed")
