# Weather that a player carries.
extends "stage.gd"

# Around the emitter's foot, at a player's height.
const AHEAD := AABB(Vector3(0.5, 0.5, 0), Vector3(3, 3, 0))
const BEHIND := AABB(Vector3(-3.5, 0.5, 0), Vector3(3, 3, 0))

var _weather: ScreeParticles


func test_rain_is_as_dense_round_a_runner_and_after_a_teleport() -> void:
	_add_weather(8, Vector3(0, -9.8, 0), 1)
	yield(_expect_steady_density(), "completed")


func test_snow_is_too() -> void:
	_add_weather(1, Vector3.ZERO, 10)
	_weather.response = ScreeParticles.Response.STICK
	yield(_expect_steady_density(), "completed")


func test_so_is_the_box_of_a_particles_material() -> void:
	_add_weather(0, Vector3.ZERO, 3)
	var material := ParticlesMaterial.new()
	material.emission_shape = ParticlesMaterial.EMISSION_SHAPE_BOX
	material.emission_box_extents = Vector3(4, 0.2, 4)
	material.gravity = Vector3(0, -2, 0)
	_weather.process_material = material
	# The particles turn with the node, and a cube would look wider for it.
	var ball := SphereMesh.new()
	ball.radius = 0.06
	ball.height = 0.12
	ball.radial_segments = 8
	ball.rings = 1
	_weather.mesh = ball
	_weather.amount = 9000
	yield(_expect_steady_density(), "completed")


func test_snow_follows_a_lift() -> void:
	_add_weather(1, Vector3.ZERO, 10)
	_weather.translation.y = 100
	yield(_carry(Vector3.ZERO, 5), "completed")
	var at_rest := _count(AHEAD)
	for speed in [15, -15]:
		yield(_carry(Vector3(0, speed, 0), 45), "completed")
		expect_near(_count(AHEAD), at_rest, 0.2 * at_rest, "the snow at %d m/s" % speed)


func test_flakes_stay_where_they_are_in_the_world() -> void:
	_add_weather(0.001, Vector3.ZERO, 600)
	_weather.preprocess = 0
	_weather.explosiveness = 1
	_weather.amount = 300
	look_down(Vector3(0, 10, 0), 4)
	yield(frames(5), "waited")
	var before := lit_points()
	expect(before.size() > 100, "there are no flakes")
	_weather.translation = Vector3(1.7, 8, -1.2)
	_weather.rotation.y = 1
	yield(frames(3), "waited")
	expect(abs(lit_points().size() - before.size()) < 20, "the flakes changed")
	for point in lit_points():
		before.append(point)
	var places := {}
	for point in before:
		places[point.snapped(Vector3.ONE * 0.001)] = true
	expect(places.size() < 0.55 * before.size(), "the flakes moved")


func test_it_snows_at_once_outside_a_hall_and_never_inside() -> void:
	_add_weather(1, Vector3.ZERO, 10)
	var _hall := add_box(Vector3(50, 6, 0), Vector3(30, 0.1, 30))
	yield(_carry(Vector3.ZERO, 5), "completed")
	var at_rest := _count(AHEAD)
	_weather.translation.x = 50
	for _frame in 4:
		yield(_carry(Vector3.ZERO, 1), "completed")
		expect(_count(AHEAD) == 0, "it snows in the hall")
	_weather.translation.x = 100
	yield(_carry(Vector3.ZERO, 3), "completed")
	expect_near(_count(AHEAD), at_rest, 0.2 * at_rest, "the snow outside")


func _add_weather(speed: float, gravity: Vector3, lifetime: float) -> void:
	var _ground := add_box(Vector3(0, -0.5, 0), Vector3(900, 1, 900))
	_weather = add_rain()
	_weather.amount = 4000
	_weather.speed = speed
	_weather.gravity = gravity
	_weather.lifetime = lifetime
	_weather.preprocess = lifetime


func _expect_steady_density() -> void:
	yield(_carry(Vector3.ZERO, 5), "completed")
	var at_rest := 0.5 * (_count(AHEAD) + _count(BEHIND))
	expect(at_rest > 100, "there is too little weather to count")
	for speed in [1.4, 15.0, 12000.0]:
		yield(_carry(Vector3(speed, 0, 0.2 * speed), 30 if speed < 100 else 1), "completed")
		yield(_carry(Vector3.ZERO, 1 if speed < 100 else 2), "completed")
		expect_near(_count(AHEAD), at_rest, 0.2 * at_rest, "what is ahead at %d m/s" % speed)
		expect_near(_count(BEHIND), at_rest, 0.2 * at_rest, "what is behind at %d m/s" % speed)
		expect(_count(AABB(Vector3(-6, -2, 0), Vector3(12, 1.8, 0))) == 0, "some passed the ground")


# The camera goes along, and the node spins as a player's head does.
func _carry(velocity: Vector3, count: int) -> void:
	for _frame in count:
		_weather.translation += velocity / 60
		_weather.rotation.y += 0.05 * velocity.length()
		look_from_front(_weather.translation + Vector3.DOWN * 4, 12.8)
		yield(frames(0), "waited")


func _count(region: AABB) -> int:
	region.position += Vector3(_weather.translation.x, _weather.translation.y - 8, 0)
	return count_lit(region)
