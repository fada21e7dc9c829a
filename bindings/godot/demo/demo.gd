# The demo's keys. The weather itself needs no code: see the nodes under Player/Weather.
extends Spatial

const BLOCKING_LAYER := 1
const OTHER_LAYER := 2
const HEAD := Vector3(0, 1.6, 0)

onready var _player: Spatial = $Player
onready var _weather: Spatial = $Player/Weather
onready var _yard: ScreeMap = $Yard
onready var _status: Label = $Status


func _process(_delta: float) -> void:
	_status.text = "Sheltered" if _yard.is_sheltered(_player.translation + HEAD) else "In the open"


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
	for each in _yard.sheltered_materials:
		var ground: ShaderMaterial = each
		ground.set_shader_param("wetness", [1.0, 0.0, 0.5][index])
		ground.set_shader_param("snow", [0.0, 1.0, 0.0][index])


func _toggle_roofs() -> void:
	for node in get_tree().get_nodes_in_group("roofs"):
		var roof: MeshInstance = node
		roof.layers = OTHER_LAYER if roof.layers == BLOCKING_LAYER else BLOCKING_LAYER
