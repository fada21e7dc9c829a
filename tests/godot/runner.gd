# Runs each test_ method of a suite on a stage of its own.
extends SceneTree

const Stage := preload("stage.gd")

# A test that hits a script error never completes.
const MAX_FRAMES_PER_TEST := 300

var _deadline := MAX_FRAMES_PER_TEST


func _initialize() -> void:
	var window := root
	window.disable_3d = true
	window.msaa = Viewport.MSAA_DISABLED
	call_deferred("_run")


func _idle(_delta: float) -> bool:
	return get_frame() > _deadline


func _run() -> void:
	var suite: GDScript = load("res://tests/%s_test.gd" % _argument("--suite="))
	var passed := 0
	var failed := 0
	for method in suite.get_script_method_list():
		var name: String = method["name"]
		if not name.begins_with("test_") or not _argument("--only=") in ["", name]:
			continue
		_deadline = get_frame() + MAX_FRAMES_PER_TEST
		# Godot seeds particles from this, and tests come in no fixed order.
		seed(1)
		var stage: Stage = suite.new()
		root.add_child(stage)
		var running: GDScriptFunctionState = stage.call(name)
		if running:
			yield(running, "completed")
		yield(self, "idle_frame")
		if stage.failures.empty():
			passed += 1
			print("ok   ", name)
		else:
			failed += 1
			print("FAIL ", name, ": ", stage.failures.join("; "))
		stage.free()
	print("%d passed, %d failed" % [passed, failed])
	quit(0 if failed == 0 else 1)


static func _argument(prefix: String) -> String:
	for argument in OS.get_cmdline_args():
		var text: String = argument
		if text.begins_with(prefix):
			return text.trim_prefix(prefix)
	return ""
