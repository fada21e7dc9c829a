# GPU particles that the meshes on some layers stop, with no collision shapes.
# Units are metres and seconds. Any setting may change at any time.
tool
class_name ScreeParticles, "icon.svg"
# With a relative path, the editor of Godot 3.2 cannot create the node.
extends "res://addons/scree/mapped_node.gd"

enum Response { CULL, STICK, BOUNCE, SLIDE, SCATTER, SPLASH }
enum Endless { AUTO, ON, OFF }

const Field := preload("field.gd")
const Flight := preload("flight.gd")
const MaterialFlight := preload("material_flight.gd")
const ParticleSystem := preload("particle_system.gd")
const SharedMap := preload("scree_map.gd")

const GROUPS := {
	"Emission": {
		"emitting": Inspector.PLAIN,
		"amount": [PROPERTY_HINT_EXP_RANGE, "1,1000000,1"],
		"size": Inspector.AMOUNT,
		"direction": Inspector.PLAIN,
		"endless": [PROPERTY_HINT_ENUM, "Auto,On,Off"],
	},
	"Time": {
		"lifetime": [PROPERTY_HINT_RANGE, "0.01,600,0.01"],
		"lifetime_jitter": Inspector.SHARE,
		"one_shot": Inspector.PLAIN,
		"explosiveness": Inspector.SHARE,
		"preprocess": Inspector.AMOUNT,
		"speed_scale": Inspector.AMOUNT,
	},
	"Motion": {
		"process_material": [PROPERTY_HINT_RESOURCE_TYPE, "ParticlesMaterial,ShaderMaterial"],
		"speed": Inspector.AMOUNT,
		"speed_jitter": Inspector.SHARE,
		"spread": [PROPERTY_HINT_RANGE, "0,180,0.1"],
		"gravity": Inspector.PLAIN,
		"wind": Inspector.PLAIN,
		"drag": Inspector.AMOUNT,
	},
	"Surfaces": {
		"layers": Inspector.LAYERS,
		"transparent_blocks": Inspector.PLAIN,
		"response": [PROPERTY_HINT_ENUM, "Cull,Stick,Bounce,Slide,Scatter,Splash"],
		"margin": [PROPERTY_HINT_RANGE, "0,1,0.001"],
		"restitution": Inspector.SHARE,
		"friction": Inspector.SHARE,
	},
	"Splash": {
		"splash_droplets": [PROPERTY_HINT_RANGE, "0,64"],
		"splash_speed": Inspector.SHARE,
		"splash_lifetime": Inspector.AMOUNT,
		"ripple_radius": Inspector.AMOUNT,
	},
	"Drawing": {
		"mesh": [PROPERTY_HINT_RESOURCE_TYPE, "Mesh"],
		"material": [PROPERTY_HINT_RESOURCE_TYPE, "SpatialMaterial,ShaderMaterial"],
		"color": Inspector.PLAIN,
		"color_ramp": [PROPERTY_HINT_RESOURCE_TYPE, "Texture"],
		"align_to_velocity": Inspector.PLAIN,
		"draw_layers": Inspector.LAYERS,
	},
	"Map": {
		"shared_map": Inspector.PLAIN,
		"map_resolution": Inspector.RESOLUTION,
		"map_size": Inspector.AMOUNT,
		"map_direction": Inspector.PLAIN,
		"map_headroom": Inspector.AMOUNT,
		"map_cull_outside": Inspector.PLAIN,
		"sheltered_materials": Inspector.PLAIN,
	},
}

var emitting := true
var amount := 3000
# The side of the emitting square, which lies across `direction`.
var size := 10.0
# In the node's own axes.
var direction := Vector3.DOWN
# Keeps the particles round a moving node as dense as at rest. Otherwise they trail behind it.
var endless: int = Endless.AUTO

var lifetime := 1.0
# Each life is shorter by up to this share.
var lifetime_jitter := 0.0
var one_shot := false
var explosiveness := 0.0
var preprocess := 0.0
var speed_scale := 1.0

# A ParticlesMaterial or a particle shader, in place of the node's own motion and colour.
var process_material: Material
var speed := 8.0
# Each particle is slower by up to this share.
var speed_jitter := 0.0
# The half angle of the cone of directions, in degrees.
var spread := 0.0
var gravity := Vector3(0, -9.8, 0)
# The air's velocity. Particles are born with it, on top of their speed.
var wind := Vector3.ZERO
# Per second. Velocity settles at wind + gravity / drag.
var drag := 0.0

