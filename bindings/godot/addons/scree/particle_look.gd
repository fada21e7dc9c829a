# The meshes that draw an emitter's particles, and their splashes.
tool
extends Reference

const RAINDROP_SHADER := preload("raindrop.shader")
const SPLASH_SHADER := preload("splash.shader")
const MAX_DROPLETS := 64

# One for each of Godot's draw passes.
var meshes := []
var override: Material
var splash := ShaderMaterial.new()

var _raindrop := QuadMesh.new()
var _chosen := []


func _init() -> void:
	var raindrop_material := ShaderMaterial.new()
	raindrop_material.shader = RAINDROP_SHADER
	_raindrop.material = raindrop_material
	splash.shader = SPLASH_SHADER


# Returns whether the look has changed.
func choose(mesh: Mesh, material: Material, splashes: bool, droplets: int) -> bool:
	if [mesh, material, splashes, droplets] == _chosen:
		return false
	_chosen = [mesh, material, splashes, droplets]
	var drawn: Mesh = _raindrop
	if mesh:
		drawn = mesh
	meshes = [drawn]
	override = material
	if splashes:
		# An override would paint the splashes too.
		meshes = [_painted(drawn, material), _splash_mesh(int(clamp(droplets, 0, MAX_DROPLETS)))]
		override = null
	return true


func _splash_mesh(droplets: int) -> Mesh:
	var corners := PoolVector3Array()
	var indices := PoolIntArray()
	for quad in droplets + 1:
		for index in [0, 1, 2, 2, 1, 3]:
			indices.append(corners.size() + index)
		for corner in 4:
			corners.append(Vector3(2 * (corner & 1) - 1, (corner & 2) - 1, quad))
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = corners
	arrays[Mesh.ARRAY_INDEX] = indices
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh.surface_set_material(0, splash)
	return mesh


static func _painted(mesh: Mesh, material: Material) -> Mesh:
	if not material:
		return mesh
	var copy: Mesh = mesh.duplicate()
	for surface in copy.get_surface_count():
		copy.surface_set_material(surface, material)
	return copy
