# Works out where a ParticlesMaterial sends its particles, to place the map and the visibility box.
tool
extends Reference

const Flight := preload("flight.gd")

# Godot turns a velocity by up to `spread` about each of two axes.
const CONE_PER_SPREAD := 1.42

var _points: Texture
var _points_reach := Vector3.ZERO


func flight_of(material: ParticlesMaterial, node: Transform, lifetime: float) -> Flight:
	var flight := Flight.new(node, material.direction)
	flight.lifetime = lifetime
	flight.launch *= -1.0 if material.initial_velocity < 0.0 else 1.0
	flight.speed = abs(material.initial_velocity)
	flight.speed_jitter = material.initial_velocity_random
	flight.spread = min(deg2rad(material.spread) * CONE_PER_SPREAD, PI)
	if material.emission_shape == ParticlesMaterial.EMISSION_SHAPE_DIRECTED_POINTS:
		flight.spread = PI
	flight.gravity = material.gravity
	flight.thrust = (
		max(material.linear_accel + _range_of(material.linear_accel_curve).y, 0.0)
		+ _largest(material.radial_accel, material.radial_accel_curve)
		+ _largest(material.tangential_accel, material.tangential_accel_curve)
	)
	flight.aim = flight.displacement()
	if flight.aim.length_squared() < 1e-6:
		flight.aim = Vector3.DOWN

	# The source's face is the side of its box that looks most nearly along the flight.
	var axes := flight.pose.basis
	var along: Vector3 = axes.xform_inv(flight.aim)
	var axis := along.abs().max_axis()
	var first := (axis + 1) % 3
	var reach := _source_reach(material)
	flight.emitter.basis = Flight.axes_along(axes[axis] * sign(along[axis]), axes[first])
	flight.sides = 2.0 * Vector2(reach[first], reach[(axis + 2) % 3])
	flight.thickness = 2.0 * reach[axis]
	return flight


func _source_reach(material: ParticlesMaterial) -> Vector3:
	match material.emission_shape:
		ParticlesMaterial.EMISSION_SHAPE_POINT:
			return Vector3.ZERO
		ParticlesMaterial.EMISSION_SHAPE_SPHERE:
			return Vector3.ONE * abs(material.emission_sphere_radius)
		ParticlesMaterial.EMISSION_SHAPE_BOX:
			return material.emission_box_extents.abs()
		ParticlesMaterial.EMISSION_SHAPE_POINTS, ParticlesMaterial.EMISSION_SHAPE_DIRECTED_POINTS:
			if material.emission_point_texture != _points:
				_points = material.emission_point_texture
				_points_reach = _reach_of(_points)
			return _points_reach
	# The ring of Godot 3.4.
	var radius: float = material.get("emission_ring_radius")
	var height: float = material.get("emission_ring_height")
	return Vector3.ONE * max(radius, height)


static func _reach_of(points: Texture) -> Vector3:
	var reach := Vector3.ZERO
	if not points:
		return reach
	var image := points.get_data()
	image.lock()
	for y in image.get_height():
		for x in image.get_width():
			var point := image.get_pixel(x, y)
			for axis in 3:
				reach[axis] = max(reach[axis], abs(point[axis]))
	return reach


static func _largest(value: float, curve: Texture) -> float:
	var added := _range_of(curve)
	return max(abs(value + added.x), abs(value + added.y))


# The least and the greatest of a curve's points.
static func _range_of(texture: Texture) -> Vector2:
	var found := Vector2.ZERO
	if texture is CurveTexture and (texture as CurveTexture).curve:
		var curve := (texture as CurveTexture).curve
		for point in curve.get_point_count():
			var value := curve.get_point_position(point).y
			found = Vector2(min(found.x, value), max(found.y, value))
	return found
