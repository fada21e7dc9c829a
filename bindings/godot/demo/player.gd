# Walks with the arrow keys, and runs with Shift. The weather and the flamethrower are its children.
extends KinematicBody

const WALKING_SPEED := 3.0  # m/s
const RUNNING_SPEED := 7.0  # m/s
const TURNING_SPEED := 2.0  # radians/s

onready var _flame: ScreeParticles = $Flame
onready var _glow: Light = $Glow


func _physics_process(delta: float) -> void:
	var turn := Input.get_action_strength("ui_left") - Input.get_action_strength("ui_right")
	var ahead := Input.get_action_strength("ui_up") - Input.get_action_strength("ui_down")
	var speed := RUNNING_SPEED if Input.is_key_pressed(KEY_SHIFT) else WALKING_SPEED
	rotate_y(turn * TURNING_SPEED * delta)
	var _velocity := move_and_slide(-transform.basis.z * ahead * speed)
	_flame.emitting = Input.is_action_pressed("ui_select")
	_glow.visible = _flame.emitting
