# When a map is drawn, who shares it, and what it tells scripts and materials.
extends "stage.gd"

const GROUND_SHADER := """
shader_type spatial;
render_mode unshaded;
%s
void fragment() {
	ALBEDO = vec3(1.0 - scree_shelter((CAMERA_MATRIX * vec4(VERTEX, 1.0)).xyz));
}
"""


func test_a_map_is_drawn_only_when_it_or_a_mesh_in_it_has_moved() -> void:
	camera.cull_mask |= 1
	var box: MeshInstance
	for index in 100:
		box = add_box(Vector3(0.05 * index, 1, 0), Vector3.ONE)
	var distant := add_box(Vector3(90, 1, 0), Vector3.ONE)
	yield(frames(3), "waited")
	var bare := _draw_calls()
	var rain := add_rain()
	var _more := add_rain()
	yield(frames(6), "waited")
	for _frame in 5:
		distant.translation.y += 1
		rain.rotation.y += 1
		yield(frames(0), "waited")
		expect(_draw_calls() < 1.05 * bare, "%d draw calls, for %d" % [_draw_calls(), bare])
	for _frame in 3:
		box.translation.y += 0.1
		yield(frames(0), "waited")
	expect(_draw_calls() > 2 * bare, "a mesh moved, and the maps were not drawn")


func test_emitters_share_a_map() -> void:
	var roof := add_roof()
	var map := _add_map()
	var rains := [add_rain(), add_rain(), add_rain()]
	for each in rains:
		var rain: ScreeParticles = each
		rain.layers = 0
		rain.shared_map = map.get_path()
	yield(frames(25), "waited")
	expect_shelter("under a shared map")
	var still := _draw_calls()
	for _frame in 15:
		roof.translation.x -= 0.4
		yield(frames(0), "waited")
	# The roof, in the pre-pass and after it, and the encoder.
	expect(_draw_calls() - still in [2, 3], "%d more draw calls" % (_draw_calls() - still))
	yield(frames(12), "waited")
	expect_dry(BESIDE_ROOF, "under the moved roof")
	expect_wet(UNDER_ROOF, "where the roof was")
	map.free()
	yield(frames(25), "waited")
	expect_wet(BESIDE_ROOF, "with maps of their own, on no layers")


func test_a_map_follows_a_bone() -> void:
	var _rain := add_rain()
	var skeleton := Skeleton.new()
	skeleton.add_bone("roof")
	add_child(skeleton)
	var builder := SurfaceTool.new()
	builder.begin(Mesh.PRIMITIVE_TRIANGLES)
	for corner in cube(Vector3(6, 0.1, 12)).get_faces():
		builder.add_bones([0, 0, 0, 0])
		builder.add_weights([1, 0, 0, 0])
		builder.add_vertex(corner + Vector3(-3, 3.95, 0))
	var roof := MeshInstance.new()
	roof.mesh = builder.commit()
	roof.material_override = plain()
	skeleton.add_child(roof)
	yield(frames(22), "waited")
	expect_dry(BESIDE_ROOF, "under the rest pose")
	skeleton.set_bone_pose(0, Transform(Basis(), Vector3(6, 0, 0)))
	yield(frames(15), "waited")
	expect_shelter("after the bone moved")


# As a game of blocks does to a chunk.
func test_a_map_follows_a_mesh_that_is_rebuilt_within_its_bounds() -> void:
	var _rain := add_rain()
	var roof := add_box(Vector3(0, 4, 0), Vector3.ONE)
	var mesh := ArrayMesh.new()
	roof.mesh = mesh
	for side in [-3, 3]:
		if mesh.get_surface_count() > 0:
			mesh.surface_remove(0)
		var builder := SurfaceTool.new()
		builder.begin(Mesh.PRIMITIVE_TRIANGLES)
		builder.append_from(cube(Vector3(6, 0.1, 12)), 0, Transform(Basis(), Vector3(side, 0, 0)))
		builder.append_from(cube(Vector3(12, 0.1, 0.1)), 0, Transform(Basis(), Vector3(0, 0, 6)))
		mesh = builder.commit(mesh)
		yield(frames(16), "waited")
	expect_shelter("after it was rebuilt")


