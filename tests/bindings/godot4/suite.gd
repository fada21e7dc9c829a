extends SceneTree
## Runs each method whose name begins with "test_". An error in Godot's log fails it, unless
## refused() expects that.


class Log:
	extends Logger
	var errors: Array[String] = []

	func _log_error(
		_function: String, _file: String, _line: int, code: String, rationale: String,
		_notify: bool, type: int, _traces: Array[ScriptBacktrace]
	) -> void:
		if type != ERROR_TYPE_WARNING:
			errors.append(code + rationale)


var logged := Log.new()


func _initialize() -> void:
	OS.add_logger(logged)
	await process_frame
	var failures := 0
	for method in get_method_list():
		var title: String = method.name
		if not title.begins_with("test_"):
			continue
		await call(title)
		for node in root.get_children():
			node.free()
		title = title.trim_prefix("test_").replace("_", " ")
		if logged.errors.is_empty():
			print("ok Godot 4: ", title)
		else:
			print("FAILED Godot 4: %s: %s" % [title, logged.errors])
			failures += 1
		logged.errors.clear()
	OS.remove_logger(logged)
	quit(failures)


func equal(actual: Variant, expected: Variant) -> void:
	if actual != expected:
		push_error("%s is not %s" % [actual, expected])


func near(actual: float, expected: float, within: float) -> void:
	if not absf(actual - expected) <= within:
		push_error("%s is not within %s of %s" % [actual, within, expected])


func refused(result: Variant, cause: String) -> void:
	if result or logged.errors.is_empty() or not cause in logged.errors[-1]:
		push_error("not refused with '%s'" % cause)
	else:
		logged.errors.pop_back()


func add(node: Node, parent: Node, properties := {}) -> Node:
	for key: String in properties:
		node.set(key, properties[key])
	parent.add_child(node)
	return node


## A world of 200 by 100 cells with a floor at 80, which steps only by run().
func room(properties := {}) -> ScreeWorld2D:
	var usual := {source = ScreeWorld2D.SOURCE_EMPTY, size = Vector2i(200, 100), running = false}
	var world: ScreeWorld2D = add(ScreeWorld2D.new(), root, usual.merged(properties, true))
	world.place(Rect2i(0, 80, 200, 20), {material = "stone"})
	return world


func run(world: ScreeWorld2D, ticks: int) -> void:
	for tick in ticks:
		world.step()


func frames(count: int) -> void:
	for frame in count:
		await physics_frame


func cells_of(world: ScreeWorld2D, material: String, shape: Variant = null) -> int:
	for amount: Dictionary in world.count(shape):
		if world.material_name(amount.material) == material:
			return amount.cells
	return 0


func crate(parent: Node, at: Vector2, properties := {}) -> ScreeBody2D:
	var usual := {texture = load("res://addons/scree2d/demo/crate.png"), position = at}
	return add(ScreeBody2D.new(), parent, usual.merged(properties, true))