var response: int = Response.CULL
# Particles touch this far from a surface, along the map's direction.
var margin := 0.04
# The share of normal speed that a bounce keeps, or of all speed that a scatter does.
var restitution := 0.5
# The share of tangential speed that a hit takes, and the coefficient while sliding.
var friction := 0.0

var splash_droplets := 4
# The fastest droplet's speed, as a share of the particle's.
var splash_speed := 0.15
var splash_lifetime := 0.3
var ripple_radius := 0.12

# A raindrop if left empty.
var mesh: Mesh
var material: Material
var color := Color(0.8, 0.87, 1.0, 0.45)
# Multiplies `color`, from birth on the left to death on the right.
var color_ramp: Texture
# Turns the y axis of `mesh` along the velocity.
var align_to_velocity := false
# Apart from `layers`, so that particles do not stop each other.
var draw_layers := 1 << 19

# A ScreeMap, in place of the node's own map.
var shared_map := NodePath()
var map_resolution := 256
# The side of the square that the map covers. At 0 it fits the particles' flight.
var map_size := 0.0
# In world axes. At zero it follows the flight.
var map_direction := Vector3.ZERO
# Surfaces give shelter from this far behind the emitter onwards.
var map_headroom := 0.0
# Removes particles that leave the map. Otherwise they fly on and hit nothing.
var map_cull_outside := true

var _flight: Flight
var _material_flight := MaterialFlight.new()
var _field := Field.new()
# Uniforms that wait for the map of the same frame.
var _placing := {}
var _restart_waits := false
# These exist while the node is in a world that can draw GPU particles.
var _particles: ParticleSystem
var _map_in_use: DepthMap


# Removes every particle and emits afresh, as after a one-shot burst.
func restart() -> void:
	emitting = true
	if _particles:
		# The node may just have been moved, so wait for a map of where it is now.
		_restart_waits = true
		_use_map(null)
		_show()


# The box, in world axes, that must be in view for the particles to be drawn.
func get_visibility_aabb() -> AABB:
	return _particles.bounds if _particles else AABB()


func is_sheltered(point: Vector3) -> bool:
	return _shared().is_sheltered(point) if _shared() else .is_sheltered(point)


func redraw_map() -> void:
	if _map_in_use:
		_map_in_use.redraw()


func get_outlines() -> Dictionary:
	_plan_flight()
	var outlines := {} if _shared() else .get_outlines()
	outlines["emitter"] = MapFrame.edges_of(_flight.source(), _flight.emitter) + _flight.path()
	return outlines


func _init() -> void:
	_note_defaults()


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_WORLD:
			if SetupCheck.can_draw():
				_particles = ParticleSystem.new(get_world())
			elif not Engine.editor_hint:
				for problem in SetupCheck.of_renderer():
					push_warning(problem)
		NOTIFICATION_EXIT_WORLD:
			_use_map(null)
			_particles = null
		NOTIFICATION_PAUSED:
			if _particles:
				_particles.set_speed_scale(0.0)
		NOTIFICATION_VISIBILITY_CHANGED:
			if _particles and is_inside_tree() and not is_visible_in_tree():
				_use_map(null)
				_show()


func _process(delta: float) -> void:
	_refresh_editor()
	if not _particles or not is_visible_in_tree():
		return
	# Godot would carry on mid-cycle, and lose some or all of the burst.
	if one_shot and emitting and not (_particles.is_emitting() or _restart_waits):
		restart()
	_plan_flight()
	_choose_map()

	_particles.set_timing(amount, lifetime, explosiveness, preprocess, one_shot)
	_particles.set_speed_scale(speed_scale)
	if not _restart_waits:
		emitting = _particles.exchange_emitting(emitting)
	_particles.set_look(mesh, material, response == Response.SPLASH, splash_droplets, draw_layers)
	_particles.set_splash(_splash_uniforms())
	_particles.set_motion(process_material, _motion_uniforms())
	_particles.set_uniforms(_surface_uniforms())
	var travels := response in [Response.BOUNCE, Response.SLIDE, Response.SCATTER]
	_particles.move(_flight, travels, delta * speed_scale)
	_place()
	_show()


func _get_configuration_warning() -> String:
	var problems := SetupCheck.of_renderer()
	var shared := _shared()
	if not shared:
		problems += SetupCheck.of_layers(self, layers)
	problems += SetupCheck.of_draw_layers(shared.layers if shared else layers, draw_layers)
	problems += SetupCheck.of_process_material(process_material)
	if not shared and not shared_map.is_empty():
		problems.append("Shared Map names no ScreeMap, so the node draws a map of its own.")
	if is_inside_tree() and not shared:
		_plan_flight()
		var frame := MapFrame.new()
		_fit(frame)
		problems += SetupCheck.of_map(direction, _flight, frame)
	return PoolStringArray(problems).join("\n")


