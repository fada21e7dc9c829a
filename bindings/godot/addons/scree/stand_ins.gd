# Keeps an opaque copy of each transparent mesh, which only one map's camera sees.
tool
extends Reference

const DepthMap := preload("depth_map.gd")
const Transparency := preload("transparency.gd")
const SHADER := preload("stand_in.shader")

# Meshes in this group get a stand-in whatever their material.
const GROUP := "scree_stand_in"
# Godot does not signal a change of material, so the meshes are looked at in turn.
const CHECKS_PER_FRAME := 32

var _world: World
var _material := ShaderMaterial.new()
var _transparency := Transparency.new()
# Keyed by GeometryInstance: all in the tree, and those not yet looked at.
var _meshes := {}
var _new_meshes := {}
var _round := []
var _transparent_blocks := true
# From a GeometryInstance to the RID of its stand-in, and to the RID of the mesh in that.
var _instances := {}
var _bases := {}


func _init(tree: SceneTree, world: World, tag: int) -> void:
	_world = world
	_material.shader = SHADER
	_material.set_shader_param("tag", float(tag))
	var _error := tree.connect("node_added", self, "_on_node_added")
	_error = tree.connect("node_removed", self, "_on_node_removed")
	_add_branch(tree.root)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for instance in _instances.values():
			VisualServer.free_rid(instance)


# Call once a frame.
func update(layers: int, transparent_blocks: bool) -> void:
	if transparent_blocks != _transparent_blocks:
		_transparent_blocks = transparent_blocks
		_new_meshes = _meshes.duplicate()
	for node in _new_meshes.keys():
		_check(node)
	_new_meshes.clear()

	if _round.empty():
		_round = _meshes.values()
	for _turn in int(min(_round.size(), CHECKS_PER_FRAME)):
		var node := instance_from_id(_round.pop_back())
		if _meshes.has(node):
			_check(node as GeometryInstance)

	for node in _instances:
		_follow(node, layers)


func _add_branch(node: Node) -> void:
	_on_node_added(node)
	for child in node.get_children():
		_add_branch(child)


func _on_node_added(node: Node) -> void:
	if node is GeometryInstance:
		# The round holds ids, since a mesh may be freed before its turn.
		_meshes[node] = node.get_instance_id()
		_new_meshes[node] = true


func _on_node_removed(node: Node) -> void:
	if _meshes.erase(node):
		var _erased := _new_meshes.erase(node)
		_drop(node)


func _check(node: GeometryInstance) -> void:
	var wanted := (
		node.is_in_group(GROUP)
		or (_transparent_blocks and _transparency.is_transparent(node))
	)
	if not wanted or node.get_world() != _world:
		_drop(node)
	elif not _instances.has(node):
		var instance := VisualServer.instance_create()
		VisualServer.instance_set_scenario(instance, _world.scenario)
		VisualServer.instance_set_layer_mask(instance, DepthMap.PRIVATE_LAYER)
		VisualServer.instance_geometry_set_material_override(instance, _material.get_rid())
		VisualServer.instance_geometry_set_cast_shadows_setting(
			instance, VisualServer.SHADOW_CASTING_SETTING_OFF
		)
		_instances[node] = instance
		_bases[node] = RID()


func _drop(node: Node) -> void:
	if _instances.has(node):
		VisualServer.free_rid(_instances[node])
		var _erased := _instances.erase(node) and _bases.erase(node)


func _follow(node: GeometryInstance, layers: int) -> void:
	var instance: RID = _instances[node]
	if _bases[node] != node.get_base():
		_bases[node] = node.get_base()
		VisualServer.instance_set_base(instance, node.get_base())
	var blocks := node.layers & layers != 0 and node.is_visible_in_tree()
	VisualServer.instance_set_visible(instance, blocks)
	if blocks:
		VisualServer.instance_set_transform(instance, node.global_transform)
