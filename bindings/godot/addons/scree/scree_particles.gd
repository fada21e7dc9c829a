# GPU particles that the meshes on some layers stop, with no collision shapes.
# Units are metres and seconds. Any setting may change at any time.
tool
class_name ScreeParticles, "icon.svg"
extends Spatial

enum Response { CULL, STICK, BOUNCE }

const DepthMap := preload("depth_map.gd")
const Flight := preload("flight.gd")
const MapFrame := preload("map_frame.gd")
const ParticleSystem := preload("particle_system.gd")
const SetupCheck := preload("setup_check.gd")
const StandIns := preload("stand_ins.gd")

# After the scripts that move the emitter and the meshes.
const PROCESS_PRIORITY := 1000

# Only meshes on one of these layers stop the particles.
export(int, LAYERS_3D_RENDER) var layers := 1
# The side of the emitting square, which lies across `direction`.
export(float, 0, 200, 0.01) var size := 10.0
# In the node's own axes.
export var direction := Vector3.DOWN
export(Response) var response: int = Response.CULL
# Particles touch this far from a surface, along the map's direction.
export(float, 0, 1, 0.001) var margin := 0.04
# The share of normal speed that a bounce keeps.
export(float, 0, 1, 0.01) var restitution := 0.5
# The share of tangential speed that a bounce takes, and the coefficient while sliding.
export(float, 0, 1, 0.01) var friction := 0.0
export var transparent_blocks := true

export var emitting := true
export(int, 1, 1000000) var amount := 3000
export(float, 0.01, 600, 0.01) var lifetime := 1.0
# Each life is shorter by up to this share.
export(float, 0, 1, 0.01) var lifetime_jitter := 0.0
export var one_shot := false
export(float, 0, 1, 0.01) var explosiveness := 0.0
export(float, 0, 600, 0.01) var preprocess := 0.0
export(float, 0, 64, 0.01) var speed_scale := 1.0

export(float, 0, 1000, 0.01) var speed := 8.0
# Each particle is slower by up to this share.
export(float, 0, 1, 0.01) var speed_jitter := 0.0
# The half angle of the cone of directions, in degrees.
export(float, 0, 180, 0.1) var spread := 0.0
export var gravity := Vector3(0, -9.8, 0)
# The air's velocity. Particles are born with it, on top of their speed.
export var wind := Vector3.ZERO
# Per second. Velocity settles at wind + gravity / drag.
export(float, 0, 100, 0.01) var drag := 0.0

# A raindrop if left empty.
export var mesh: Mesh
export var material: Material
export var color := Color(0.8, 0.87, 1.0, 0.45)
# Multiplies `color`, from birth on the left to death on the right.
export var color_ramp: Texture
# Turns the y axis of `mesh` along the velocity.
export var align_to_velocity := false
# Apart from `layers`, so that particles do not stop each other.
export(int, LAYERS_3D_RENDER) var draw_layers := 1 << 19
# A particle shader of your own, in place of the node's.
export var process_material: ShaderMaterial

export(int, 16, 4096) var map_resolution := 256
# The side of the square that the map covers. At 0 it fits the particles' flight.
export(float, 0, 1000, 0.01) var map_size := 0.0
# In world axes. At zero it is the emitter's.
export var map_direction := Vector3.ZERO
# Surfaces give shelter from this far behind the emitter onwards.
export(float, 0, 1000, 0.01) var map_headroom := 0.0
# Removes particles that leave the map. Otherwise they fly on and hit nothing.
export var map_cull_outside := true

var _frame := MapFrame.new()
var _warning := ""
var _restart_waits := false
# These exist while the node is in a world that can draw GPU particles.
var _map: DepthMap
var _stand_ins: StandIns
var _particles: ParticleSystem


# Removes every particle and emits afresh, as after a one-shot burst.
func restart() -> void:
	emitting = true
	if _particles:
		# The node may just have been moved, so wait for a map of where it is now.
		_restart_waits = true
		_map.forget()
		_show()


# The box, in world axes, that must be in view for the particles to be drawn.
func get_visibility_aabb() -> AABB:
	return _particles.bounds if _particles else AABB()


