# A depth map that several emitters share, or that serves only scripts and materials.
# It is a box that hangs from the node and looks along `direction`. Units are metres.
tool
class_name ScreeMap, "icon.svg"
# With a relative path, the editor of Godot 3.2 cannot create the node.
extends "res://addons/scree/mapped_node.gd"

const GROUPS := {
	"Box": {
		"size": Inspector.AMOUNT,
		"depth": Inspector.AMOUNT,
		"direction": Inspector.PLAIN,
		"resolution": Inspector.RESOLUTION,
	},
	"Shelter": {
		"layers": Inspector.LAYERS,
		"transparent_blocks": Inspector.PLAIN,
		"sheltered_materials": Inspector.PLAIN,
	},
}

var size := 40.0
var depth := 40.0
# In the node's own axes.
var direction := Vector3.DOWN
var resolution := 512


# For the emitters that share the map. Null until it has been updated.
func get_depth_map() -> DepthMap:
	return _map


func _init() -> void:
	# Before the emitters.
	process_priority -= 1
	_note_defaults()


func _process(_delta: float) -> void:
	_refresh_editor()
	if SetupCheck.can_draw():
		_update_map()


func _get_configuration_warning() -> String:
	var problems := SetupCheck.of_renderer() + SetupCheck.of_layers(self, layers)
	return PoolStringArray(problems + SetupCheck.of_texel(size / resolution)).join("\n")


func _groups() -> Dictionary:
	return GROUPS


func _fit(frame: MapFrame) -> void:
	frame.hang(global_transform.origin, global_transform.basis * direction, size, depth, resolution)
