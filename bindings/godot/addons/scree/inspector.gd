# Lists settings in groups, which `export` cannot do in Godot 3.
tool
extends Reference

const PLAIN := [PROPERTY_HINT_NONE, ""]
const LAYERS := [PROPERTY_HINT_LAYERS_3D_RENDER, ""]
const SHARE := [PROPERTY_HINT_RANGE, "0,1,0.01"]
const AMOUNT := [PROPERTY_HINT_RANGE, "0,100,0.01,or_greater"]
const RESOLUTION := [PROPERTY_HINT_RANGE, "16,4096"]


# The hint for an array of one type has no name in scripts, and its number differs between versions.
class Example:
	export(Array, ShaderMaterial) var materials: Array


# `groups` has a dictionary for each title, from a setting's name to its hint and hint string.
static func properties(node: Node, groups: Dictionary) -> Array:
	var list := []
	for title in groups:
		list.append({"name": title, "type": TYPE_NIL, "usage": PROPERTY_USAGE_GROUP})
		for setting in groups[title]:
			var hint: Array = groups[title][setting]
			if typeof(node.get(setting)) == TYPE_ARRAY:
				hint = _hint_for_materials()
			var is_resource: bool = hint[0] == PROPERTY_HINT_RESOURCE_TYPE
			list.append({
				"name": setting,
				"type": TYPE_OBJECT if is_resource else typeof(node.get(setting)),
				"hint": hint[0],
				"hint_string": hint[1],
				"usage": PROPERTY_USAGE_DEFAULT,
			})
	return list


static func _hint_for_materials() -> Array:
	var example := Example.new()
	example.materials = []
	var property: Dictionary = example.get_property_list().back()
	return [property["hint"], property["hint_string"]]
