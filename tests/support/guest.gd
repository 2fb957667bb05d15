extends SceneTree
## Joins the host on loopback at the port in the last argument, until that hangs up.

const Peer := preload("peer.gd")


func _initialize() -> void:
	await process_frame
	var connection := ENetMultiplayerPeer.new()
	connection.create_client("127.0.0.1", int(OS.get_cmdline_user_args()[-1]))
	root.multiplayer.multiplayer_peer = connection
	root.multiplayer.server_disconnected.connect(quit)
	root.multiplayer.connection_failed.connect(quit)
	root.add_child(Peer.new())
