# Answers scripts' questions from a copy of a depth map.
tool
extends Reference

const DepthMap := preload("depth_map.gd")

# Copying waits for the GPU, so a map that keeps changing is copied once in this many frames.
const COPY_FRAMES := 6
# Texels. A point that is less deep than this behind a surface lies on it.
const SKIN := 1.0
const FARTHEST := 0xffffff - 16

var _image: Image
var _to_map := Transform()
var _depth_texels := 1.0
var _version := -1
var _frame := 0


func is_sheltered(map: DepthMap, point: Vector3) -> bool:
	var is_due := Engine.get_idle_frames() >= _frame + COPY_FRAMES
	var is_missed := _covers(map.to_map * point) and not (_image and _covers(_to_map * point))
	if map.is_drawn and map.version != _version and (is_due or is_missed):
		_copy(map)
	var place := _to_map * point
	if not _image or not _covers(place):
		return false
	var bytes := _image.get_pixelv((Vector2(place.x, place.y) * _image.get_size()).floor())
	var bits := int(round(bytes.r * 255)) << 16 | int(round(bytes.g * 255)) << 8
	bits |= int(round(bytes.b * 255))
	return bits < FARTHEST and bits / float(0xffffff) < place.z - SKIN / _depth_texels


func _copy(map: DepthMap) -> void:
	var image := map.get_texture().get_data()
	# A map whose resolution has just changed is blank until it is drawn.
	if image.get_width() != int(map.extent.x):
		return
	_image = image
	_image.lock()
	_to_map = map.to_map
	_depth_texels = map.extent.z
	_version = map.version
	_frame = Engine.get_idle_frames()


static func _covers(place: Vector3) -> bool:
	return min(place.x, place.y) >= 0.0 and max(place.x, place.y) < 1.0
