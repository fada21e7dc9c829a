# A user's particle shader, with the lines that the manual tells them to add.
extends "stage.gd"

const SHADER := """
shader_type particles;
uniform float fall = 0.0;
%s
void vertex() {
	if (RESTART) {
		TRANSFORM = EMISSION_TRANSFORM;
		TRANSFORM[3].xz += fract(float(INDEX) * vec2(0.7549, 0.5698)) * 8.0 - 4.0;
		VELOCITY = vec3(0.0, -fall, 0.0);
	}
%s
}
"""


func test_the_manuals_lines_keep_rain_from_under_a_roof() -> void:
	var rain := add_rain()
	rain.process_material = _material()
	var roof := add_roof()
	yield(frames(25), "waited")
	expect_shelter("with a shader of one's own")
	expect(rain._get_configuration_warning() == "", "the node warns of the manual's shader")
	roof.layers = 2
	yield(frames(15), "waited")
	expect_wet(UNDER_ROOF, "under a roof on another layer")


func test_nodes_share_a_material_and_follow_its_uniforms() -> void:
	var material := _material()
	material.set_shader_param("fall", 0.0)
	var _roof := add_roof()
	add_rain().process_material = material
	var distant := add_rain()
	distant.translation.x = 100
	distant.process_material = material
	yield(frames(15), "waited")
	expect_dry(BESIDE_ROOF, "at no speed")
	material.set_shader_param("fall", 24.0)
	yield(frames(42), "waited")
	expect_shelter("with a shared material")


func test_a_shader_that_knows_nothing_of_the_map_gets_the_response() -> void:
	var rain := add_rain()
	var material := _material()
	material.shader.code = SHADER % ["/* void vertex() { */", "// }"]
	rain.process_material = material
	var _roof := add_roof()
	yield(frames(25), "waited")
	expect_shelter("with a plain shader")


func _material() -> ShaderMaterial:
	var blocks := manual_blocks("Your own particle shader")
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = SHADER % blocks
	material.set_shader_param("fall", 24.0)
	return material
