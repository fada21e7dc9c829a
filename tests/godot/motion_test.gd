# An emitter that moves or turns.
extends "stage.gd"


# Snow lies right out to the edge of a roof's texels, and drops off if that edge so much as twitches.
func test_settled_snow_stays_still_while_the_emitter_moves_and_spins() -> void:
	var roof := add_box(Vector3(0, 4, 0), Vector3(3, 0.1, 3))
	roof.rotation_degrees = Vector3(15, 25, 0)
	var snow := add_burst()
	snow.amount = 3000
	snow.response = ScreeParticles.Response.STICK
	snow.gravity = Vector3(0, -100, 0)
	snow.map_resolution = 64
	yield(frames(30), "waited")
	var settled := lit_points()
	expect(settled.size() > 100, "no snow settled")
	for frame in 12:
		snow.translation = Vector3(2 * sin(2.1 * frame), 8 + 0.3 * frame, 2 * cos(1.3 * frame))
		snow.rotation.y += 0.4
		yield(frames(0), "waited")
	expect(lit_points() == settled, "the snow changed")


# Freeing any instance makes Godot step the particles there and then, ahead of the node's update.
func test_the_map_keeps_in_step_when_a_mesh_is_freed_mid_frame() -> void:
	var _roof := add_box(Vector3(0, 4, 0), Vector3(3, 0.1, 3))
	var snow := add_burst()
	snow.amount = 3000
	snow.response = ScreeParticles.Response.STICK
	snow.gravity = Vector3(0, -100, 0)
	yield(frames(30), "waited")
	var settled := lit_points()
	expect(settled.size() > 20, "no snow settled")
	for frame in 12:
		snow.translation.x = 2 * sin(2.1 * frame)
		MeshInstance.new().free()
		yield(frames(0), "waited")
	expect(lit_points() == settled, "the snow changed")


func test_the_map_follows_an_emitter_to_a_distant_roof() -> void:
	var _roof := add_roof()
	var rain := add_rain()
	rain.translation.x = -60
	for _frame in 10:
		yield(frames(0), "waited")
		rain.translation.x += 6
	yield(frames(25), "waited")
	expect_shelter("on arrival")


func test_the_map_turns_with_the_emitter() -> void:
	var _roof := add_roof()
	var rain := add_rain()
	rain.amount = 4000
	rain.rotation_degrees.z = -40
	for _frame in 10:
		yield(frames(0), "waited")
		rain.rotation_degrees.z += 4
	yield(frames(25), "waited")
	expect_shelter("after turning")
	expect_wet(AABB(Vector3(-1, 0.5, 0), Vector3(0.7, 2, 0)), "where the slanted map had shelter")


func test_a_node_that_is_moved_and_restarted_preprocesses_in_its_new_place() -> void:
	var _roof := add_roof()
	var rain := add_rain()
	rain.preprocess = 1
	rain.translation.x = -100
	look_from_front(rain.translation, 12.8)
	yield(frames(5), "waited")
	rain.translation.x = 0
	look_from_front(Vector3(0, 4, 0), 12.8)
	rain.restart()
	yield(frames(3), "waited")
	expect_shelter("just after the restart")


func test_a_fast_emitter_leaves_an_unbroken_trail() -> void:
	var spray := add_rain()
	spray.size = 0
	spray.speed = 0
	spray.map_size = 40
	spray.translation = Vector3(-10, 4, 0)
	for _frame in 18:
		yield(frames(0), "waited")
		spray.translation.x += 1
	var trail := AABB(Vector3(-3, 3.8, 0), Vector3(6, 0.4, 0))
	expect(count_lit(trail) >= 58, "the trail has gaps")


func test_particles_are_drawn_when_only_the_end_of_their_flight_is_in_view() -> void:
	var rain := add_rain()
	rain.translation = Vector3(-30, 44, 0)
	rain.speed = 60
	rain.gravity = Vector3(0, -720, 0)
	rain.wind = Vector3(110, 0, 0)
	rain.amount = 3000
	yield(frames(25), "waited")
	expect_wet(AABB(Vector3(-6, -2, 0), Vector3(12, 12, 0)), "far from the emitter")


func test_particles_left_behind_are_drawn_until_they_die() -> void:
	var spray := add_rain()
	spray.speed = 6
	spray.endless = ScreeParticles.Endless.OFF
	spray.map_cull_outside = false
	yield(frames(22), "waited")
	spray.translation.x = 100
	yield(frames(8), "waited")
	expect_wet(AABB(Vector3(-4, 5, 0), Vector3(8, 3, 0)), "where the emitter was")
	yield(frames(40), "waited")
	expect(spray.get_visibility_aabb().position.x > 80, "the box still covers the old place")


func test_particles_are_drawn_where_only_a_bounce_takes_them() -> void:
	var slope := add_box(Vector3(-20, 4, 0), Vector3(6, 0.01, 12))
	slope.rotation_degrees.z = -45
	var hail := add_rain()
	hail.translation.x = -20
	hail.size = 3
	hail.speed = 90
	hail.response = ScreeParticles.Response.BOUNCE
	hail.restitution = 1
	hail.map_cull_outside = false
	yield(frames(25), "waited")
	expect_wet(AABB(Vector3(-4, 2, 0), Vector3(8, 4, 0)), "far to the side")
