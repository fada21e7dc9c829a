# What the editor says beside a node that is set up wrongly.
extends "stage.gd"


func test_a_new_node_has_no_warning() -> void:
	var rain := ScreeParticles.new()
	add_child(rain)
	rain.owner = self
	var _roof := add_roof()
	expect(rain._get_configuration_warning() == "", rain._get_configuration_warning())


func test_each_mistake_has_its_own_warning() -> void:
	var _roof := add_roof()
	_expect_warning({"layers": 0}, "No layers are chosen")
	_expect_warning({"layers": 4}, "No mesh in this scene")
	_expect_warning({"draw_layers": 0}, "No camera can see")
	_expect_warning({"draw_layers": 1}, "overlap")
	_expect_warning({"direction": Vector3.ZERO}, "Direction is zero")
	_expect_warning({"map_size": 4}, "Map Size is less than Size")
	_expect_warning({"size": 200}, "too coarse")
	_expect_warning({"process_material": ShaderMaterial.new()}, "shader_type particles")
	_expect_warning({"process_material": _material("spatial")}, "shader_type particles")
	_expect_warning({"shared_map": NodePath("..")}, "names no ScreeMap")


func _expect_warning(settings: Dictionary, words: String) -> void:
	var rain := add_rain()
	rain.owner = self
	for setting in settings:
		rain.set(setting, settings[setting])
	var warning := rain._get_configuration_warning()
	expect(words in warning and not "\n" in warning, "%s gives \"%s\"" % [settings, warning])
	rain.free()


static func _material(shader_type: String) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = "shader_type %s;" % shader_type
	return material
