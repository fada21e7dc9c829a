# Makes an endless emitter a window onto weather that has no edges.
#
# Each particle belongs to a tiling of the plane by the emitter's rectangle, and is born at the one
# of its copies that lies in the window. When that becomes another copy, surfaces.shader flies the
# particle again from its birth. A third tiling, of rungs, does the same for the emitter's height.
tool
extends Reference

const Flight := preload("flight.gd")

# m. A source with both sides this long is weather, and anything smaller is a nozzle.
const LEAST_SIDE := 4.0
# A rung's height, as a share of the flight or of the rectangle.
const RUNG_SHARE := 0.15
# Of a rung. The height is not followed within this, so that a player's jump disturbs nothing.
const SLACK_SHARE := 0.4
# The shader tells this many copies apart along each axis.
const COPIES := 20.0

var _window: Transform
var _has_window := false
var _travel := Vector3.ZERO  # In tiles.
var _slack := 0.0  # m


# Moves the window to the flight's emitter, and returns the shader's uniforms.
func follow(flight: Flight) -> Dictionary:
	if not _has_window:
		_has_window = true
		_window = flight.emitter
	# The weather does not turn with the player who carries it.
	var axes := Flight.axes_along(flight.emitter.basis.z, _window.basis.x)
	var move: Vector3 = axes.xform_inv(flight.emitter.origin - _window.origin)
	_window = Transform(axes, flight.emitter.origin)

	var sides := flight.sides
	var rung := RUNG_SHARE * min(flight.displacement().length(), max(sides.x, sides.y))
	var climbed := _slack + move.z
	_slack = clamp(climbed, -SLACK_SHARE * rung, SLACK_SHARE * rung)
	move.z = climbed - _slack
	var periods := Vector3(sides.x, sides.y, rung)
	for axis in 3:
		var tiles: float = move[axis] / max(periods[axis], 0.001)
		# A long jump must not come round to the same copy.
		if abs(tiles) > 1.0:
			tiles = sign(tiles) + fmod(tiles, 1.0)
		_travel[axis] = fposmod(_travel[axis] + tiles, COPIES)
	return {"scree_window": _window, "scree_sides": sides, "scree_travel_in_tiles": _travel}
