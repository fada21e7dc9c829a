# The GPU particles, with their shaders and their visibility box.
tool
extends Reference

const Flight := preload("flight.gd")
const ParticleLook := preload("particle_look.gd")
const ProcessShader := preload("process_shader.gd")
const OWN_MOTION := preload("particles.shader")

const MIN_LIFETIME := 0.01  # s
# Room, in m, for a raindrop's streak and for a path's peak between the samples of a flight.
const BOUNDS_SLACK := 1.0

# Holds every live particle, in world axes.
var bounds := AABB()
var has_map := false

var _particles := VisualServer.particles_create()
var _instance: RID
# A user's material is copied into this one, so that nodes can share it and no map is saved in it.
var _process := ShaderMaterial.new()
var _motion_code := ""
var _motion_uniforms := []
var _look := ParticleLook.new()
var _amount := 0
var _emitting := false
var _has_moved := false
var _origin := Vector3.ZERO
# Live particles were born in the present span of one lifetime, or in the one before.
var _span_bounds := AABB()
var _earlier_bounds := AABB()
var _span_time := 0.0


func _init(world: World) -> void:
	VisualServer.particles_set_emitting(_particles, false)
	VisualServer.particles_set_use_local_coordinates(_particles, false)
	VisualServer.particles_set_fractional_delta(_particles, true)
	VisualServer.particles_set_process_material(_particles, _process.get_rid())
	_instance = VisualServer.instance_create2(_particles, world.scenario)
	VisualServer.instance_geometry_set_cast_shadows_setting(
		_instance, VisualServer.SHADOW_CASTING_SETTING_OFF
	)
	set_visible(false)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		VisualServer.free_rid(_instance)
		VisualServer.free_rid(_particles)


func restart() -> void:
	VisualServer.particles_restart(_particles)
	_emitting = true
	VisualServer.particles_set_emitting(_particles, true)


func is_emitting() -> bool:
	return _emitting


# Whether emission has stopped and the last particle has gone.
func is_spent() -> bool:
	return VisualServer.particles_is_inactive(_particles)


# Starts or stops emission, and returns whether it goes on: a one-shot burst stops by itself.
func exchange_emitting(wanted: bool) -> bool:
	if wanted != _emitting:
		VisualServer.particles_set_emitting(_particles, wanted)
	_emitting = VisualServer.particles_get_emitting(_particles)
	return _emitting


func set_visible(visible: bool) -> void:
	VisualServer.instance_set_visible(_instance, visible)


func set_speed_scale(speed_scale: float) -> void:
	VisualServer.particles_set_speed_scale(_particles, max(speed_scale, 0.0))


func set_timing(
	amount: int, lifetime: float, explosiveness: float, preprocess: float, one_shot: bool
) -> void:
	var count := int(max(amount, 1))
	# Setting the amount removes every particle.
	if count != _amount:
		_amount = count
		VisualServer.particles_set_amount(_particles, count)
	VisualServer.particles_set_lifetime(_particles, max(lifetime, MIN_LIFETIME))
	VisualServer.particles_set_explosiveness_ratio(_particles, clamp(explosiveness, 0.0, 1.0))
	VisualServer.particles_set_pre_process_time(_particles, preprocess)
	VisualServer.particles_set_one_shot(_particles, one_shot)


func set_look(mesh: Mesh, material: Material, splashes: bool, droplets: int, layers: int) -> void:
	# The old meshes must last until they are out of use.
	var _old_meshes := _look.meshes
	if _look.choose(mesh, material, splashes, droplets):
		VisualServer.particles_set_draw_passes(_particles, _look.meshes.size())
		for index in _look.meshes.size():
			var drawn: Mesh = _look.meshes[index]
			VisualServer.particles_set_draw_pass_mesh(_particles, index, drawn.get_rid())
		VisualServer.instance_geometry_set_material_override(
			_instance, _look.override.get_rid() if _look.override else RID()
		)
	VisualServer.instance_set_layer_mask(_instance, layers)


func set_splash(uniforms: Dictionary) -> void:
	for name in uniforms:
		_look.splash.set_shader_param(name, uniforms[name])


# Moves the particles by `material` if it can do that, and otherwise by the node's own `uniforms`.
func set_motion(material: Material, uniforms: Dictionary) -> void:
	var own := material as ShaderMaterial
	var shader := RID()
	if material is ParticlesMaterial:
		shader = VisualServer.material_get_shader(material.get_rid())
	elif own and own.shader and own.shader.get_mode() == Shader.MODE_PARTICLES:
		shader = own.shader.get_rid()
	if shader == RID():
		_run(OWN_MOTION.code, shader)
		set_uniforms(uniforms)
		return
	_run(VisualServer.shader_get_code(shader), shader)
	for name in _motion_uniforms:
		_process.set_shader_param(name, VisualServer.material_get_param(material.get_rid(), name))


func set_uniforms(uniforms: Dictionary) -> void:
	for name in uniforms:
		_process.set_shader_param(name, uniforms[name])


func set_map(texture: Texture, to_map: Transform, extent: Vector3, margin: float) -> void:
	has_map = true
	to_map.origin.z += margin * to_map.basis.transposed().z.length()
	set_uniforms({"scree_map": texture, "scree_to_map": to_map, "scree_extent": extent})


# Follows the emitter through a frame that lasts `seconds` for the particles. Those that
# go on after a hit `travel`.
func move(flight: Flight, travels: bool, seconds: float) -> void:
	var origin := flight.pose.origin
	var mesh: Mesh = _look.meshes[0]
	var box := flight.bounds(Basis()).grow(BOUNDS_SLACK + mesh.get_aabb().size.length())
	if travels:
		box = box.grow(flight.longest_path())
	box.position += origin
	if not _has_moved:
		_has_moved = true
		_origin = origin
		_span_bounds = box
		_earlier_bounds = box
	var velocity := (origin - _origin) / seconds if seconds > 0.0 else Vector3.ZERO
	_process.set_shader_param("scree_emitter_velocity", velocity)
	_origin = origin

	_span_bounds = _span_bounds.merge(box)
	_span_time += seconds
	if _span_time > flight.lifetime:
		_span_time = 0.0
		_earlier_bounds = _span_bounds
		_span_bounds = box
	bounds = _span_bounds.merge(_earlier_bounds)
	VisualServer.instance_set_transform(_instance, flight.pose)
	VisualServer.particles_set_custom_aabb(_particles, flight.pose.inverse().xform(bounds))


# `source` is the shader that `code` came from, unless that is the node's own.
func _run(code: String, source: RID) -> void:
	if code == _motion_code:
		return
	_motion_code = code
	_process.shader = ProcessShader.around(code)
	_motion_uniforms = []
	if source != RID():
		for uniform in VisualServer.shader_get_param_list(source):
			var name: String = uniform["name"]
			if not name.begins_with("scree_"):
				_motion_uniforms.append(name)
