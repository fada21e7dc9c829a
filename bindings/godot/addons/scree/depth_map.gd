# The viewport and orthographic camera that draw a depth map, whenever it or a mesh in it has
# changed. They stay outside the scene tree, where nothing can save, duplicate or move them.
tool
extends Reference

# Godot steps particles before it draws viewports, so they see the last frame's texture. This
# gives the matrix that goes with it, at the start of every frame.
signal drawn(to_map, extent)

const Blocker := preload("blocker.gd")
const MapFrame := preload("map_frame.gd")
const Scenery := preload("scenery.gd")
const StandIns := preload("stand_ins.gd")
# Preloading would compile it under GLES2 too, and fail.
const ENCODER_PATH := "res://addons/scree/encode_depth.shader"

const FIRST_TAG := 10
# Shared by all maps: a constant's contents can change, and GDScript has no static variables.
const TAGS_IN_USE := {}

var is_drawn := false
# Rises with each drawing, once that is done.
var version := 0
# These go with the texture: from the world to (u, v, depth), and the box's sides in texels.
var to_map := Transform()
var extent := Vector3.ONE

# The camera's near distance, in m. All maps share the private layer, and by this number their
# shaders tell which camera is looking.
var _tag := FIRST_TAG
var _viewport := Viewport.new()
var _camera := VisualServer.camera_create()
var _environment := Environment.new()
var _quad_mesh := QuadMesh.new()
var _quad: RID
var _encoder := ShaderMaterial.new()
var _scenery: Scenery
var _stand_ins: StandIns
var _layers := 0
var _transparent_blocks := false
var _bounds := AABB()
var _is_stale := true
var _is_drawing := false
# `to_map` and `extent` for where the camera is.
var _view := []


func _init(parent: Viewport, world: World) -> void:
	while TAGS_IN_USE.has(_tag):
		_tag += 1
	TAGS_IN_USE[_tag] = true
	_build_camera(parent, world)
	_stand_ins = StandIns.new(world, _tag)

	var tree := parent.get_tree()
	var shared: WeakRef = Scenery.SHARED.get(world.get_instance_id())
	_scenery = shared.get_ref() if shared else Scenery.new()
	if not shared:
		_scenery.watch(tree, world)
	var _error := _scenery.connect("changed", self, "_on_changed")
	# Freeing any mesh makes Godot step the particles at once, so announce as soon as a frame begins.
	# frame_post_draw is sooner still, but may come on a render thread.
	_error = tree.connect("physics_frame", self, "_announce")
	_error = tree.connect("idle_frame", self, "_announce")


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		var _erased := TAGS_IN_USE.erase(_tag)
		_viewport.free()
		VisualServer.free_rid(_camera)
		VisualServer.free_rid(_quad)


func get_texture() -> Texture:
	return _viewport.get_texture()


# Call in every frame in which the map is needed.
func update(frame: MapFrame, layers: int, transparent_blocks: bool) -> void:
	_scenery.update()
	if layers != _layers or transparent_blocks != _transparent_blocks:
		_layers = layers
		_transparent_blocks = transparent_blocks
		VisualServer.camera_set_cull_mask(_camera, layers | StandIns.PRIVATE_LAYER)
		for blocker in _scenery.blockers.values():
			_stand_ins.follow(blocker, layers, transparent_blocks)
		_is_stale = true
	var view := [frame.to_map(), frame.extent()]
	if view != _view:
		_view = view
		_aim(frame)
	if _is_stale:
		_is_stale = false
		_is_drawing = true
		_viewport.render_target_update_mode = Viewport.UPDATE_ONCE


func redraw() -> void:
	_is_stale = true


func _build_camera(parent: Viewport, world: World) -> void:
	_viewport.hdr = false
	_viewport.keep_3d_linear = true
	# This skips tone mapping, which would change the bytes.
	_viewport.transparent_bg = true
	_viewport.debug_draw = Viewport.DEBUG_DRAW_UNSHADED
	_viewport.render_target_update_mode = Viewport.UPDATE_DISABLED
	var viewport := _viewport.get_viewport_rid()
	VisualServer.viewport_set_scenario(viewport, world.scenario)
	VisualServer.viewport_attach_camera(viewport, _camera)
	# So that it is drawn before the materials that read it.
	VisualServer.viewport_set_parent_viewport(viewport, parent.get_viewport_rid())
	VisualServer.viewport_set_active(viewport, true)
	# Keeps the world's sky and effects out of the picture.
	VisualServer.camera_set_environment(_camera, _environment.get_rid())

	_encoder.shader = load(ENCODER_PATH)
	_encoder.render_priority = Material.RENDER_PRIORITY_MAX
	_encoder.set_shader_param("tag", float(_tag))
	_quad_mesh.material = _encoder
	_quad = VisualServer.instance_create2(_quad_mesh.get_rid(), world.scenario)
	VisualServer.instance_set_layer_mask(_quad, StandIns.PRIVATE_LAYER)
	VisualServer.instance_geometry_set_cast_shadows_setting(
		_quad, VisualServer.SHADOW_CASTING_SETTING_OFF
	)
	VisualServer.camera_set_cull_mask(_camera, StandIns.PRIVATE_LAYER)


func _aim(frame: MapFrame) -> void:
	_viewport.size = Vector2.ONE * frame.resolution
	VisualServer.camera_set_orthogonal(_camera, frame.side, _tag, _tag + frame.depth)
	VisualServer.camera_set_transform(_camera, frame.pose.translated(Vector3.BACK * _tag))
	VisualServer.instance_set_transform(_quad, frame.pose.translated(Vector3.FORWARD * 0.5 * frame.depth))
	_encoder.set_shader_param("texel", frame.texel() / frame.depth)
	_bounds = frame.pose.xform(frame.box())
	_is_stale = true


func _on_changed(blocker: Blocker, bounds: AABB, layers: int) -> void:
	if layers & _layers == 0:
		return
	_stand_ins.follow(blocker, _layers, _transparent_blocks)
	_is_stale = _is_stale or _bounds.intersects(bounds)


func _announce() -> void:
	if _is_drawing:
		_is_drawing = false
		is_drawn = true
		version += 1
		to_map = _view[0]
		extent = _view[1]
	if is_drawn:
		emit_signal("drawn", to_map, extent)
