extends RefCounted
## Tells xtask what the tests do. It reads these lines among the engine's own errors, and gives
## the verdicts: see rust/xtask/src/engine_tests.


static func send(event: String, text: String = "") -> void:
	print("@test ", JSON.stringify([event, text]))
