// Draws a unit quad as a drop that faces the camera, with a streak behind it.
// The particle's y axis is its heading, and its CUSTOM.w is its speed.
shader_type spatial;
render_mode unshaded, cull_disabled, skip_vertex_transform;

uniform float width = 0.012; // m
uniform float exposure = 0.025; // The streak is the path of this many seconds.
uniform float max_length = 0.6; // m

const float MIN_PIXELS = 1.5;

void vertex() {
	vec3 head = MODELVIEW_MATRIX[3].xyz;
	vec3 trail = -normalize(MODELVIEW_MATRIX[1].xyz + vec3(1e-6))
			* clamp(INSTANCE_CUSTOM.w * exposure, 0.0, max_length);
	bool orthogonal = PROJECTION_MATRIX[3].w == 1.0;
	vec3 sight = orthogonal ? vec3(0.0, 0.0, -1.0) : normalize(head);
	vec3 side = normalize(cross(sight, trail + vec3(1e-5, 1e-4, 0.0)));

	// A drop thinner than a pixel would flicker, so it is drawn wider and fainter.
	float pixel = 2.0 * (orthogonal ? 1.0 : abs(head.z)) / abs(PROJECTION_MATRIX[1].y * VIEWPORT_SIZE.y);
	float drawn_width = max(width, MIN_PIXELS * pixel);
	COLOR.a *= sqrt(width / drawn_width);
	// A drop at the lens would fill the screen.
	COLOR.a *= orthogonal ? 1.0 : smoothstep(0.3, 1.5, length(head));

	vec3 corner = (side * VERTEX.x + cross(side, sight) * VERTEX.y) * drawn_width;
	// A particle that is gone has no axes.
	float alive = length(MODELVIEW_MATRIX[1].xyz) > 0.0 ? 1.0 : 0.0;
	UV = VERTEX.xy + 0.5;
	VERTEX = head + (corner + trail * UV.y) * alive;
}

void fragment() {
	float across = 2.0 * UV.x - 1.0;
	ALBEDO = COLOR.rgb;
	ALPHA = COLOR.a * (1.0 - across * across) * (1.0 - UV.y * UV.y);
}
