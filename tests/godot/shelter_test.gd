# Where particles are removed, and where they are not.
extends "stage.gd"


func test_rain_falls_under_a_roof_only_while_it_is_off_the_layer() -> void:
	var _rain := add_rain()
	var roof := add_roof()
	yield(frames(25), "waited")
	expect_shelter("at first")
	roof.layers = 2
	yield(frames(15), "waited")
	expect_wet(UNDER_ROOF, "under a roof on another layer")
	roof.layers = 3
	yield(frames(3), "waited")
	expect_shelter("once it is back")


func test_shelter_lies_right_under_its_roof_and_is_never_narrower() -> void:
	var rain := add_rain()
	rain.amount = 20000
	rain.map_size = 16
	rain.map_resolution = 32
	# Each edge is just short of the centre of a texel, which is 0.5 m wide.
	var _roof := add_box(Vector3(2, 4, -1.5), Vector3(2.4, 0.1, 2.4))
	look_down(Vector3(0, 3, 0), 8)
	yield(frames(22), "waited")
	expect_dry(AABB(Vector3(0.86, 0, -2.64), Vector3(2.28, 0, 2.28)), "under the roof")
	expect_wet(AABB(Vector3(-0.2, 0, -2.5), Vector3(0.5, 0, 2)), "two texels to its left")
	expect_wet(AABB(Vector3(1, 0, 0.2), Vector3(2, 0, 0.5)), "two texels in front of it")


func test_fast_particles_do_not_cross_a_thin_wall_between_frames() -> void:
	var rain := add_rain()
	rain.translation = Vector3(-5, 2, 0)
	rain.direction = Vector3.RIGHT
	rain.size = 2
	rain.speed = 300
	rain.lifetime = 0.05
	# Seen from above, there is open air on both sides of the wall.
	rain.map_direction = Vector3.DOWN
	rain.map_headroom = 5
	var _wall := add_box(Vector3(0, 2, 0), Vector3(0.2, 4, 8))
	yield(frames(10), "waited")
	expect_wet(AABB(Vector3(-4, 0, 0), Vector3(3, 4, 0)), "before the wall")
	expect_dry(AABB(Vector3(0.2, 0, 0), Vector3(6, 4, 0)), "behind the wall")


func test_a_wall_shelters_from_a_node_that_is_turned_sideways() -> void:
	var rain := add_rain()
	rain.translation = Vector3(-4, 4, 0)
	rain.rotation_degrees.z = 90
	var _wall := add_box(Vector3(0, 1, 0), Vector3(0.1, 6, 12))
	yield(frames(25), "waited")
	expect_wet(BESIDE_ROOF, "before the wall")
	expect_wet(OVER_ROOF, "past the top of the wall")
	expect_dry(UNDER_ROOF, "behind the wall")


func test_preprocessed_rain_is_never_seen_under_a_roof() -> void:
	var rain := add_rain()
	rain.preprocess = 1
	var _roof := add_roof()
	for _frame in 2:
		yield(frames(1), "waited")
		expect_dry(UNDER_ROOF, "under the roof")
	yield(frames(1), "waited")
	expect_shelter("after a few frames")


func test_a_roof_above_the_emitter_needs_headroom() -> void:
	var rain := add_rain()
	add_roof().translation.y = 11
	yield(frames(22), "waited")
	expect_wet(UNDER_ROOF, "with no headroom")
	rain.map_headroom = 4
	yield(frames(3), "waited")
	expect_dry(UNDER_ROOF, "with headroom")
	expect_wet(BESIDE_ROOF, "beside the roof")


func test_the_map_reaches_as_far_as_the_wind_blows() -> void:
	var rain := add_rain()
	rain.translation.x = -20
	rain.wind = Vector3(80, 0, 0)
	var _roof := add_roof()
	yield(frames(25), "waited")
	expect_wet(BESIDE_ROOF, "beside the roof")
	expect_dry(UNDER_ROOF, "under the roof")


func test_particles_beside_the_map_are_culled_or_fly_on() -> void:
	var rain := add_rain()
	rain.map_size = 4
	var beside := AABB(Vector3(2.3, 0.5, 0), Vector3(1.5, 7, 0))
	yield(frames(22), "waited")
	expect_dry(beside, "beside the map")
	rain.map_cull_outside = false
	yield(frames(22), "waited")
	expect_wet(beside, "beside the map, without culling")


func test_two_nodes_in_one_place_keep_their_own_layers() -> void:
	var red := add_rain()
	red.color = Color.red
	var blue := add_rain()
	blue.color = Color.blue
	blue.layers = 2
	var pane := add_roof()
	pane.material_override = glass()
	var slab := add_roof()
	slab.translation.x = -3
	slab.layers = 2
	yield(frames(25), "waited")
	expect(_colours_at(32) == Color.red, "more or less than red fell under blue's roof")
	expect(_colours_at(69) == Color.blue, "more or less than blue fell under red's pane")


func test_fog_and_tone_mapping_leave_the_map_alone() -> void:
	world.environment = Environment.new()
	world.environment.fog_enabled = true
	world.environment.fog_depth_begin = 0
	world.environment.fog_depth_end = 1
	world.environment.tonemap_mode = Environment.TONE_MAPPER_ACES
	world.environment.tonemap_exposure = 3
	var _rain := add_rain()
	var _roof := add_roof()
	yield(frames(25), "waited")
	expect_shelter("in fog")


# The brightest of each channel, in a block of pixels below the roofs.
func _colours_at(left: int) -> Color:
	var image := picture()
	var seen := Color.black
	for y in range(70, 100):
		for x in range(left, left + 27):
			seen.r = max(seen.r, round(image.get_pixel(x, y).r))
			seen.b = max(seen.b, round(image.get_pixel(x, y).b))
	return seen
