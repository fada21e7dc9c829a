# Adds the gizmos to the editor.
tool
extends EditorPlugin

const Gizmos := preload("gizmos.gd")

var _gizmos := Gizmos.new()


func _enter_tree() -> void:
	add_spatial_gizmo_plugin(_gizmos)


func _exit_tree() -> void:
	remove_spatial_gizmo_plugin(_gizmos)
