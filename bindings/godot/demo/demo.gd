# The demo's keys. The weather itself needs no code: see the nodes under Weather.
extends Spatial

const ORBIT_SPEED := 1.0  # radians/s
const BLOCKING_LAYER := 1
const OTHER_LAYER := 2

onready var _orbit: Spatial = $Orbit
onready var _weather: Spatial = $Weather


func _process(delta: float) -> void:
	var turn := Input.get_action_strength("ui_right") - Input.get_action_strength("ui_left")
	_orbit.rotate_y(turn * ORBIT_SPEED * delta)


func _unhandled_key_input(event: InputEventKey) -> void:
	if not event.pressed or event.echo:
		return
	if event.scancode in [KEY_1, KEY_2, KEY_3]:
		_choose_weather(event.scancode - KEY_1)
	elif event.scancode == KEY_R:
		_toggle_roofs()


func _choose_weather(index: int) -> void:
	for child in _weather.get_children():
		var particles: ScreeParticles = child
		particles.visible = particles.get_index() == index
		particles.restart()


func _toggle_roofs() -> void:
	for node in get_tree().get_nodes_in_group("roofs"):
		var roof: MeshInstance = node
		roof.layers = OTHER_LAYER if roof.layers == BLOCKING_LAYER else BLOCKING_LAYER
