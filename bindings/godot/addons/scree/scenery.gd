# Watches the meshes of one world for all of its maps. Godot signals neither a move nor a change of
# material, so the meshes are looked at in turn.
tool
extends Reference

# `bounds` and `layers` cover the blocker both before and after.
signal changed(blocker, bounds, layers)

const Blocker := preload("blocker.gd")
const Transparency := preload("transparency.gd")

const POLLS_PER_FRAME := 384
const INSPECTIONS_PER_FRAME := 32
# A mesh that has moved is polled in each of this many frames.
const LIVELY_FRAMES := 600
# CSG shapes and sprites make their meshes after the frame in which they are added.
const FRAMES_NEW := 2
# From a world's id to a WeakRef. A constant's contents can change, and there are no static variables.
const SHARED := {}

var blockers := {}  # By node.

var _world: World
var _transparency := Transparency.new()
var _frame := -1
# From a Blocker to the last frame in which it is polled, or inspected, out of turn.
var _lively := {}
var _suspect := {}
var _poll_round := []
var _inspection_round := []


func watch(tree: SceneTree, world: World) -> void:
	_world = world
	SHARED[world.get_instance_id()] = weakref(self)
	var _error := tree.connect("node_added", self, "_on_node_added")
	_error = tree.connect("node_removed", self, "_on_node_removed")
	_add_branch(tree.root)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _world:
		var _erased := SHARED.erase(_world.get_instance_id())


# Only the first call in a frame does anything.
func update() -> void:
	if _frame == Engine.get_idle_frames():
		return
	_frame = Engine.get_idle_frames()
	if _inspection_round.empty():
		_inspection_round = blockers.values()
	for blocker in _turn(_inspection_round, INSPECTIONS_PER_FRAME, _suspect):
		_inspect(blocker)
	if _poll_round.empty():
		_poll_round = blockers.values()
	for each in _turn(_poll_round, POLLS_PER_FRAME, {}):
		var blocker: Blocker = each
		var node := blocker.node
		if node and node.global_transform != blocker.pose:
			_lively[blocker] = _frame
		if node is VisualInstance and (node as VisualInstance).layers != blocker.own_layers:
			_inspect(blocker)
	for blocker in _turn([], 0, _lively):
		_poll(blocker)


# Takes `count` blockers off a round, and adds those that are due out of turn.
func _turn(waiting: Array, count: int, due: Dictionary) -> Array:
	var chosen := due.keys()
	for blocker in chosen:
		if due[blocker] <= _frame:
			var _erased := due.erase(blocker)
	var first := int(max(waiting.size() - count, 0))
	if first < waiting.size():
		chosen += waiting.slice(first, waiting.size() - 1)
		waiting.resize(first)
	return chosen


func _inspect(blocker: Blocker) -> void:
	if not blocker.node:
		return
	var bounds := blocker.bounds
	var layers := blocker.layers
	if blocker.inspect(_transparency):
		bounds = bounds.merge(blocker.bounds) if layers != 0 else blocker.bounds
		emit_signal("changed", blocker, bounds, layers | blocker.layers)
	if blocker.is_restless:
		_lively[blocker] = _frame + LIVELY_FRAMES


func _poll(blocker: Blocker) -> void:
	var bounds := blocker.bounds
	if blocker.node and blocker.poll():
		_lively[blocker] = _frame + LIVELY_FRAMES
		emit_signal("changed", blocker, bounds.merge(blocker.bounds), blocker.layers)


func _add_branch(node: Node) -> void:
	_on_node_added(node)
	for child in node.get_children():
		_add_branch(child)


func _on_node_added(node: Node) -> void:
	if not Blocker.can_block(node) or not node.is_inside_tree() or blockers.has(node):
		return
	if (node as Spatial).get_world() == _world:
		blockers[node] = Blocker.new(node as Spatial)
		_suspect[blockers[node]] = Engine.get_idle_frames() + FRAMES_NEW
		var _error := node.connect("visibility_changed", self, "_on_visibility_changed", [node])


func _on_visibility_changed(node: Node) -> void:
	_suspect[blockers[node]] = Engine.get_idle_frames() + FRAMES_NEW


func _on_node_removed(node: Node) -> void:
	if not blockers.has(node):
		return
	var blocker: Blocker = blockers[node]
	var _erased := blockers.erase(node)
	node.disconnect("visibility_changed", self, "_on_visibility_changed")
	var layers := blocker.layers
	blocker.node = null
	blocker.layers = 0
	emit_signal("changed", blocker, blocker.bounds, layers)
