# A ParticlesMaterial in place of the node's own motion.
extends "stage.gd"


func test_it_looks_as_it_does_in_godots_own_node() -> void:
	var material := _falling()
	material.emission_shape = ParticlesMaterial.EMISSION_SHAPE_SPHERE
	material.emission_sphere_radius = 0.0001
	material.damping = 12
	material.angle = 20
	material.angular_velocity = 90
	material.flag_disable_z = true
	material.color = Color(1, 0.5, 0.25)
	var curve := CurveTexture.new()
	curve.curve = Curve.new()
	for point in [Vector2(0, 0.1), Vector2(0.3, 1)]:
		var _index := curve.curve.add_point(point)
	material.scale_curve = curve
	var shot := add_shot(Vector3(-3, 9, 0), Vector3.DOWN)
	shot.process_material = material
	shot.mesh = cube(Vector3(3, 0.6, 0.1))
	yield(frames(1), "waited")
	var own := Particles.new()
	own.process_material = material
	own.amount = 1
	own.lifetime = shot.lifetime
	own.draw_pass_1 = shot.mesh
	own.material_override = plain()
	own.layers = PARTICLE_LAYER
	own.translation = Vector3(3, 9, 0)
	add_child(own)
	yield(frames(30), "waited")
	var image := picture()
	var lit := 0
	var differing := 0
	for y in PIXELS:
		for x in range(4, 64):
			lit += int(image.get_pixel(x, y).v > 0.1)
			differing += int(image.get_pixel(x, y).to_html() != image.get_pixel(x + 60, y).to_html())
	expect(lit > 50 and differing < 0.1 * lit, "%d of %d pixels differ" % [differing, lit])


func test_every_response_keeps_it_from_under_a_roof() -> void:
	var _roof := add_box(Vector3(0, 3.95, 0), Vector3(60, 0.1, 60))
	var burst := add_burst()
	var material := _falling()
	material.emission_shape = ParticlesMaterial.EMISSION_SHAPE_BOX
	material.emission_box_extents = Vector3(1, 0, 1)
	material.direction = Vector3(0.2, -1, 0)
	burst.process_material = material
	burst.splash_lifetime = 1
	burst.splash_speed = 0.3
	var boxes := []
	for response in ScreeParticles.Response.values():
		burst.response = response
		burst.restart()
		yield(frames(28), "waited")
		expect_dry(AABB(Vector3(-6, -2, 0), Vector3(12, 5.8, 0)), "under the roof with %d" % response)
		boxes.append(lit_box() if response != ScreeParticles.Response.CULL else AABB())
	var stuck: AABB = boxes[ScreeParticles.Response.STICK]
	var bounced: AABB = boxes[ScreeParticles.Response.BOUNCE]
	var slid: AABB = boxes[ScreeParticles.Response.SLIDE]
	var scattered: AABB = boxes[ScreeParticles.Response.SCATTER]
	var splashed: AABB = boxes[ScreeParticles.Response.SPLASH]
	expect(stuck.end.y < 4.2 and slid.end.y < 4.2, "what sticks or slides left the roof")
	expect(slid.position.x > stuck.position.x + 0.5, "nothing slid")
	expect(bounced.position.y > 6, "nothing bounced")
	expect(scattered.size.x > 6 and scattered.size.y > 2, "nothing scattered")
	expect(splashed.size.y > 1, "nothing splashed")


func test_a_fountain_lands_on_the_ground_that_it_stands_on() -> void:
	var _ground := add_box(Vector3(0, -0.5, 0), Vector3(30, 1, 30))
	for side in [-3, 3]:
		var fountain := add_shot(Vector3(side, 0.1, 0), Vector3.UP * 15)
		fountain.gravity = Vector3(0, -90, 0)
		fountain.response = ScreeParticles.Response.STICK
		fountain.lifetime = 0.6
		if side > 0:
			var material := _falling()
			material.direction = Vector3.UP
			material.initial_velocity = 15
			material.gravity = fountain.gravity
			fountain.process_material = material
	yield(frames(30), "waited")
	expect_near(lit_box().size.x, 6.2, 0.2, "the width of both")
	expect_near(lit_box().position.y, -0.06, 0.1, "the lowest height")


# A billboard ignores a particle's scale, so shrinking does not hide it.
func test_a_billboard_that_is_removed_does_not_show_at_the_origin() -> void:
	var _roof := add_box(Vector3(0, 3.95, 0), Vector3(60, 0.1, 60))
	var material := plain()
	material.params_billboard_mode = SpatialMaterial.BILLBOARD_ENABLED
	for endless in [ScreeParticles.Endless.ON, ScreeParticles.Endless.OFF]:
		var rain := add_rain()
		rain.endless = endless
		rain.lifetime_jitter = 0.3
		rain.mesh = cube(Vector3.ONE * 0.3)
		rain.material = material
	yield(frames(25), "waited")
	expect_wet(OVER_ROOF, "over the roof")
	expect_dry(AABB(Vector3(-1, -1, 0), Vector3(2, 2, 0)), "at the origin")


static func _falling() -> ParticlesMaterial:
	var material := ParticlesMaterial.new()
	material.direction = Vector3.DOWN
	material.spread = 0
	material.initial_velocity = 24
	material.gravity = Vector3.ZERO
	return material