func _init() -> void:
	process_priority = PROCESS_PRIORITY


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_WORLD:
			_build()
		NOTIFICATION_EXIT_WORLD:
			_release()
		NOTIFICATION_PAUSED:
			if _particles:
				_particles.set_speed_scale(0.0)
		NOTIFICATION_VISIBILITY_CHANGED:
			if _particles and is_inside_tree():
				_show()


func _process(delta: float) -> void:
	if Engine.editor_hint:
		_refresh_warning()
	if not _particles or not is_visible_in_tree():
		return
	# Godot would carry on mid-cycle, and lose some or all of the burst.
	if one_shot and emitting and not (_particles.is_emitting() or _restart_waits):
		restart()
	var flight := _flight()
	_fit(_frame, flight)
	_map.aim(_frame, layers)
	_stand_ins.update(layers, transparent_blocks)

	_particles.set_timing(amount, lifetime, explosiveness, preprocess, one_shot)
	_particles.set_speed_scale(speed_scale)
	if not _restart_waits:
		emitting = _particles.exchange_emitting(emitting)
	_particles.set_look(mesh, material, draw_layers)
	_particles.set_process_material(process_material, _uniforms(flight))
	_particles.move(flight, response == Response.BOUNCE, delta * speed_scale)
	_show()


func _get_configuration_warning() -> String:
	var problems := SetupCheck.of_renderer()
	problems += SetupCheck.of_layers(self, layers, draw_layers)
	problems += SetupCheck.of_process_material(process_material)
	if is_inside_tree():
		var flight := _flight()
		var frame := MapFrame.new()
		_fit(frame, flight)
		problems += SetupCheck.of_map(direction, flight, frame)
	return PoolStringArray(problems).join("\n")


func _build() -> void:
	if not ParticleSystem.is_supported():
		if not Engine.editor_hint:
			for problem in SetupCheck.of_renderer():
				push_warning(problem)
		return
	_map = DepthMap.new(get_tree(), get_world())
	_stand_ins = StandIns.new(get_tree(), get_world(), _map.tag)
	_particles = ParticleSystem.new(get_world())
	var _error := _map.connect("drawn", self, "_on_map_drawn")


func _release() -> void:
	_particles = null
	_stand_ins = null
	_map = null


func _show() -> void:
	var busy := emitting or _restart_waits or not _particles.is_spent()
	_map.set_active(is_visible_in_tree() and busy)
	# Hidden particles are not stepped, so none meets a map that is out of date.
	_particles.set_visible(is_visible_in_tree() and _map.is_drawn)


func _on_map_drawn(to_map: Transform, extent: Vector3) -> void:
	_particles.set_map(_map.get_texture(), to_map, extent)
	if _restart_waits:
		_restart_waits = false
		_particles.restart()


func _fit(frame: MapFrame, flight: Flight) -> void:
	frame.margin = margin
	frame.fit(flight, map_direction, map_size, map_headroom, map_resolution)


func _flight() -> Flight:
	var flight := Flight.new(global_transform, direction)
	flight.size = max(size, 0.0)
	flight.speed = max(speed, 0.0)
	flight.speed_jitter = clamp(speed_jitter, 0.0, 1.0)
	flight.spread = deg2rad(clamp(spread, 0.0, 180.0))
	flight.gravity = gravity
	flight.wind = wind
	flight.drag = max(drag, 0.0)
	flight.lifetime = max(lifetime, ParticleSystem.MIN_LIFETIME)
	return flight


func _uniforms(flight: Flight) -> Dictionary:
	return {
		"emitter": flight.emitter,
		"size": flight.size,
		"speed": flight.speed,
		"speed_jitter": flight.speed_jitter,
		"spread": flight.spread,
		"gravity": flight.gravity,
		"wind": flight.wind,
		"drag": flight.drag,
		"lifetime_jitter": clamp(lifetime_jitter, 0.0, 1.0),
		"response": response,
		"restitution": clamp(restitution, 0.0, 1.0),
		"friction": clamp(friction, 0.0, 1.0),
		"cull_outside": map_cull_outside,
		"color": color,
		"color_ramp": color_ramp,
		"align_to_velocity": align_to_velocity or mesh == null,
	}


func _refresh_warning() -> void:
	# The check walks the scene, which is too slow for every frame.
	if Engine.get_idle_frames() % 30 != 0:
		return
	var warning := _get_configuration_warning()
	if warning != _warning:
		_warning = warning
		update_configuration_warning()
