# The editor's warnings. Each function returns a list of what is wrong, and how to put it right.
tool
extends Reference

const Flight := preload("flight.gd")
const MapFrame := preload("map_frame.gd")

const COARSE_TEXEL := 0.5  # m


static func can_draw() -> bool:
	return OS.get_name() != "Server" and OS.get_current_video_driver() == OS.VIDEO_DRIVER_GLES3


static func of_renderer() -> Array:
	if (
		OS.get_current_video_driver() == OS.VIDEO_DRIVER_GLES2
		and OS.get_name() != "Server"
	):
		return ["ScreeParticles draws nothing under GLES2, which has no GPU particles. Use GLES3."]
	return []


static func of_layers(node: Node, layers: int) -> Array:
	var problems := []
	var used := _layers_used(node.owner) if node.owner else 0
	if layers == 0:
		problems.append("No layers are chosen, so nothing stops the particles. Set Layers.")
	elif used != 0 and used & layers == 0:
		problems.append("No mesh in this scene is on the chosen layers. Set Layers, or the meshes'.")
	return problems


static func of_draw_layers(layers: int, draw_layers: int) -> Array:
	var problems := []
	if draw_layers == 0:
		problems.append("No camera can see the particles. Set Draw Layers.")
	elif draw_layers & layers != 0:
		problems.append("Layers and Draw Layers overlap, so opaque particles stop each other.")
	return problems


static func of_process_material(material: Material) -> Array:
	if not material or material is ParticlesMaterial:
		return []
	var own := material as ShaderMaterial
	if not own or not own.shader or own.shader.get_mode() != Shader.MODE_PARTICLES:
		return ["Process Material needs a ParticlesMaterial, or `shader_type particles`."]
	return []


static func of_map(direction: Vector3, flight: Flight, frame: MapFrame) -> Array:
	var problems := []
	if direction.length_squared() == 0.0:
		problems.append("Direction is zero, so the particles go down. Give it a length.")
	if frame.side < max(flight.sides.x, flight.sides.y):
		problems.append("Map Size is less than Size, so the map misses some particles. Set it to 0.")
	return problems + of_texel(frame.texel())


static func of_texel(texel: float) -> Array:
	if texel <= COARSE_TEXEL:
		return []
	var problem := "A texel of the map is %.2f m wide, too coarse for roofs. " % texel
	return [problem + "Raise the resolution, or lower Size, Spread or Lifetime."]


static func _layers_used(node: Node) -> int:
	var used := 0
	if node is GeometryInstance:
		used = (node as GeometryInstance).layers
	elif node.is_class("GridMap"):
		used = 1
	for child in node.get_children():
		used |= _layers_used(child)
	return used
