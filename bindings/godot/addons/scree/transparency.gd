# Tells which meshes Godot leaves out of the depth buffer.
tool
extends Reference

const TRANSPARENT_WORDS := [
	"ALPHA", "SCREEN_TEXTURE", "DEPTH_TEXTURE", "blend_add", "blend_sub", "blend_mul",
	"depth_draw_never", "depth_test_disable", "depth_draw_alpha_prepass",
]
const CUT_OUT_WORDS := ["ALPHA_SCISSOR"]

# By the hash of a shader's code.
var _verdicts := {}


func is_any_transparent(materials: Array) -> bool:
	for material in materials:
		if material is SpatialMaterial and _is_spatial_transparent(material):
			return true
		if material is ShaderMaterial and _is_shader_transparent(material):
			return true
	return false


static func is_clear_sprite(node: GeometryInstance) -> bool:
	var sprite := node as SpriteBase3D
	if not sprite or sprite.billboard != SpatialMaterial.BILLBOARD_DISABLED:
		return false
	return sprite.transparent and sprite.alpha_cut != SpriteBase3D.ALPHA_CUT_DISCARD


# For each surface, or one for all: nothing, or a texture whose clear parts are holes, with the
# scale and offset of its UVs.
static func cut_outs_of(node: Spatial, materials: Array) -> Array:
	if node is SpriteBase3D:
		return [[_texture_of(node as SpriteBase3D), Vector3.ONE, Vector3.ZERO]]
	# No other kind of instance takes a material for each surface.
	if materials.size() != 1 and not node is MeshInstance:
		return [[]]
	var cut_outs := []
	for each in materials:
		var given: Material = each
		var material := given as SpatialMaterial
		if material and material.albedo_texture and _has_holes(material):
			cut_outs.append([material.albedo_texture, material.uv1_scale, material.uv1_offset])
		else:
			cut_outs.append([])
	return cut_outs


static func surfaces_of(mesh: Mesh) -> Array:
	var materials := []
	for surface in mesh.get_surface_count():
		materials.append(mesh.surface_get_material(surface))
	return materials


static func materials_of(node: GeometryInstance) -> Array:
	var mesh := _mesh_of(node)
	if not mesh:
		return []
	if node.material_override:
		return [node.material_override]
	var instance := node as MeshInstance
	var materials := surfaces_of(mesh)
	if instance:
		for surface in int(min(materials.size(), instance.get_surface_material_count())):
			if instance.get_surface_material(surface):
				materials[surface] = instance.get_surface_material(surface)
	return materials


static func _texture_of(sprite: SpriteBase3D) -> Texture:
	if sprite is Sprite3D:
		return (sprite as Sprite3D).texture
	var animated := sprite as AnimatedSprite3D
	if not animated.frames or not animated.frames.has_animation(animated.animation):
		return null
	return animated.frames.get_frame(animated.animation, animated.frame)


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
	# A billboard has no fixed shape, and an alpha scissor writes its own depth.
	if (
		material.params_billboard_mode != SpatialMaterial.BILLBOARD_DISABLED
		or material.params_use_alpha_scissor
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
		or material.params_depth_draw_mode == SpatialMaterial.DEPTH_DRAW_ALPHA_OPAQUE_PREPASS
	)


# glTF's blended materials come with an opaque pre-pass, be they glass or leaves.
static func _has_holes(material: SpatialMaterial) -> bool:
	return (
		material.params_use_alpha_scissor
		or material.params_depth_draw_mode == SpatialMaterial.DEPTH_DRAW_ALPHA_OPAQUE_PREPASS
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
