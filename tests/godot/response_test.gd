# What a particle does at a surface, against figures worked out from the physics.
extends "stage.gd"


func test_fast_particles_stick_a_margin_above_a_roof_in_a_deep_map_far_away() -> void:
	var far := Vector3(1000, 500, -1000)
	var _roof := add_box(far + Vector3.DOWN * 0.005, Vector3(4, 0.01, 4))
	var shot := add_shot(far + Vector3.UP * 43, Vector3.DOWN * 600)
	shot.response = ScreeParticles.Response.STICK
	shot.mesh = cube(Vector3.ONE * 0.01)
	look_from_front(far, 0.32)
	yield(frames(10), "waited")
	expect_near(lit_centre().y - far.y, 0.04, 0.004, "the default margin")
	shot.margin = 0.1
	shot.restart()
	yield(frames(10), "waited")
	expect_near(lit_centre().y - far.y, 0.1, 0.004, "a wider margin")


func test_stuck_particles_fall_when_their_roof_goes() -> void:
	var roof := add_roof()
	var shot := add_shot(Vector3(2, 6, 0), Vector3.DOWN * 20)
	shot.response = ScreeParticles.Response.STICK
	shot.gravity = Vector3(0, -36, 0)
	yield(frames(20), "waited")
	expect_near(lit_centre().y, 4.04, 0.1, "the height on the roof")
	roof.hide()
	yield(frames(21), "waited")
	expect_near(lit_centre().y, 2.04, 0.3, "the height after falling for 1/3 s")


func test_nothing_sticks_in_the_air_under_an_eave() -> void:
	var _roof := add_roof()
	var snow := add_rain()
	snow.response = ScreeParticles.Response.STICK
	snow.wind = Vector3(10, 0, 0)
	snow.lifetime = 0.5
	yield(frames(25), "waited")
	snow.emitting = false
	snow.lifetime = 5
	yield(frames(22), "waited")
	expect_wet(AABB(Vector3(0, 3.9, 0), Vector3(6, 0.3, 0)), "on the roof")
	expect_dry(AABB(Vector3(-1, 0.5, 0), Vector3(5, 3, 0)), "under the eave")


func test_a_slope_reflects_about_its_normal() -> void:
	var slope := add_box(Vector3(0, 2, 0), Vector3(6, 0.01, 6))
	slope.rotation_degrees.z = 30
	var shot := _add_ball(Vector3(0, 4, 0), Vector3.DOWN * 15)
	shot.restitution = 1
	yield(frames(25), "waited")
	var leg := lit_centre() - Vector3(0, 2.04, 0)
	expect_near(rad2deg(atan2(-leg.x, leg.y)), 60, 2, "the angle from upright")


func test_a_slope_reflects_about_its_normal_in_a_sideways_map() -> void:
	var wall := add_box(Vector3.ZERO, Vector3(0.01, 6, 6))
	wall.rotation_degrees.y = 20
	var shot := _add_ball(Vector3(-2, 0, 0), Vector3.RIGHT * 15)
	shot.restitution = 1
	look_down(Vector3(0, 10, 0), 12.8)
	yield(frames(25), "waited")
	var leg := lit_centre() - Vector3(-0.04, 0, 0)
	expect_near(rad2deg(atan2(leg.z, -leg.x)), 40, 2, "the angle from the way back")


func test_a_wall_that_the_map_sees_edge_on_reflects_about_its_normal() -> void:
	var wall := add_box(Vector3(0.5, 0, 0), Vector3(1, 4, 8))
	wall.rotation_degrees.y = 20
	var shot := _add_ball(Vector3(-2, 0, 0), Vector3.RIGHT * 15)
	shot.restitution = 1
	shot.map_direction = Vector3.DOWN
	shot.map_headroom = 3
	look_down(Vector3(0, 10, 0), 12.8)
	yield(frames(25), "waited")
	var leg := lit_centre() - Vector3(-0.2, 0, 0)
	expect_near(rad2deg(atan2(leg.z, -leg.x)), 40, 12, "the angle from the way back")


