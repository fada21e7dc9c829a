// Draws a unit quad as a round drop that faces the camera, with a streak behind it.
// The particle's y axis is its heading, and its CUSTOM.w is its speed.
shader_type spatial;
render_mode unshaded, cull_disabled, skip_vertex_transform;

uniform float width = 0.008; // m
uniform float exposure = 0.025; // The streak is the path of this many seconds.
uniform float max_length = 0.6; // m

const float MIN_PIXELS = 1.5;

varying float streak; // Its length on screen, in widths.

void vertex() {
	vec3 head = MODELVIEW_MATRIX[3].xyz;
	vec3 heading = MODELVIEW_MATRIX[1].xyz;
	// A particle that is gone has no axes.
	bool alive = length(heading) > 0.0;
	vec3 trail = -heading * clamp(INSTANCE_CUSTOM.w * exposure, 0.0, max_length);
	bool orthogonal = PROJECTION_MATRIX[3].w == 1.0;
	vec3 sight = orthogonal ? vec3(0.0, 0.0, -1.0) : normalize(head);
	vec3 side = normalize(cross(sight, trail + vec3(1e-5, 1e-4, 0.0)));
	vec3 up = cross(side, sight);

	// A drop thinner than a pixel would flicker, so it is drawn wider and fainter.
	float pixel = 2.0 / abs(PROJECTION_MATRIX[1].y * VIEWPORT_SIZE.y);
	float drawn_width = max(width, MIN_PIXELS * pixel * (orthogonal ? 1.0 : abs(head.z)));
	COLOR.a *= sqrt(width / drawn_width);
	// A drop at the lens would fill the screen.
	COLOR.a *= orthogonal ? 1.0 : smoothstep(0.3, 2.0, length(head));

	float at_tail = VERTEX.y + 0.5;
	streak = abs(dot(trail, up)) / drawn_width;
	UV = VERTEX.xy + vec2(0.0, streak * at_tail);
	vec3 corner = head + (side * VERTEX.x + up * VERTEX.y) * drawn_width + trail * at_tail;
	VERTEX = alive ? corner : vec3(0.0);
}

void fragment() {
	float behind = clamp(UV.y, 0.0, streak);
	vec2 from_path = 2.0 * vec2(UV.x, UV.y - behind);
	ALBEDO = COLOR.rgb;
	// Multisampling can evaluate this outside the quad.
	ALPHA = COLOR.a * max(1.0 - dot(from_path, from_path), 0.0) * (1.0 - behind / (streak + 1.0));
}
