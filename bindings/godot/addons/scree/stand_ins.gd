# Keeps an opaque copy of each transparent mesh, which only one map's camera sees.
tool
extends Reference

const Blocker := preload("blocker.gd")
const SHADER := preload("stand_in.shader")

# Layer 21, which neither the inspector nor the editor's gizmos use.
const PRIVATE_LAYER := 1 << 20

var _scenario: RID
var _tag: int
# With contact shadows Godot takes the depth texture from the pre-pass, which a mesh without shadows
# joins only in this mode. That mode writes no depth where there is no pre-pass, so both are drawn.
var _prepass_shader := Shader.new()
# From a Blocker to its parts, and the RIDs of their instances.
var _parts := {}
var _instances := {}
# By the hash of a cut-out.
var _materials := {}


func _init(world: World, tag: int) -> void:
	_scenario = world.scenario
	_tag = tag
	_prepass_shader.code = SHADER.code.replace("depth_draw_opaque", "depth_draw_alpha_prepass")


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for instances in _instances.values():
			for instance in instances:
				VisualServer.free_rid(instance)


func follow(blocker: Blocker, layers: int, transparent_blocks: bool) -> void:
	var wanted := blocker.layers & layers != 0 and (transparent_blocks or blocker.is_grouped)
	var parts := blocker.parts if wanted else []
	if _parts.has(blocker) and _parts[blocker] != parts.hash():
		for instance in _instances[blocker]:
			VisualServer.free_rid(instance)
		var _erased := _instances.erase(blocker) and _parts.erase(blocker)
	if parts.empty():
		return
	if not _parts.has(blocker):
		var instances := []
		for part in parts:
			instances.append(_instance_of(part[0], part[1]))
		_instances[blocker] = instances
		_parts[blocker] = parts.hash()
	for instance in _instances[blocker]:
		VisualServer.instance_set_transform(instance, blocker.pose)


func _instance_of(base: RID, cut_outs: Array) -> RID:
	var instance := VisualServer.instance_create2(base, _scenario)
	VisualServer.instance_set_layer_mask(instance, PRIVATE_LAYER)
	VisualServer.instance_geometry_set_cast_shadows_setting(
		instance, VisualServer.SHADOW_CASTING_SETTING_OFF
	)
	if cut_outs.size() == 1:
		VisualServer.instance_geometry_set_material_override(instance, _material_for(cut_outs[0]))
	else:
		for surface in cut_outs.size():
			VisualServer.instance_set_surface_material(
				instance, surface, _material_for(cut_outs[surface])
			)
	return instance


func _material_for(cut_out: Array) -> RID:
	if not _materials.has(cut_out.hash()):
		var both := _pass(SHADER, cut_out)
		both.next_pass = _pass(_prepass_shader, cut_out)
		_materials[cut_out.hash()] = both
	var material: Material = _materials[cut_out.hash()]
	return material.get_rid()


func _pass(shader: Shader, cut_out: Array) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = shader
	material.set_shader_param("tag", float(_tag))
	if not cut_out.empty():
		material.set_shader_param("cut_out", cut_out[0])
		material.set_shader_param("uv_scale", cut_out[1])
		material.set_shader_param("uv_offset", cut_out[2])
	return material