func test_a_bounce_keeps_the_set_shares_of_speed() -> void:
	var _ground := add_box(Vector3(0, -0.5, 0), Vector3(30, 1, 30))
	var shot := _add_ball(Vector3(-4, 2.04, 0), Vector3(20, -20, 0))
	shot.map_direction = Vector3.DOWN
	shot.friction = 0.25
	yield(frames(12), "waited")
	var before := lit_centre()
	yield(frames(11), "waited")
	var velocity := (lit_centre() - before) / 0.2
	expect_near(velocity.x, 15, 0.6, "the speed along the ground")
	expect_near(velocity.y, 10, 0.6, "the speed away from it")


func test_bounces_die_down_and_friction_ends_the_slide() -> void:
	var _ground := add_box(Vector3(0, -0.5, 0), Vector3(30, 1, 30))
	var shot := _add_ball(Vector3(-3, 0.045, 0), Vector3.RIGHT * 12)
	shot.map_direction = Vector3.DOWN
	shot.gravity = Vector3(0, -36, 0)
	shot.friction = 0.5
	yield(frames(50), "waited")
	# v² / 2μg is 4 m.
	expect_near(lit_centre().x, 1, 0.25, "where it stopped")
	expect_near(lit_centre().y, 0.04, 0.1, "the height at rest")


func test_a_slide_keeps_the_speed_along_a_slope() -> void:
	var slope := add_box(Vector3(0, 2, 0), Vector3(14, 0.01, 6))
	slope.rotation_degrees.z = 30
	var shot := _add_ball(Vector3(0, 3, 0), Vector3.DOWN * 20)
	shot.response = ScreeParticles.Response.SLIDE
	yield(frames(10), "waited")
	var before := lit_centre()
	yield(frames(17), "waited")
	var velocity := (lit_centre() - before) / 0.3
	expect_near(velocity.length(), 10, 0.5, "the speed")
	expect_near(rad2deg(atan2(-velocity.y, -velocity.x)), 30, 2, "the angle downhill")


func test_a_scatter_leaves_every_way_with_its_share_of_speed() -> void:
	var _ground := add_box(Vector3(0, -0.5, 0), Vector3(30, 1, 30))
	var burst := _add_ball(Vector3(0, 0.1, 0), Vector3.DOWN * 20)
	burst.response = ScreeParticles.Response.SCATTER
	burst.amount = 1000
	yield(frames(25), "waited")
	var box := lit_box()
	expect_near(box.end.y, 4, 0.35, "the reach upwards")
	expect_near(box.size.x, 8, 0.7, "the reach across")
	expect_near(box.position.y, 0, 0.5, "the lowest height")


func test_a_splash_throws_droplets_and_leaves_a_ripple_that_ends() -> void:
	var _ground := add_box(Vector3(0, -0.5, 0), Vector3(30, 1, 30))
	var drop := add_shot(Vector3(0, 0.5, 0), Vector3.DOWN * 30)
	drop.response = ScreeParticles.Response.SPLASH
	drop.splash_droplets = 64
	drop.ripple_radius = 1.5
	look_from_front(Vector3.ZERO, 3.2)
	yield(frames(13), "waited")
	# The fastest have 0.15 of 30 m/s, for about 0.18 s.
	expect_near(lit_box().end.y, 0.72, 0.15, "the droplets' height")
	drop.splash_droplets = 0
	look_down(Vector3(0, 2, 0), 3.2)
	yield(frames(0), "waited")
	expect(lit_box().size.x > 1.2, "there is no ripple")
	expect_dry(AABB(Vector3(-0.3, 0, -0.3), Vector3(0.6, 0, 0.6)), "within the ripple")
	yield(frames(8), "waited")
	expect(lit_points().empty(), "the ripple stays")


func _add_ball(origin: Vector3, velocity: Vector3) -> ScreeParticles:
	var ball := add_shot(origin, velocity)
	ball.response = ScreeParticles.Response.BOUNCE
	ball.map_size = 16
	return ball
