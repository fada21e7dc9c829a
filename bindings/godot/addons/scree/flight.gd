# Where an emitter's particles can get to, if nothing stops them.
tool
extends Reference

# Moments of a life at which the reach is measured.
const SAMPLES := 16

# The node's transform, without its scale.
var pose: Transform
# Particles leave along its z, from a square in its x and y.
var emitter: Transform
var size := 0.0
var speed := 0.0
var speed_jitter := 0.0
var spread := 0.0  # radians
var gravity := Vector3.ZERO
var wind := Vector3.ZERO
var drag := 0.0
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
	var heading := Vector3.DOWN if direction.length_squared() == 0.0 else direction.normalized()
	emitter = Transform(axes_along(pose.basis * heading, pose.basis.x), node.origin)


# The box round every path, measured along `axes` from the emitter's centre.
func bounds(axes: Basis) -> AABB:
	var low := -Vector3(_reach(-axes.x), _reach(-axes.y), _reach(-axes.z))
	var high := Vector3(_reach(axes.x), _reach(axes.y), _reach(axes.z))
	return AABB(low, high - low)


# How far the emitting square extends along a unit vector, however it is spun about its direction.
func square_reach(axis: Vector3) -> float:
	return size * sqrt(0.5) * axis.cross(emitter.basis.z).length()


# No path is longer than this, whatever it bounces off.
func longest_path() -> float:
	return (speed + 2.0 * wind.length() + 0.5 * gravity.length() * lifetime) * lifetime


func _reach(axis: Vector3) -> float:
	var launch := speed * cos(max(axis.angle_to(emitter.basis.z) - spread, 0.0))
	if launch < 0.0:
		launch *= 1.0 - speed_jitter
	var farthest := 0.0
	for sample in range(1, SAMPLES + 1):
		var time: float = lifetime * sample / SAMPLES
		var coast := time
		var fall := 0.5 * time * time
		if drag * time > 1e-4:
			coast = (1.0 - exp(-drag * time)) / drag
			fall = (time - coast) / drag
		farthest = max(farthest, launch * coast + axis.dot(wind * time + gravity * fall))
	return farthest + square_reach(axis)
