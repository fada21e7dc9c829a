# The box that a depth map covers. It follows a flight in whole texels, and turns or changes its
# size only when it must, so that the edges of shelter stay still.
tool
extends Reference

const Flight := preload("flight.gd")

const MIN_RESOLUTION := 16
const MAX_RESOLUTION := 4096
const MIN_FITTED_SIDE := 10.0  # m
const MIN_SIDE := 0.01  # m
const TURN_DEAD_BAND := 0.01  # radians
# A fitted side is this many times what is needed, and is kept up to the second figure.
const SIDE_SLACK := 1.1
const MAX_SIDE_SLACK := 1.6
# Lets the emitter rise, in m, while its earlier particles stay in the map.
const SPARE_DEPTH := 10.0

# The centre of the near face. The map looks along -z, as a camera does.
var pose := Transform()
var side := 0.0
var depth := 0.0
var resolution := 0
var margin := 0.0


# A zero `direction` or `fixed_side` is taken from the flight.
func fit(
	flight: Flight, direction: Vector3, fixed_side: float, headroom: float, texels: int
) -> void:
	resolution = int(clamp(texels, MIN_RESOLUTION, MAX_RESOLUTION))
	var back := -(flight.emitter.basis.z if direction.length_squared() == 0.0 else direction)
	back = back.normalized()
	if side == 0.0 or back.angle_to(pose.basis.z) > TURN_DEAD_BAND:
		pose.basis = Flight.axes_along(back, pose.basis.x)

	var box := flight.bounds(pose.basis)
	var centre := Vector3.ZERO
	if fixed_side > 0.0:
		side = max(fixed_side, MIN_SIDE)
	else:
		centre = box.position + 0.5 * box.size
		_fit_side(max(box.size.x, box.size.y))
	centre.z = flight.square_reach(pose.basis.z) + max(headroom, 0.0)
	depth = centre.z - box.position.z + abs(margin) + SPARE_DEPTH

	centre += pose.basis.xform_inv(flight.emitter.origin)
	centre.x = stepify(centre.x, texel())
	centre.y = stepify(centre.y, texel())
	pose.origin = pose.basis * centre


func texel() -> float:
	return side / resolution


# The box's sides, in texels.
func extent() -> Vector3:
	return Vector3(resolution, resolution, depth / texel())


# Takes a point in the world to (u, v, depth), each from 0 to 1, and moves it on by the margin.
func to_map() -> Transform:
	var to_unit := Basis().scaled(Vector3(1.0 / side, 1.0 / side, -1.0 / depth))
	return Transform(to_unit, Vector3(0.5, 0.5, margin / depth)) * pose.inverse()


func _fit_side(needed: float) -> void:
	if side < max(needed, MIN_FITTED_SIDE) or side > max(needed * MAX_SIDE_SLACK, MIN_FITTED_SIDE):
		side = max(needed * SIDE_SLACK, MIN_FITTED_SIDE)
