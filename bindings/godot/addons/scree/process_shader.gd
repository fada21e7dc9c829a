# Joins a shader that moves particles with surfaces.shader, which stops them.
tool
extends Reference

const SURFACES := preload("surfaces.shader")
# surfaces.shader may run the motion several times in a frame, with other values of these.
const RENAMED := {
	"RESTART": "scree_restart", "DELTA": "scree_delta", "EMISSION_TRANSFORM": "scree_emission",
}
# From a motion's code to a WeakRef of the joined shader, so that emitters compile it once.
const JOINED := {}


static func around(motion: String) -> Shader:
	var known: WeakRef = JOINED.get(motion)
	if known and known.get_ref():
		return known.get_ref()
	var shader := Shader.new()
	# A shader that reads the map itself is run as it is.
	shader.code = motion if "scree_map" in _without_comments(motion) else _join(motion)
	JOINED[motion] = weakref(shader)
	return shader


static func _join(motion: String) -> String:
	var code := _without_comments(motion)
	for built_in in RENAMED:
		code = code.replace(built_in, RENAMED[built_in])
	var modes := _statement(code, "render_mode")
	var globals := code.replace(_statement(code, "shader_type"), "")
	globals = globals.replace(modes, "") if modes else globals

	var body := ""
	var start := _find_vertex(globals)
	if start >= 0:
		var opening := globals.find("{", start)
		var end := _past_block(globals, opening)
		body = globals.substr(opening, end - opening)
		globals.erase(start, end - start)
	if not "disable_velocity" in modes:
		# As in Godot, a particle only coasts for the rest of the frame of its birth.
		body = "if (scree_restart || !RESTART) {%s}\n" % body
		body += "TRANSFORM[3].xyz += VELOCITY * scree_delta;"
	var joined := SURFACES.code.replace("// MOTION'S GLOBALS", globals).replace("// MOTION", body)
	if "keep_data" in modes:
		joined = joined.replace("disable_velocity;", "disable_velocity, keep_data;")
	return joined


static func _statement(code: String, keyword: String) -> String:
	var start := code.find(keyword)
	return "" if start < 0 else code.substr(start, code.find(";", start) + 1 - start)


static func _find_vertex(code: String) -> int:
	var start := code.find("void")
	while start >= 0:
		if code.substr(start + 4, code.find("(", start) - start - 4).strip_edges() == "vertex":
			break
		start = code.find("void", start + 1)
	return start


static func _past_block(code: String, opening: int) -> int:
	var depth := 0
	for index in range(opening, code.length()):
		depth += int(code[index] == "{") - int(code[index] == "}")
		if depth == 0:
			return index + 1
	return code.length()


static func _without_comments(code: String) -> String:
	var kept := ""
	var from := 0
	var slash := code.find("/")
	while slash >= 0:
		var closing: String = {"//": "\n", "/*": "*/"}.get(code.substr(slash, 2), "")
		if closing:
			kept += code.substr(from, slash - from) + "\n"
			var end := code.find(closing, slash + 2)
			from = code.length() if end < 0 else end + closing.length()
		slash = code.find("/", int(max(slash + 1, from)))
	return kept + code.right(from)
