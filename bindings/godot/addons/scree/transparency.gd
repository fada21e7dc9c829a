# Tells which meshes Godot leaves out of the depth buffer.
tool
extends Reference

const TRANSPARENT_WORDS := [
	"ALPHA", "SCREEN_TEXTURE", "DEPTH_TEXTURE", "blend_add", "blend_sub", "blend_mul",
	"depth_draw_never", "depth_test_disable",
]
const CUT_OUT_WORDS := ["ALPHA_SCISSOR", "depth_draw_alpha_prepass"]

# By the hash of a shader's code.
var _verdicts := {}


func is_transparent(node: GeometryInstance) -> bool:
	for material in _materials_of(node):
		if material is SpatialMaterial and _is_spatial_transparent(material):
			return true
		if material is ShaderMaterial and _is_shader_transparent(material):
			return true
	return false


static func _materials_of(node: GeometryInstance) -> Array:
	var mesh := _mesh_of(node)
	if not mesh:
		return []
	if node.material_override:
		return [node.material_override]
	var instance := node as MeshInstance
	var materials := []
	for surface in mesh.get_surface_count():
		var material := mesh.surface_get_material(surface)
		if instance and surface < instance.get_surface_material_count():
			if instance.get_surface_material(surface):
				material = instance.get_surface_material(surface)
		materials.append(material)
	return materials


static func _mesh_of(node: GeometryInstance) -> Mesh:
	if node is MeshInstance:
		return (node as MeshInstance).mesh
	if node is MultiMeshInstance and (node as MultiMeshInstance).multimesh:
		return (node as MultiMeshInstance).multimesh.mesh
	# By name, since a build of Godot may leave CSG out.
	if node.is_class("CSGShape"):
		var transform_and_mesh: Array = node.call("get_meshes")
		if not transform_and_mesh.empty():
			return transform_and_mesh[1]
	return null


static func _is_spatial_transparent(material: SpatialMaterial) -> bool:
	# A billboard has no fixed shape. Cut-outs, such as leaves, write their own depth.
	if (
		material.params_billboard_mode != SpatialMaterial.BILLBOARD_DISABLED
		or material.params_use_alpha_scissor
		or material.params_depth_draw_mode == SpatialMaterial.DEPTH_DRAW_ALPHA_OPAQUE_PREPASS
	):
		return false
	return (
		material.flags_transparent
		or material.flags_no_depth_test
		or material.refraction_enabled
		or material.proximity_fade_enable
		or material.distance_fade_mode == SpatialMaterial.DISTANCE_FADE_PIXEL_ALPHA
		or material.params_blend_mode != SpatialMaterial.BLEND_MODE_MIX
		or material.params_depth_draw_mode == SpatialMaterial.DEPTH_DRAW_DISABLED
	)


func _is_shader_transparent(material: ShaderMaterial) -> bool:
	if not material.shader:
		return false
	var key := material.shader.code.hash()
	if not _verdicts.has(key):
		var code := material.shader.code
		_verdicts[key] = _mentions(code, TRANSPARENT_WORDS) and not _mentions(code, CUT_OUT_WORDS)
	return _verdicts[key]


# Without RegEx, which prints errors where Godot 3.2 is built on a system's PCRE2.
static func _mentions(code: String, words: Array) -> bool:
	for line in code.split("\n"):
		var text: String = line
		for word in words:
			if word in text.split("//")[0]:
				return true
	return false
