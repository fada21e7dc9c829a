# The usual particle settings, and the node's life in a tree.
extends "stage.gd"


func test_a_new_node_rains_and_keeps_out_of_a_roof() -> void:
	var rain := ScreeParticles.new()
	rain.translation.y = 8
	add_child(rain)
	var _roof := add_roof()
	yield(frames(45), "waited")
	expect_shelter("by default")


func test_speed_wind_and_gravity_add_up() -> void:
	var shot := add_shot(Vector3(-4, 4, 0), Vector3(6, 8, 0))
	shot.wind = Vector3(4, 0, 0)
	shot.gravity = Vector3(0, -40, 0)
	shot.map_cull_outside = false
	yield(frames(32), "waited")
	var place := lit_centre()
	# The distance across tells the time, whichever frame the particle was born in.
	var time := (place.x + 4) / 10
	expect_near(time, 0.5, 0.04, "the time of flight")
	expect_near(place.y, 4 + 8 * time - 20 * time * time, 0.15, "the height")


func test_drag_settles_at_the_wind_plus_gravity_over_drag() -> void:
	var shot := add_shot(Vector3(-4, 8, 0), Vector3.DOWN * 30)
	shot.wind = Vector3(10, 0, 0)
	shot.gravity = Vector3(0, -150, 0)
	shot.drag = 30
	yield(frames(15), "waited")
	var before := lit_centre()
	yield(frames(23), "waited")
	var velocity := (lit_centre() - before) / 0.4
	expect_near(velocity.x, 10, 0.3, "the speed across")
	expect_near(velocity.y, -5, 0.3, "the speed down")


func test_spread_is_the_half_angle_of_a_cone() -> void:
	var burst := add_burst()
	burst.size = 0
	burst.spread = 30
	burst.amount = 2000
	yield(frames(16), "waited")
	var box := lit_box()
	expect_near(rad2deg(asin(0.5 * box.size.x / (8 - box.position.y))), 30, 1.5, "the half angle")


func test_size_and_speed_jitter_shape_a_burst() -> void:
	var burst := add_burst()
	burst.size = 5
	burst.speed_jitter = 0.5
	burst.amount = 2000
	yield(frames(16), "waited")
	var box := lit_box()
	expect_near(box.size.x, 5, 0.2, "the width")
	expect_near((8 - box.end.y) / (8 - box.position.y), 0.5, 0.03, "the slowest's share")


func test_lifetime_and_its_jitter_end_the_flight() -> void:
	var rain := add_rain()
	rain.lifetime = 0.25
	rain.amount = 4000
	yield(frames(25), "waited")
	expect_near(lit_box().position.y, 2, 0.2, "the lowest height")
	var lowest := AABB(Vector3(-4, 2, 0), Vector3(8, 1, 0))
	var before := count_lit(lowest)
	rain.lifetime_jitter = 1
	yield(frames(16), "waited")
	expect(count_lit(lowest) < 0.3 * before, "as many live as long with jitter")


func test_a_one_shot_stops_by_itself_and_restarts() -> void:
	var burst := add_burst()
	burst.lifetime = 0.2
	yield(frames(25), "waited")
	expect(not burst.emitting, "it is still emitting")
	expect_dry(WHOLE_VIEW, "after the burst")
	burst.restart()
	yield(frames(6), "waited")
	expect_wet(WHOLE_VIEW, "after restart()")
	yield(frames(20), "waited")
	burst.emitting = true
	yield(frames(6), "waited")
	expect_wet(WHOLE_VIEW, "after emitting was set")


func test_colour_is_multiplied_by_its_ramp() -> void:
	var rain := add_rain()
	rain.amount = 20000
	rain.color = Color.magenta
	var image := Image.new()
	image.create_from_data(2, 1, false, Image.FORMAT_RGB8, PoolByteArray([255, 255, 0, 0, 255, 255]))
	var ramp := ImageTexture.new()
	ramp.create_from_image(image, 0)
	rain.color_ramp = ramp
	yield(frames(22), "waited")
	var frame := picture()
	var young := Color.black
	var old := Color.black
	for x in range(54, 74):
		if frame.get_pixel(x, 35).v > 0.1:
			young = frame.get_pixel(x, 35)
		if frame.get_pixel(x, 90).v > 0.1:
			old = frame.get_pixel(x, 90)
	expect(young.to_html() == Color.red.to_html(), "young particles are " + young.to_html())
	expect(old.to_html() == Color.blue.to_html(), "old particles are " + old.to_html())


func test_a_mesh_can_point_along_its_velocity() -> void:
	var shot := add_shot(Vector3(0, 4, 0), Vector3.RIGHT)
	shot.mesh = cube(Vector3(0.2, 2, 0.2))
	yield(frames(5), "waited")
	expect_near(lit_box().size.y, 2, 0.2, "the upright length")
	shot.align_to_velocity = true
	yield(frames(2), "waited")
	expect_near(lit_box().size.x, 2, 0.2, "the length along the velocity")


func test_particles_obey_pause_speed_scale_and_hiding() -> void:
	var shot := add_shot(Vector3(-4, 4, 0), Vector3.RIGHT * 12)
	shot.pause_mode = PAUSE_MODE_STOP
	yield(frames(5), "waited")
	get_tree().paused = true
	yield(frames(1), "waited")
	var before := lit_centre().x
	yield(frames(5), "waited")
	expect_near(lit_centre().x, before, 0, "the place while paused")
	get_tree().paused = false
	shot.speed_scale = 2
	yield(frames(9), "waited")
	expect_near(lit_centre().x - before, 4, 0.5, "the distance at double speed")
	shot.hide()
	yield(frames(1), "waited")
	expect_dry(WHOLE_VIEW, "while hidden")


func test_a_copy_works_after_the_original_is_gone_and_after_leaving_the_tree() -> void:
	var _roof := add_roof()
	var original := add_rain()
	yield(frames(5), "waited")
	var copy := original.duplicate()
	add_child(copy)
	original.free()
	yield(frames(5), "waited")
	remove_child(copy)
	yield(frames(1), "waited")
	expect_dry(WHOLE_VIEW, "with no node in the tree")
	add_child(copy)
	yield(frames(25), "waited")
	expect_shelter("for the copy")


func test_values_out_of_range_do_no_lasting_harm() -> void:
	var _roof := add_roof()
	var rain := add_rain()
	var bad := {
		"amount": 0, "lifetime": -1, "size": -1, "speed": -1, "drag": -1, "map_resolution": 0,
		"direction": Vector3.ZERO, "map_headroom": -99, "scale": Vector3.ZERO, "speed_scale": -1,
	}
	var good := {}
	for setting in bad:
		good[setting] = rain.get(setting)
		rain.set(setting, bad[setting])
	yield(frames(3), "waited")
	for setting in good:
		rain.set(setting, good[setting])
	yield(frames(30), "waited")
	expect_shelter("afterwards")
