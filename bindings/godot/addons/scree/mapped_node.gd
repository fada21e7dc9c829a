# What ScreeMap and ScreeParticles share: a depth map, and the questions that it answers.
tool
extends Spatial

const DepthMap := preload("depth_map.gd")
const Inspector := preload("inspector.gd")
const MapFrame := preload("map_frame.gd")
const MapReader := preload("map_reader.gd")
const SetupCheck := preload("setup_check.gd")

# After the scripts that move the node and the meshes.
const PROCESS_PRIORITY := 1000

# Only meshes on one of these layers give shelter.
var layers := 1
var transparent_blocks := true
# ShaderMaterials whose `scree_map`, `scree_to_map` and `scree_extent` are kept up to date.
var sheltered_materials := []

var _frame := MapFrame.new()
# It exists while the node is in a world that can draw it.
var _map: DepthMap
var _reader: MapReader
var _warning := ""
var _defaults := {}


# Whether a surface stands between the point and the map's near face. The point is in world axes.
func is_sheltered(point: Vector3) -> bool:
	if not _reader:
		_reader = MapReader.new()
	return _map != null and _reader.is_sheltered(_map, point)


# For a change that the node cannot see, such as one that a vertex shader makes.
func redraw_map() -> void:
	if _map:
		_map.redraw()


# Pairs of points in world axes, for the editor's gizmo, under the keys "map" and "emitter".
func get_outlines() -> Dictionary:
	var frame := MapFrame.new()
	_fit(frame)
	return {"map": MapFrame.edges_of(frame.box(), frame.pose)}


func property_can_revert(property: String) -> bool:
	return _defaults.has(property) and [get(property)].hash() != [_defaults[property]].hash()


func property_get_revert(property: String):
	return _defaults.get(property)


func _init() -> void:
	process_priority = PROCESS_PRIORITY


func _notification(what: int) -> void:
	if what == NOTIFICATION_EXIT_WORLD:
		_release_map()


func _get_property_list() -> Array:
	return Inspector.properties(self, _groups())


# Call at the end of _init().
func _note_defaults() -> void:
	for settings in _groups().values():
		for setting in settings:
			_defaults[setting] = get(setting)
	_defaults["sheltered_materials"] = []


# The inspector's groups, as Inspector takes them.
func _groups() -> Dictionary:
	return {}


func _fit(_fitted: MapFrame) -> void:
	pass


func _release_map() -> void:
	_map = null
	_reader = MapReader.new() if _reader else null


# Call once a frame.
func _update_map() -> void:
	if not _map:
		_map = DepthMap.new(get_viewport(), get_world())
	_fit(_frame)
	_map.update(_frame, layers, transparent_blocks)
	_show_map_to(sheltered_materials)


func _show_map_to(materials: Array) -> void:
	# The editor would save the map in the material's file.
	if Engine.editor_hint:
		return
	for each in materials:
		if each is ShaderMaterial:
			var material: ShaderMaterial = each
			material.set_shader_param("scree_map", _map.get_texture())
			material.set_shader_param("scree_to_map", _frame.to_map())
			material.set_shader_param("scree_extent", _frame.extent())


func _refresh_editor() -> void:
	# The check walks the scene, which is too slow for every frame.
	if not Engine.editor_hint or Engine.get_idle_frames() % 10 != 0:
		return
	update_gizmo()
	var warning: String = call("_get_configuration_warning")
	if warning != _warning:
		_warning = warning
		update_configuration_warning()
