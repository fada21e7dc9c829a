# The demo project, played through its keys.
extends "stage.gd"

# Seen from above: the floors under the glass roof and the porch, and the grass in front.
const UNDER_GLASS := AABB(Vector3(2, 0, -0.6), Vector3(2.8, 0, 2.4))
const PORCH := AABB(Vector3(-3.8, 0, 0.3), Vector3(3.6, 0, 2.2))
const GRASS := AABB(Vector3(-6, 0, 3.5), Vector3(12, 0, 2.5))


func test_the_keys_change_the_weather_and_take_the_roofs_off_the_layer() -> void:
	var scene: PackedScene = load("res://demo/demo.tscn")
	var demo := scene.instance()
	for child in demo.get_node("Player/Weather").get_children():
		var weather: ScreeParticles = child
		# Raindrops are specks from above, and the full amounts are slow without a GPU.
		weather.mesh = cube(Vector3.ONE * 0.1)
		weather.material = plain()
		weather.amount = 5000
		weather.map_resolution = 128
		weather.splash_lifetime = 0
	# The texts would count as particles.
	for text in ["Keys", "Status"]:
		(demo.get_node(text) as Label).hide()
	add_child(demo)
	camera.make_current()
	look_down(Vector3(0, 2, 0), 12.8)

	for key in [KEY_2, KEY_1]:
		_press(key)
		yield(frames(4), "waited")
		expect_wet(GRASS, "in the open")
		expect_dry(UNDER_GLASS, "under the glass")
		expect_dry(PORCH, "in the porch")
	_press(KEY_R)
	yield(frames(16), "waited")
	expect(count_lit(UNDER_GLASS) > 0 and count_lit(PORCH) > 0, "a roof off the layer shelters")

	_press(KEY_R)
	var player: Spatial = demo.get_node("Player")
	player.transform = Transform(Basis(), Vector3(3.4, 0, 2.6))
	Input.action_press("ui_up")
	Input.action_press("ui_select")
	yield(frames(20), "waited")
	Input.action_release("ui_up")
	Input.action_release("ui_select")
	expect((demo.get_node("Status") as Label).text == "Sheltered", "the player found no shelter")
	expect_wet(AABB(Vector3(3, 0, -0.8), Vector3(1.5, 0, 1.5)), "of flame")

	_press(KEY_3)
	for child in demo.get_node("Player/Weather").get_children():
		var weather: ScreeParticles = child
		expect(weather.visible == (weather.name == "Hail"), weather.name + " is wrongly shown or not")
		expect(weather._get_configuration_warning() == "", weather._get_configuration_warning())


func _press(key: int) -> void:
	var event := InputEventKey.new()
	event.scancode = key
	event.pressed = true
	unhandled_input(event)
