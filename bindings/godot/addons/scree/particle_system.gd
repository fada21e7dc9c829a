# The GPU particles, with their shaders and their visibility box.
tool
extends Reference

const Flight := preload("flight.gd")
const PROCESS_SHADER := preload("particles.shader")
const RAINDROP_SHADER := preload("raindrop.shader")

const MIN_LIFETIME := 0.01  # s
# Room, in m, for a raindrop's streak and for a path's peak between the samples of a flight.
const BOUNDS_SLACK := 1.0

# Holds every live particle, in world axes.
var bounds := AABB()

var _particles := VisualServer.particles_create()
var _instance: RID
# A user's material is copied into this one, so that nodes can share it and no map is saved in it.
var _process := ShaderMaterial.new()
var _raindrop := QuadMesh.new()
var _mesh: Mesh
var _material: Material
var _amount := 0
var _emitting := false
var _has_moved := false
var _origin := Vector3.ZERO
# Live particles were born in the present span of one lifetime, or in the one before.
var _span_bounds := AABB()
var _earlier_bounds := AABB()
var _span_time := 0.0


static func is_supported() -> bool:
	return OS.get_name() != "Server" and OS.get_current_video_driver() == OS.VIDEO_DRIVER_GLES3


func _init(world: World) -> void:
	var raindrop_material := ShaderMaterial.new()
	raindrop_material.shader = RAINDROP_SHADER
	_raindrop.material = raindrop_material
	_process.shader = PROCESS_SHADER

	VisualServer.particles_set_emitting(_particles, false)
	VisualServer.particles_set_use_local_coordinates(_particles, false)
	VisualServer.particles_set_fractional_delta(_particles, true)
	VisualServer.particles_set_process_material(_particles, _process.get_rid())
	VisualServer.particles_set_draw_passes(_particles, 1)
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


func set_look(mesh: Mesh, material: Material, layers: int) -> void:
	var drawn: Mesh = _raindrop
	if mesh:
		drawn = mesh
	if drawn != _mesh or material != _material:
		VisualServer.particles_set_draw_pass_mesh(_particles, 0, drawn.get_rid())
		VisualServer.instance_geometry_set_material_override(
			_instance, material.get_rid() if material else RID()
		)
		_mesh = drawn
		_material = material
	VisualServer.instance_set_layer_mask(_instance, layers)


# Runs the user's material if there is one, and otherwise the node's shader with `uniforms`.
func set_process_material(own: ShaderMaterial, uniforms: Dictionary) -> void:
	var shader: Shader = PROCESS_SHADER
	var values := uniforms
	if own and own.shader:
		shader = own.shader
		values = _uniforms_of(own)
	if _process.shader != shader:
		_process.shader = shader
	for name in values:
		_process.set_shader_param(name, values[name])


func set_map(texture: Texture, to_map: Transform, extent: Vector3) -> void:
	_process.set_shader_param("scree_map", texture)
	_process.set_shader_param("scree_to_map", to_map)
	_process.set_shader_param("scree_extent", extent)


# Follows the emitter through a frame that lasts `seconds` for the particles.
func move(flight: Flight, bounces: bool, seconds: float) -> void:
	var origin := flight.pose.origin
	var box := flight.bounds(Basis()).grow(BOUNDS_SLACK + _mesh.get_aabb().size.length())
	if bounces:
		box = box.grow(flight.longest_path())
	box.position += origin
	if not _has_moved:
		_has_moved = true
		_origin = origin
		_span_bounds = box
		_earlier_bounds = box
	if _process.shader == PROCESS_SHADER:
		var velocity := (origin - _origin) / seconds if seconds > 0.0 else Vector3.ZERO
		_process.set_shader_param("emitter_velocity", velocity)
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


static func _uniforms_of(material: ShaderMaterial) -> Dictionary:
	var values := {}
	for uniform in VisualServer.shader_get_param_list(material.shader.get_rid()):
		var name: String = uniform["name"]
		if not name.begins_with("scree_"):
			values[name] = material.get_shader_param(name)
	return values
