# Meshes that write no depth of their own.
extends "stage.gd"


func test_glass_blocks_unless_a_layer_or_the_setting_says_otherwise() -> void:
	var pane := _add_pane()
	var rain := add_rain()
	yield(frames(25), "waited")
	expect_shelter("of glass")
	pane.layers = 2
	yield(frames(15), "waited")
	expect_wet(UNDER_ROOF, "under glass on another layer")
	pane.layers = 1
	rain.transparent_blocks = false
	yield(frames(15), "waited")
	expect_wet(UNDER_ROOF, "without transparent_blocks")


func test_a_stand_in_moves_hides_and_goes_with_its_mesh() -> void:
	var _rain := add_rain()
	yield(frames(2), "waited")
	var pane := _add_pane()
	pane.translation.x = -3
	yield(frames(20), "waited")
	expect_dry(BESIDE_ROOF, "under a pane that came later")
	pane.translation.x = 3
	yield(frames(15), "waited")
	expect_shelter("after it moved")
	pane.hide()
	yield(frames(15), "waited")
	expect_wet(UNDER_ROOF, "under a hidden pane")
	pane.show()
	yield(frames(3), "waited")
	expect_shelter("shown again")
	# The mesh outlives the node, as one that other nodes share does.
	var _kept := pane.mesh
	pane.free()
	yield(frames(15), "waited")
	expect_wet(UNDER_ROOF, "under a freed pane")


func test_no_other_camera_sees_a_stand_in_or_the_map() -> void:
	var rain := add_rain()
	rain.draw_layers = 2
	var _pane := _add_pane()
	camera.cull_mask = 0x7ffffffd
	yield(frames(5), "waited")
	expect_dry(WHOLE_VIEW, "or of anything else")


func test_a_roof_that_turns_to_glass_still_blocks() -> void:
	var _rain := add_rain()
	var roof := add_roof()
	roof.material_override = null
	yield(frames(5), "waited")
	roof.set_surface_material(0, glass())
	yield(frames(20), "waited")
	expect_shelter("of glass")


func test_a_transparent_shader_blocks() -> void:
	var _rain := add_rain()
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = "shader_type spatial; render_mode unshaded; void fragment() { ALPHA = 0.5; }"
	add_roof().material_override = material
	yield(frames(25), "waited")
	expect_shelter("with a shader")


func test_glass_blocks_as_csg_and_as_a_multimesh() -> void:
	var _rain := add_rain()
	var solid := CSGBox.new()
	solid.material = glass()
	solid.transform = Transform(Basis().scaled(Vector3(3, 0.05, 6)), Vector3(3, 4, 0))
	add_child(solid)
	var panes := MultiMeshInstance.new()
	panes.material_override = glass()
	panes.multimesh = MultiMesh.new()
	panes.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	panes.multimesh.mesh = cube(Vector3(6, 0.1, 12))
	panes.multimesh.instance_count = 1
	panes.multimesh.set_instance_transform(0, Transform(Basis(), Vector3(-3, 4, 0)))
	add_child(panes)
	yield(frames(25), "waited")
	expect_wet(OVER_ROOF, "over the glass")
	expect_dry(UNDER_ROOF, "under the CSG")
	expect_dry(BESIDE_ROOF, "under the multimesh")


func test_a_ceiling_that_faces_down_blocks_once_it_is_in_the_group() -> void:
	var _rain := add_rain()
	var ceiling := add_roof()
	ceiling.mesh = PlaneMesh.new()
	ceiling.transform.basis = Basis(Vector3.RIGHT, PI).scaled(Vector3(3, 1, 6))
	yield(frames(25), "waited")
	expect_wet(UNDER_ROOF, "under a culled face")
	ceiling.add_to_group("scree_stand_in")
	yield(frames(4), "waited")
	expect_shelter("in the group")


func test_glass_blocks_under_a_light_with_contact_shadows() -> void:
	var _rain := add_rain()
	var _pane := _add_pane()
	var lamp := OmniLight.new()
	lamp.translation.y = 5
	lamp.shadow_contact = 1
	add_child(lamp)
	yield(frames(25), "waited")
	expect_shelter("of glass")


func _add_pane() -> MeshInstance:
	var pane := add_roof()
	pane.material_override = glass()
	return pane
