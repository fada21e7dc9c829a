# The box that a depth map covers. It follows in whole texels, and moves, turns or changes its size
# only when it must, so that the edges of shelter stay still and the map is seldom drawn.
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
# The most that the box lags behind its place, as a share of its side.
const MAX_LAG := 0.04
# Lets the emitter rise, in m, while its earlier particles stay in the map.
const SPARE_DEPTH := 10.0

# The centre of the near face. The map looks along -z, as a camera does.
var pose := Transform()
var side := 0.0
var depth := 0.0
var resolution := 0

# The origin of `pose`, along its own axes.
var _centre := Vector3.INF


static func edges_of(shape: AABB, place: Transform) -> PoolVector3Array:
	var points := PoolVector3Array()
	for corner in 8:
		for axis in [1, 2, 4]:
			if corner & axis == 0:
				points.append(place * shape.get_endpoint(corner))
				points.append(place * shape.get_endpoint(corner | axis))
	return points


# A zero `direction` or `fixed_side` is taken from the flight.
func fit(
	flight: Flight, direction: Vector3, fixed_side: float, headroom: float, texels: int
) -> void:
	var is_free := direction.length_squared() == 0.0
	_face(flight.heading() if is_free else direction)
	var reach := flight.bounds(pose.basis)
	var needed := max(reach.size.x, reach.size.y)
	var centre := Vector3.ZERO
	if fixed_side > 0.0:
		_resize(fixed_side, texels)
	else:
		centre = reach.position + 0.5 * reach.size
		var fits := side >= needed and side <= max(needed * MAX_SIDE_SLACK, MIN_FITTED_SIDE)
		_resize(max(side if fits else needed * SIDE_SLACK, MIN_FITTED_SIDE), texels)
	centre.z = reach.end.z if is_free and flight.arches() else flight.source_reach(pose.basis.z)
	centre.z += max(headroom, 0.0)
	var flown := centre.z - reach.position.z
	if depth < flown + 0.5 * SPARE_DEPTH or depth > flown + 2.0 * SPARE_DEPTH:
		depth = flown + SPARE_DEPTH
	_follow(centre + pose.basis.xform_inv(flight.emitter.origin), 0.5 * (side - needed))


# For a box that no flight shapes.
func hang(origin: Vector3, direction: Vector3, width: float, length: float, texels: int) -> void:
	_face(Vector3.DOWN if direction.length_squared() == 0.0 else direction)
	_resize(width, texels)
	depth = max(length, MIN_SIDE)
	_follow(pose.basis.xform_inv(origin), INF)


func texel() -> float:
	return side / resolution


# Along the axes of `pose`.
func box() -> AABB:
	return AABB(Vector3(-0.5 * side, -0.5 * side, -depth), Vector3(side, side, depth))


# The box's sides, in texels.
func extent() -> Vector3:
	return Vector3(resolution, resolution, depth / texel())


# Takes a point in the world to (u, v, depth), each from 0 to 1.
func to_map() -> Transform:
	var to_unit := Basis().scaled(Vector3(1.0 / side, 1.0 / side, -1.0 / depth))
	return Transform(to_unit, Vector3(0.5, 0.5, 0.0)) * pose.inverse()


func _face(direction: Vector3) -> void:
	var back := -direction.normalized()
	if side == 0.0 or back.angle_to(pose.basis.z) > TURN_DEAD_BAND:
		pose.basis = Flight.axes_along(back, pose.basis.x)
		_centre = Vector3.INF


func _resize(width: float, texels: int) -> void:
	side = max(width, MIN_SIDE)
	resolution = int(clamp(texels, MIN_RESOLUTION, MAX_RESOLUTION))


# `room` is how far, in m, the box can lag and still hold all that it must.
func _follow(centre: Vector3, room: float) -> void:
	var lag := (centre - _centre).abs()
	if max(lag.x, lag.y) > min(room, MAX_LAG * side) or lag.z > 0.25 * texel():
		_centre = Vector3(stepify(centre.x, texel()), stepify(centre.y, texel()), centre.z)
	pose.origin = pose.basis * _centre