func test_a_script_can_ask_whether_a_point_is_sheltered() -> void:
	var roof := add_roof()
	roof.translation.z = -6
	roof.material_override = glass()
	var rain := add_rain()
	var map := _add_map()
	yield(frames(3), "waited")
	for each in [rain, map]:
		var node: Node = each
		expect(node.call("is_sheltered", Vector3(2, 1, -2)), "it is open under the roof")
		for open in [Vector3(-2, 1, -2), Vector3(2, 1, 2), Vector3(2, 4, -2), Vector3(90, 1, -2)]:
			expect(not node.call("is_sheltered", open), "it is sheltered at %s" % open)
	roof.translation.x = -3
	yield(frames(8), "waited")
	expect(rain.is_sheltered(Vector3(-2, 1, -2)), "the answer is out of date")


func test_the_manuals_function_tells_a_material_the_same() -> void:
	var roof := add_roof()
	roof.translation.z = -6
	var ground := add_box(Vector3.ZERO, Vector3(20, 0.1, 20))
	ground.rotation_degrees.z = 10
	ground.layers |= PARTICLE_LAYER
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = GROUND_SHADER % manual_blocks("Asking about shelter")
	ground.material_override = material
	var map := _add_map()
	map.sheltered_materials = [material]
	look_down(Vector3(0, 3, 0), 8)
	for _turn in 2:
		yield(frames(2), "waited")
		expect_dry(AABB(Vector3(0.1, 0, -4), Vector3(3.9, 0, 3.9)), "or wet ground, under the roof")
		expect_near(lit_points().size(), 0.75 * PIXELS * PIXELS, 400, "the open ground")
		map.translation.x += 2


func test_settings_are_grouped_and_saved_and_the_gizmo_has_outlines() -> void:
	var rain := add_rain()
	var group := ""
	var groups := {}
	for property in rain.get_property_list():
		if property["usage"] & PROPERTY_USAGE_GROUP:
			group = property["name"]
		elif property["usage"] & PROPERTY_USAGE_EDITOR:
			groups[property["name"]] = group
		if property["name"] == "sheltered_materials" and property["usage"] & PROPERTY_USAGE_EDITOR:
			expect("ShaderMaterial" in property["hint_string"], "the list takes any type")
	expect(groups["wind"] == "Motion" and groups["map_size"] == "Map", "a group is wrong")
	expect(rain.property_can_revert("speed") and not rain.property_can_revert("drag"), "revert")
	var scene := PackedScene.new()
	expect(scene.pack(rain) == OK, "it cannot be packed")
	var copy: ScreeParticles = scene.instance()
	expect(copy.speed == 24 and copy.mesh == rain.mesh, "a setting was not saved")
	copy.free()
	var outlines := rain.get_outlines()
	expect(Vector3(4, 8, 4) in outlines["emitter"], "the emitter's corner is not outlined")
	expect(outlines["map"].size() == 24, "the map is no box")


# The editor of 3.2 finds no base class through a relative path, and then cannot create the node.
func test_the_editor_can_find_the_base_class_of_each_node() -> void:
	for each in [ScreeParticles, ScreeMap]:
		var script: GDScript = each
		var base := script.get_base_script().resource_path
		expect('extends "%s"' % base in script.source_code, script.resource_path + " hides its base")


func _add_map() -> ScreeMap:
	var map := ScreeMap.new()
	map.translation.y = 9
	map.size = 14
	map.resolution = 128
	add_child(map)
	return map


func _draw_calls() -> int:
	return VisualServer.get_render_info(VisualServer.INFO_DRAW_CALLS_IN_FRAME)
