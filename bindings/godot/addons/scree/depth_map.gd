# The viewport and orthographic camera that draw a depth map. They stay outside the scene tree,
# where nothing can save, duplicate or move them.
tool
extends Reference

# Godot steps particles before it draws viewports, so they see the last frame's texture. This
# gives the matrix that goes with it.
signal drawn(to_map, extent)

const MapFrame := preload("map_frame.gd")
# Preloading would compile it under GLES2 too, and fail.
const ENCODER_PATH := "res://addons/scree/encode_depth.shader"

# Layer 21, which neither the inspector nor the editor's gizmos use.
const PRIVATE_LAYER := 1 << 20
const FIRST_TAG := 10
# Shared by all maps: a constant's contents can change, and GDScript has no static variables.
const TAGS_IN_USE := {}

# The camera's near distance, in m. All maps share the private layer, and by this number their
# shaders tell which camera is looking.
var tag := FIRST_TAG
var is_drawn := false

var _viewport := Viewport.new()
var _camera := VisualServer.camera_create()
var _environment := Environment.new()
var _quad_mesh := QuadMesh.new()
var _quad: RID
var _encoder := ShaderMaterial.new()
var _active := false
# The arguments of `drawn` for where the camera is.
var _view := []


func _init(tree: SceneTree, world: World) -> void:
	while TAGS_IN_USE.has(tag):
		tag += 1
	TAGS_IN_USE[tag] = true

	_viewport.hdr = false
	_viewport.keep_3d_linear = true
	# This skips tone mapping, which would change the bytes.
	_viewport.transparent_bg = true
	_viewport.debug_draw = Viewport.DEBUG_DRAW_UNSHADED
	_viewport.render_target_update_mode = Viewport.UPDATE_DISABLED
	var viewport := _viewport.get_viewport_rid()
	VisualServer.viewport_set_scenario(viewport, world.scenario)
	VisualServer.viewport_attach_camera(viewport, _camera)
	VisualServer.viewport_set_active(viewport, true)
	# Keeps the world's sky and effects out of the picture.
	VisualServer.camera_set_environment(_camera, _environment.get_rid())

	_encoder.shader = load(ENCODER_PATH)
	_encoder.render_priority = Material.RENDER_PRIORITY_MAX
	_encoder.set_shader_param("tag", float(tag))
	_quad_mesh.material = _encoder
	_quad = VisualServer.instance_create2(_quad_mesh.get_rid(), world.scenario)
	VisualServer.instance_set_layer_mask(_quad, PRIVATE_LAYER)
	VisualServer.instance_geometry_set_cast_shadows_setting(
		_quad, VisualServer.SHADOW_CASTING_SETTING_OFF
	)

	# Freeing any mesh makes Godot step the particles at once, so announce as soon as a frame begins.
	# frame_post_draw is sooner still, but may come on a render thread.
	var _error := tree.connect("physics_frame", self, "_announce")
	_error = tree.connect("idle_frame", self, "_announce")


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		var _erased := TAGS_IN_USE.erase(tag)
		_viewport.free()
		VisualServer.free_rid(_camera)
		VisualServer.free_rid(_quad)


func get_texture() -> Texture:
	return _viewport.get_texture()


func aim(frame: MapFrame, layers: int) -> void:
	_viewport.size = Vector2.ONE * frame.resolution
	VisualServer.camera_set_cull_mask(_camera, layers | PRIVATE_LAYER)
	VisualServer.camera_set_orthogonal(_camera, frame.side, tag, tag + frame.depth)
	VisualServer.camera_set_transform(_camera, frame.pose.translated(Vector3.BACK * tag))
	VisualServer.instance_set_transform(_quad, frame.pose.translated(Vector3.FORWARD))
	_encoder.set_shader_param("texel", frame.texel() / frame.depth)
	_view = [frame.to_map(), frame.extent()]


func set_active(active: bool) -> void:
	_active = active
	is_drawn = is_drawn and active
	_viewport.render_target_update_mode = (
		Viewport.UPDATE_ALWAYS if active else Viewport.UPDATE_DISABLED
	)


# Announces nothing until the camera has been aimed and has drawn again.
func forget() -> void:
	is_drawn = false
	_view = []


func _announce() -> void:
	if _active and not _view.empty():
		is_drawn = true
		emit_signal("drawn", _view[0], _view[1])