func _groups() -> Dictionary:
	return GROUPS


func _fit(frame: MapFrame) -> void:
	frame.fit(_flight, map_direction, map_size, map_headroom, map_resolution)


func _shared() -> SharedMap:
	return null if shared_map.is_empty() else get_node_or_null(shared_map) as SharedMap


func _choose_map() -> void:
	var shared := _shared()
	var is_busy := emitting or _restart_waits or not _particles.is_spent()
	if shared:
		_release_map()
		_use_map(shared.get_depth_map())
		if _map_in_use:
			shared._show_map_to(sheltered_materials)
	elif is_busy or _reader or not sheltered_materials.empty():
		_update_map()
		_use_map(_map)
	else:
		_use_map(null)


func _use_map(map: DepthMap) -> void:
	if map == _map_in_use:
		return
	if _map_in_use:
		_map_in_use.disconnect("drawn", self, "_on_map_drawn")
	_map_in_use = map
	_particles.has_map = false
	if map:
		var _error := map.connect("drawn", self, "_on_map_drawn")


func _show() -> void:
	# Hidden particles are not stepped, so none meets a map that is out of date.
	_particles.set_visible(is_visible_in_tree() and _particles.has_map)


func _on_map_drawn(to_map: Transform, extent: Vector3) -> void:
	_particles.set_map(_map_in_use.get_texture(), to_map, extent, margin)
	_particles.set_uniforms(_placing)
	if _restart_waits:
		_restart_waits = false
		_particles.restart()


func _is_endless() -> bool:
	if endless != Endless.AUTO:
		return endless == Endless.ON
	var fills_its_rectangle := process_material == null
	if process_material is ParticlesMaterial:
		var shape := (process_material as ParticlesMaterial).emission_shape
		fills_its_rectangle = shape == ParticlesMaterial.EMISSION_SHAPE_BOX
	var side := min(_flight.sides.x, _flight.sides.y)
	return fills_its_rectangle and side >= Field.LEAST_SIDE and not one_shot


func _place() -> void:
	var uniforms := {"scree_emitter": _flight.pose if process_material else _flight.emitter}
	uniforms["scree_endless"] = _is_endless()
	_placing = {}
	if not _is_endless():
		_particles.set_uniforms(uniforms)
		return
	# Particles that are flown again must meet the map of their new place.
	_placing = _field.follow(_flight)
	for uniform in uniforms:
		_placing[uniform] = uniforms[uniform]


func _plan_flight() -> void:
	var life := max(lifetime, ParticleSystem.MIN_LIFETIME)
	if process_material is ParticlesMaterial:
		_flight = _material_flight.flight_of(process_material as ParticlesMaterial, global_transform, life)
		return
	_flight = Flight.new(global_transform, direction)
	_flight.sides = Vector2.ONE * max(size, 0.0)
	_flight.speed = max(speed, 0.0)
	_flight.speed_jitter = clamp(speed_jitter, 0.0, 1.0)
	_flight.spread = deg2rad(clamp(spread, 0.0, 180.0))
	_flight.gravity = gravity
	_flight.wind = wind
	_flight.drag = max(drag, 0.0)
	_flight.lifetime = life


func _motion_uniforms() -> Dictionary:
	return {
		"size": _flight.sides.x,
		"speed": _flight.speed,
		"speed_jitter": _flight.speed_jitter,
		"spread": _flight.spread,
		"gravity": _flight.gravity,
		"wind": _flight.wind,
		"drag": _flight.drag,
		"lifetime_jitter": clamp(lifetime_jitter, 0.0, 1.0),
		"color": color,
		"color_ramp": color_ramp,
		"align_to_velocity": align_to_velocity or mesh == null,
	}


func _surface_uniforms() -> Dictionary:
	var trail := 1
	if process_material is ParticlesMaterial:
		trail = (process_material as ParticlesMaterial).trail_divisor
	return {
		"scree_response": response,
		"scree_restitution": clamp(restitution, 0.0, 1.0),
		"scree_friction": clamp(friction, 0.0, 1.0),
		"scree_splash_lifetime": splash_lifetime,
		"scree_cull_outside": map_cull_outside,
		"scree_trail": int(max(trail, 1)),
	}


func _splash_uniforms() -> Dictionary:
	if response != Response.SPLASH:
		return {}
	return {
		"gravity": _flight.gravity,
		"margin": margin,
		"lifetime": splash_lifetime,
		"speed": splash_speed,
		"ripple_radius": ripple_radius,
	}
