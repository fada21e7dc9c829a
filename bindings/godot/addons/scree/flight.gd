# Where an emitter's particles can get to, if nothing stops them.
tool
extends Reference

# Moments of a life at which the reach is measured.
const SAMPLES := 16

# The node's transform, without its scale.
var pose: Transform
# Particles are born in a box with these `sides` along its x and y, and `thickness` along its z.
var emitter: Transform
var sides := Vector2.ZERO
var thickness := 0.0
# The axis of the cone of velocities.
var launch: Vector3
# The way for a map to look, unless the flight arches.
var aim: Vector3
var speed := 0.0
var speed_jitter := 0.0
var spread := 0.0  # radians
var gravity := Vector3.ZERO
var wind := Vector3.ZERO
var drag := 0.0
var thrust := 0.0  # m/s², in any direction.
var lifetime := 1.0


# Right-handed axes with the given z, and an x as near to `across` as it can be.
static func axes_along(z: Vector3, across: Vector3) -> Basis:
	var y := z.cross(across)
	if y.length_squared() < 1e-6:
		y = z.cross(Vector3.BACK if abs(z.z) < 0.9 else Vector3.RIGHT)
	y = y.normalized()
	return Basis(y.cross(z), y, z)


func _init(node: Transform, direction: Vector3) -> void:
	pose = Transform(Basis(), node.origin)
	if node.basis.determinant() != 0.0:
		pose.basis = node.basis.orthonormalized()
	launch = pose.basis * (direction.normalized() if direction.length_squared() > 0.0 else Vector3.DOWN)
	aim = launch
	emitter = Transform(axes_along(launch, pose.basis.x), node.origin)


# Whether the particles rise and then fall, as a fountain's do.
func arches() -> bool:
	var last_move := _travel(lifetime) - _travel(0.99 * lifetime)
	return gravity.y < 0.0 and speed * launch.y > 0.01 and last_move.y < 0.0


func heading() -> Vector3:
	return gravity if arches() else aim


# From birth to death, for a particle in the middle of the cone.
func displacement() -> Vector3:
	return _travel(lifetime)


# That particle's path, as pairs of points.
func path() -> PoolVector3Array:
	var points := PoolVector3Array()
	for sample in SAMPLES:
		for end in 2:
			points.append(emitter.origin + _travel(lifetime * (sample + end) / SAMPLES))
	return points


# Along the axes of `emitter`.
func source() -> AABB:
	var size := Vector3(sides.x, sides.y, thickness)
	return AABB(-0.5 * size, size)


# The box round every path, measured along `axes` from the emitter's centre.
func bounds(axes: Basis) -> AABB:
	var fastest := Vector3.ZERO
	var slowest := Vector3.ZERO
	var source_size := Vector3.ZERO
	for axis in 3:
		fastest[axis] = _launch_along(axes[axis])
		slowest[axis] = -_launch_along(-axes[axis])
		source_size[axis] = source_reach(axes[axis])
	var blown: Vector3 = axes.xform_inv(wind)
	var pulled: Vector3 = axes.xform_inv(gravity)
	var box := AABB()
	for sample in range(1, SAMPLES + 1):
		var time: float = lifetime * sample / SAMPLES
		var carried := _carry(time)
		var drift := blown * time + pulled * carried.y
		var pushed := Vector3.ONE * thrust * carried.y
		box = box.expand(drift + fastest * carried.x + pushed)
		box = box.expand(drift + slowest * carried.x - pushed)
	return AABB(box.position - source_size, box.size + 2.0 * source_size)


# How far the source extends along a unit vector, however it is spun about its z.
func source_reach(axis: Vector3) -> float:
	var z := emitter.basis.z
	return 0.5 * (sides.length() * axis.cross(z).length() + thickness * abs(axis.dot(z)))


# No path is longer than this, whatever it bounces off.
func longest_path() -> float:
	return (speed + 2.0 * wind.length() + 0.5 * (gravity.length() + thrust) * lifetime) * lifetime


# The greatest speed at birth along a unit vector.
func _launch_along(axis: Vector3) -> float:
	var most := speed * cos(max(axis.angle_to(launch) - spread, 0.0))
	return most if most >= 0.0 else most * (1.0 - speed_jitter)


func _travel(time: float) -> Vector3:
	var carried := _carry(time)
	return launch * speed * carried.x + wind * time + gravity * carried.y


# Under drag, how far a unit of speed (x) and a unit of acceleration (y) carry a particle.
func _carry(time: float) -> Vector2:
	if drag * time <= 1e-4:
		return Vector2(time, 0.5 * time * time)
	var coast := (1.0 - exp(-drag * time)) / drag
	return Vector2(coast, (time - coast) / drag)
