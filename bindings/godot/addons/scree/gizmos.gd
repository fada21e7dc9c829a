# Outlines an emitter and its map in the editor.
tool
extends EditorSpatialGizmoPlugin

const MappedNode := preload("mapped_node.gd")


func _init() -> void:
	create_material("emitter", Color(0.45, 0.8, 1.0))
	create_material("map", Color(1.0, 0.7, 0.3))


func get_name() -> String:
	return "Scree"


func has_gizmo(spatial: Spatial) -> bool:
	return spatial is MappedNode


func redraw(gizmo: EditorSpatialGizmo) -> void:
	gizmo.clear()
	var node := gizmo.get_spatial_node() as MappedNode
	if node.global_transform.basis.determinant() == 0.0:
		return
	var outlines := node.get_outlines()
	for part in outlines:
		var lines: PoolVector3Array = node.global_transform.affine_inverse().xform(outlines[part])
		gizmo.add_lines(lines, get_material(part, gizmo))
		gizmo.add_collision_segments(lines)
