# What is known of one node that may stop particles: a GeometryInstance or a GridMap.
tool
extends Reference

const Transparency := preload("transparency.gd")

# Meshes in this group get a stand-in whatever their material.
const GROUP := "scree_stand_in"
# The instances of a larger MultiMesh are not compared one by one, but only by their bounds.
const MAX_COMPARED_INSTANCES := 256
# Listing a GridMap takes time, so it waits a frame for each so many cells.
const CELLS_PER_FRAME := 100

var node: Spatial
var pose := Transform()
var bounds := AABB()  # In world axes.
var layers := 0  # None while it is hidden.
var own_layers := 0  # As the node has them.
var is_grouped := false
# What needs a stand-in. Each part is a base's RID, and a list of Transparency.cut_out_of().
var parts := []
# Whether its shape can change in any frame, as a skinned mesh's does.
var is_restless := false

var _shape := []
var _own_bounds := AABB()
var _skeleton: Skeleton
var _bones := 0
var _multimeshes := []
var _cells_due := 0
# Counts the changes to its mesh, which can be rebuilt with the same RID and bounds.
var _edits := 0


static func can_block(candidate: Node) -> bool:
	if candidate is Particles or candidate is CPUParticles:
		return false
	# By name, since a build of Godot may leave GridMap out.
	return candidate is GeometryInstance or candidate.is_class("GridMap")


func _init(watched: Spatial) -> void:
	node = watched


# Returns whether it has moved or bent. This is quick enough for every frame.
func poll() -> bool:
	var moved := node.global_transform != pose
	if is_restless:
		var bones := _hash_bones()
		moved = moved or bones != _bones or not _skeleton
		_bones = bones
	if moved:
		_place()
	return moved


# Returns whether anything else that a map shows of it has changed.
func inspect(transparency: Transparency) -> bool:
	var before := [layers, is_grouped, _shape].hash()
	is_grouped = node.is_in_group(GROUP)
	layers = 1
	if node is GeometryInstance:
		_inspect_mesh(node as GeometryInstance, transparency)
	elif Engine.get_idle_frames() >= _cells_due:
		_inspect_cells(transparency)
	own_layers = layers
	if not node.is_visible_in_tree():
		layers = 0
	if [layers, is_grouped, _shape].hash() == before:
		return false
	_place()
	return true


func _place() -> void:
	pose = node.global_transform
	bounds = pose.xform(_own_bounds)
	# A CSG shape changes the mesh of its root.
	var root := node
	while root.is_class("CSGShape") and root.get_parent().is_class("CSGShape"):
		root = root.get_parent()
		bounds = bounds.merge((root as VisualInstance).get_transformed_aabb())


func _inspect_mesh(geometry: GeometryInstance, transparency: Transparency) -> void:
	layers = geometry.layers
	_own_bounds = geometry.get_aabb().grow(geometry.extra_cull_margin)
	var materials := Transparency.materials_of(geometry)
	parts = []
	if is_grouped:
		parts.append([geometry.get_base(), [[]]])
	elif transparency.is_any_transparent(materials) or Transparency.is_clear_sprite(geometry):
		parts.append([geometry.get_base(), Transparency.cut_outs_of(geometry, materials)])
	_shape = [geometry.get_base(), _own_bounds, geometry.cast_shadow, materials, parts]

	_skeleton = null
	if geometry is MeshInstance:
		var instance := geometry as MeshInstance
		_skeleton = instance.get_node_or_null(instance.skeleton) as Skeleton
		if instance.mesh is ArrayMesh:
			var mesh := instance.mesh as ArrayMesh
			if not mesh.is_connected("changed", self, "_on_mesh_changed"):
				var _error := mesh.connect("changed", self, "_on_mesh_changed")
			_shape.append(_edits)
			for index in mesh.get_blend_shape_count():
				_shape.append(instance.get("blend_shapes/" + mesh.get_blend_shape_name(index)))
	elif geometry is MultiMeshInstance and (geometry as MultiMeshInstance).multimesh:
		var many := (geometry as MultiMeshInstance).multimesh
		_shape += [many.mesh, many.instance_count, many.visible_instance_count]
		if many.instance_count <= MAX_COMPARED_INSTANCES:
			_shape.append(many.transform_array)
	is_restless = _skeleton != null or geometry is ImmediateGeometry or geometry is SoftBody
	if is_restless:
		_own_bounds = _own_bounds.grow(_own_bounds.get_longest_axis_size())


# Gathers the transparent cells into a MultiMesh for each kind.
func _inspect_cells(transparency: Transparency) -> void:
	var cells: Array = node.call("get_meshes")
	_cells_due = Engine.get_idle_frames() + int(0.5 * cells.size() / CELLS_PER_FRAME)
	var shape := [cells.hash(), is_grouped]
	if shape == _shape:
		return
	_shape = shape
	var places := {}
	for index in range(0, cells.size(), 2):
		var place: Transform = cells[index]
		var mesh: Mesh = cells[index + 1]
		var box: AABB = place.xform(mesh.get_aabb())
		_own_bounds = box if index == 0 else _own_bounds.merge(box)
		var list: Array = places.get(mesh, [])
		list.append(place)
		places[mesh] = list
	parts = []
	_multimeshes = []
	for kind in places:
		var materials := Transparency.surfaces_of(kind)
		if is_grouped or transparency.is_any_transparent(materials):
			var many := _multimesh_of(kind, places[kind])
			_multimeshes.append(many)
			parts.append([many.get_rid(), Transparency.cut_outs_of(node, materials)])


func _on_mesh_changed() -> void:
	_edits += 1


func _hash_bones() -> int:
	var poses := []
	if is_instance_valid(_skeleton):
		for bone in _skeleton.get_bone_count():
			poses.append(_skeleton.get_bone_global_pose(bone))
	return poses.hash()


static func _multimesh_of(mesh: Mesh, places: Array) -> MultiMesh:
	var many := MultiMesh.new()
	many.transform_format = MultiMesh.TRANSFORM_3D
	many.mesh = mesh
	many.instance_count = places.size()
	for index in places.size():
		many.set_instance_transform(index, places[index])
	return many
