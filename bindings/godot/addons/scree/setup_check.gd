# The editor's warnings. Each function returns a list of what is wrong, and how to put it right.
tool
extends Reference

const Flight := preload("flight.gd")
const MapFrame := preload("map_frame.gd")

const COARSE_TEXEL := 0.5  # m


static func of_renderer() -> Array:
	if (
		OS.get_current_video_driver() == OS.VIDEO_DRIVER_GLES2
		and OS.get_name() != "Server"
	):
		return ["ScreeParticles draws nothing under GLES2, which has no GPU particles. Use GLES3."]
	return []


static func of_layers(node: Node, layers: int, draw_layers: int) -> Array:
	var problems := []
	var used := _layers_used(node.owner) if node.owner else 0
	if layers == 0:
		problems.append("No layers are chosen, so nothing stops the particles. Set Layers.")
	elif used != 0 and used & layers == 0:
		problems.append("No mesh in this scene is on the chosen layers. Set Layers, or the meshes'.")
	if draw_layers == 0:
		problems.append("No camera can see the particles. Set Draw Layers.")
	elif draw_layers & layers != 0:
		problems.append("Layers and Draw Layers overlap, so opaque particles stop each other.")
	return problems


static func of_process_material(material: ShaderMaterial) -> Array:
	if not material:
		return []
	if not material.shader or material.shader.get_mode() != Shader.MODE_PARTICLES:
		return ["Process Material needs a shader with `shader_type particles`."]
	if not ("scree_map" in material.shader.code and "scree_to_map" in material.shader.code):
		return ["Process Material's shader does not read the map. Add scree_map and scree_to_map."]
	return []


static func of_map(direction: Vector3, flight: Flight, frame: MapFrame) -> Array:
	var problems := []
	if direction.length_squared() == 0.0:
		problems.append("Direction is zero, so the particles go down. Give it a length.")
	if frame.side < flight.size:
		problems.append("Map Size is less than Size, so the map misses some particles. Set it to 0.")
	if frame.texel() > COARSE_TEXEL:
		problems.append(
			"A texel of the map is %.2f m wide, too coarse for roofs. " % frame.texel()
			+ "Raise Map Resolution, or lower Size, Spread or Lifetime."
		)
	return problems


static func _layers_used(node: Node) -> int:
	var used := 0
	if node is GeometryInstance:
		used = (node as GeometryInstance).layers
	elif node.is_class("GridMap"):
		used = 1
	for child in node.get_children():
		used |= _layers_used(child)
	return used
