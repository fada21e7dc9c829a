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


# Godot imports a blended glTF material with an opaque pre-pass.
func test_glass_from_gltf_blocks_with_normals_or_without_and_under_contact_shadows() -> void:
	var rain := add_rain()
	for side in [-3, 3]:
		var pane := _add_pane()
		pane.translation.x = side
		pane.material_override = _blended(null)
		if side < 0:
			var arrays := pane.mesh.surface_get_arrays(0)
			arrays[Mesh.ARRAY_NORMAL] = null
			arrays[Mesh.ARRAY_TANGENT] = null
			var bare := ArrayMesh.new()
			bare.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
			pane.mesh = bare
	for contact in 2:
		var lamp := DirectionalLight.new()
		lamp.shadow_contact = contact
		add_child(lamp)
		rain.redraw_map()
		yield(frames(25), "waited")
		expect_wet(OVER_ROOF, "over the glass")
		expect_dry(UNDER_ROOF, "under glass with normals")
		expect_dry(BESIDE_ROOF, "under glass without")


func test_leaves_from_gltf_and_sprites_block_but_for_their_holes() -> void:
	var _rain := add_rain()
	var leaves := add_roof()
	leaves.mesh = PlaneMesh.new()
	leaves.transform = Transform(Basis().scaled(Vector3(6, 1, 6)), Vector3(0, 4, 0))
	leaves.material_override = _blended(_half_clear())
	yield(frames(25), "waited")
	expect_shelter("of leaves")
	leaves.free()
	var sprite := Sprite3D.new()
	sprite.texture = _half_clear()
	sprite.pixel_size = 6
	sprite.axis = Vector3.AXIS_Y
	sprite.translation.y = 4
	add_child(sprite)
	yield(frames(15), "waited")
	expect_shelter("of a sprite")


func test_an_animated_sprite_has_the_holes_of_its_frame() -> void:
	var _rain := add_rain()
	var sprite := AnimatedSprite3D.new()
	sprite.frames = SpriteFrames.new()
	sprite.frames.add_frame("default", _half_clear())
	sprite.pixel_size = 6
	sprite.axis = Vector3.AXIS_Y
	sprite.translation.y = 4
	add_child(sprite)
	var blank := AnimatedSprite3D.new()
	blank.frames = SpriteFrames.new()
	add_child(blank)
	yield(frames(25), "waited")
	expect_shelter("of an animated sprite")


func test_glass_cells_of_a_grid_map_block_while_they_are_there() -> void:
	var _rain := add_rain()
	var pane: PrimitiveMesh = cube(Vector3(6, 0.1, 12))
	pane.material = glass()
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, pane)
	grid.cell_size = Vector3(6, 7.9, 12)
	grid.translation.z = -6
	grid.set_cell_item(0, 0, 0, 0)
	add_child(grid)
	yield(frames(25), "waited")
	expect_shelter("of a cell")
	grid.set_cell_item(0, 0, 0, GridMap.INVALID_CELL_ITEM)
	yield(frames(15), "waited")
	expect_wet(UNDER_ROOF, "under an emptied cell")


static func _blended(texture: Texture) -> SpatialMaterial:
	var material := glass()
	material.albedo_color.a = 0.4
	material.albedo_texture = texture
	material.params_depth_draw_mode = SpatialMaterial.DEPTH_DRAW_ALPHA_OPAQUE_PREPASS
	return material


# Its left half is clear, and its right half is tinted.
static func _half_clear() -> Texture:
	var image := Image.new()
	image.create(2, 2, false, Image.FORMAT_RGBA8)
	image.lock()
	for row in 2:
		image.set_pixel(1, row, Color(1, 1, 1, 0.3))
	image.unlock()
	var texture := ImageTexture.new()
	texture.create_from_image(image, 0)
	return texture


func _add_pane() -> MeshInstance:
	var pane := add_roof()
	pane.material_override = glass()
	return pane
