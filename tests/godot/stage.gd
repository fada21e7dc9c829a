# A world of its own for one test, and a camera that sees white particles on black.
extends Viewport

signal waited

const PIXELS := 128
const PARTICLE_LAYER := 1 << 19
# For the roof of add_roof() and the rain of add_rain(), seen from the front.
const UNDER_ROOF := AABB(Vector3(0.3, 0.5, 0), Vector3(3, 3.3, 0))
const OVER_ROOF := AABB(Vector3(0.3, 4.5, 0), Vector3(3, 3, 0))
const BESIDE_ROOF := AABB(Vector3(-3.3, 0.5, 0), Vector3(3, 3, 0))
const WHOLE_VIEW := AABB(Vector3(-7, -3, 0), Vector3(14, 14, 0))

var failures := PoolStringArray()
var camera := Camera.new()

var _frames_left := 0


func _init() -> void:
	world = World.new()
	size = Vector2(PIXELS, PIXELS)
	hdr = false
	render_target_v_flip = true
	render_target_update_mode = UPDATE_ALWAYS
	pause_mode = PAUSE_MODE_PROCESS
	camera.cull_mask = PARTICLE_LAYER
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	add_child(camera)
	look_from_front(Vector3(0, 4, 0), 12.8)


func _process(_delta: float) -> void:
	_frames_left -= 1
	if _frames_left == 0:
		emit_signal("waited")


# For `yield(frames(n), "waited")`. A frame is 1/60 s.
func frames(count: int) -> Object:
	# One more, as the first call of _process() can come before any drawing.
	_frames_left = count + 1
	return self


func look_from_front(centre: Vector3, side: float) -> void:
	camera.set_orthogonal(side, 1, 100)
	camera.transform = Transform(Basis(), centre + Vector3.BACK * 50)


# Sees only what is below `eye`.
func look_down(eye: Vector3, side: float) -> void:
	camera.set_orthogonal(side, 0.01, 100)
	camera.transform = Transform(Basis(Vector3.RIGHT, -PI / 2), eye)


# From y = 8 down to 0 in 20 frames, over x and z from -4 to 4.
func add_rain() -> ScreeParticles:
	var rain := ScreeParticles.new()
	rain.translation = Vector3(0, 8, 0)
	rain.size = 8
	rain.amount = 1000
	rain.speed = 24
	rain.gravity = Vector3.ZERO
	rain.lifetime = 1.0 / 3
	rain.map_resolution = 128
	rain.mesh = cube(Vector3.ONE * 0.1)
	rain.material = plain()
	rain.color = Color.white
	add_child(rain)
	return rain


# All at once, to live for the whole test.
func add_burst() -> ScreeParticles:
	var burst := add_rain()
	burst.amount = 300
	burst.one_shot = true
	burst.explosiveness = 1
	burst.lifetime = 3
	return burst


# One particle from `origin`.
func add_shot(origin: Vector3, velocity: Vector3) -> ScreeParticles:
	var shot := add_burst()
	shot.amount = 1
	shot.size = 0
	shot.mesh = cube(Vector3.ONE * 0.2)
	shot.translation = origin
	shot.direction = velocity
	shot.speed = velocity.length()
	return shot


# Its top is at y = 4, over x from 0 to 6.
func add_roof() -> MeshInstance:
	return add_box(Vector3(3, 3.95, 0), Vector3(6, 0.1, 12))


func add_box(centre: Vector3, sides: Vector3) -> MeshInstance:
	var box := MeshInstance.new()
	box.mesh = cube(sides)
	box.material_override = plain()
	box.translation = centre
	add_child(box)
	return box


static func cube(sides: Vector3) -> Mesh:
	var mesh := CubeMesh.new()
	mesh.size = sides
	return mesh


static func plain() -> SpatialMaterial:
	var material := SpatialMaterial.new()
	material.flags_unshaded = true
	material.vertex_color_use_as_albedo = true
	return material


static func glass() -> SpatialMaterial:
	var material := plain()
	material.flags_transparent = true
	material.albedo_color.a = 0.0
	return material


# The shader code under a heading of the manual.
func manual_blocks(heading: String) -> Array:
	var file := File.new()
	expect(file.open("res://tests/manual.md", File.READ) == OK, "there is no manual")
	var section := file.get_as_text().split("## " + heading + "\n")[1].split("\n## ")[0]
	var blocks := []
	for part in section.split("```glsl\n"):
		var text: String = part
		blocks.append(text.split("```")[0])
	blocks.pop_front()
	return blocks


func picture() -> Image:
	var image := get_texture().get_data()
	image.lock()
	return image


# The points, on the plane through the camera, that the last frame shows lit.
func lit_points() -> PoolVector3Array:
	var image := picture()
	var points := PoolVector3Array()
	for y in PIXELS:
		for x in PIXELS:
			if image.get_pixel(x, y).v > 0.1:
				var offset := Vector3(x + 0.5 - 0.5 * PIXELS, 0.5 * PIXELS - y - 0.5, 0)
				points.append(camera.transform.xform(offset * camera.size / PIXELS))
	return points


# The box round all that is lit. It is flat, and at 0, along the camera's sight.
func lit_box() -> AABB:
	var points := lit_points()
	expect(not points.empty(), "the frame is black")
	if points.empty():
		return AABB(Vector3.INF, Vector3.ZERO)
	var box := AABB(_flatten(points[0]), Vector3.ZERO)
	for point in points:
		box = box.expand(_flatten(point))
	return box


func lit_centre() -> Vector3:
	var box := lit_box()
	return box.position + 0.5 * box.size


func count_lit(region: AABB) -> int:
	var count := 0
	for point in lit_points():
		if region.grow(0.001).has_point(_flatten(point)):
			count += 1
	return count


func expect(holds: bool, failure: String) -> void:
	if not holds:
		failures.append(failure)


func expect_near(actual: float, expected: float, tolerance: float, what: String) -> void:
	expect(abs(actual - expected) <= tolerance, "%s is %f, not %f" % [what, actual, expected])


func expect_wet(region: AABB, where: String) -> void:
	var count := count_lit(region)
	expect(count >= 20, "only %d pixels of particles %s" % [count, where])


func expect_dry(region: AABB, where: String) -> void:
	var count := count_lit(region)
	expect(count == 0, "%d pixels of particles %s" % [count, where])


func expect_shelter(when: String) -> void:
	expect_wet(BESIDE_ROOF, "beside the roof " + when)
	expect_wet(OVER_ROOF, "over the roof " + when)
	expect_dry(UNDER_ROOF, "under the roof " + when)


func _flatten(point: Vector3) -> Vector3:
	return point.slide(camera.transform.basis.z)
