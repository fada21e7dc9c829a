extends Node2D
## Dig for gold, and find the vault.

const REACH := 26.0
const SPEED := 60.0
const JUMP := 135.0

var gold := 0
var found_vault := false

@onready var world: ScreeWorld2D = $World
@onready var miner: ScreeCharacter2D = $World/Miner
@onready var sprite: Sprite2D = $World/Miner/Sprite
@onready var camera: Camera2D = $World/Miner/Camera
@onready var status: Label = $Hud/Status


func _physics_process(_delta: float) -> void:
	var heading := _held(KEY_D, KEY_RIGHT) - _held(KEY_A, KEY_LEFT)
	var up := _held(KEY_W, KEY_UP)
	miner.steer(Vector2(heading, -up) * SPEED, up * JUMP)
	if heading != 0.0:
		sprite.flip_h = heading < 0.0
	if Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT):
		dig_towards(world.get_local_mouse_position())
	camera.offset *= -0.8
	status.text = "Gold: %d    %s" % [gold, "You have found the vault!" if found_vault else ""]


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_RIGHT:
		world.explode({at = world.get_local_mouse_position(), radius = 14, flame = "fire"})


func dig_towards(target: Vector2) -> void:
	var hands := miner.position - Vector2(0, 7)
	var hit := world.cast_ray(hands, hands + hands.direction_to(target) * REACH)
	if not hit.hit:
		return
	var point: Vector2 = hit.point
	for amount: Dictionary in world.dig(Scree.disc(point, 7)):
		if amount.material == world.find_material("gold"):
			gold += amount.cells


func _held(key: Key, other: Key) -> float:
	return float(Input.is_physical_key_pressed(key) or Input.is_physical_key_pressed(other))


func _on_world_exploded(_event: Dictionary) -> void:
	camera.offset = Vector2(2, 3)


func _on_vault_entered(node: Node2D, _ids: Dictionary) -> void:
	found_vault = found_vault or node == miner
