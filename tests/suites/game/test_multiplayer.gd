extends TestCase

const Peer = preload("res://support/peer.gd")


func test_two_processes_agree_on_fingerprints_and_node_names():
	get_tree().set_multiplayer(SceneMultiplayer.new(), get_path())
	var connection = ENetMultiplayerPeer.new()
	connection.set_bind_ip("127.0.0.1")
	check_eq(connection.create_server(0), OK)
	multiplayer.multiplayer_peer = connection
	var host = keep(Peer.new())
	# A history that the guest does not share must not show in any name.
	await host.describe(99, 1)

	var arguments = ["--headless", "--quiet", "--path", ProjectSettings.globalize_path("res://")]
	arguments += ["--script", "res://support/guest.gd", "--", connection.host.get_local_port()]
	var guest = OS.create_process(OS.get_executable_path(), arguments)
	await multiplayer.peer_connected
	for request in [[1, 1], [1, 2], [-(1 << 62), 7]]:
		var ours = await host.describe(request[0], request[1])
		host.ask.rpc(request[0], request[1])
		check_eq(await host.answered, ours)
		check(ours[1].size() > 20)
	await frames()
	connection.close()
	get_tree().set_multiplayer(null, get_path())
	while OS.is_process_running(guest):
		await frames()
