// Draws a particle that has splashed as a ripple and some droplets, and any other as nothing.
// VERTEX.xy is a quad's corner and VERTEX.z its number, 0 being the ripple. surfaces.shader gives
// the normal times the speed of the hit in CUSTOM.xyz, and -1 less the progress in CUSTOM.w.
shader_type spatial;
render_mode unshaded, cull_disabled, skip_vertex_transform;

uniform vec3 gravity;
uniform float margin; // m
uniform float lifetime; // s
uniform float speed; // The fastest droplet's, as a share of the particle's.
uniform float ripple_radius; // m

const float DROPLET_WIDTH = 0.012; // m
const float MIN_PIXELS = 1.5;
const float LEVEL = 0.95; // The cosine of the steepest slope on which water stands.

varying float ring; // The ripple's progress, or less than 0 for a droplet.

vec3 dice(vec3 seed) {
	vec3 mixed = fract(seed * vec3(17.31, 23.17, 29.73));
	return fract((mixed + dot(mixed, mixed.yzx + 41.3)) * (mixed.zxy + 37.7));
}

void vertex() {
	float progress = -1.0 - INSTANCE_CUSTOM.w;
	bool shown = progress >= 0.0 && length(MODELVIEW_MATRIX[1].xyz) == 0.0;
	vec3 normal = normalize(INSTANCE_CUSTOM.xyz);
	vec3 side = normalize(cross(normal, abs(normal.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
	mat3 surface = mat3(side, cross(normal, side), normal);
	vec3 roll = dice(WORLD_MATRIX[3].xyz + VERTEX.z * vec3(0.137, 0.291, 0.413));
	vec3 corner = MODELVIEW_MATRIX[3].xyz;
	UV = VERTEX.xy;

	if (VERTEX.z == 0.0) {
		ring = progress;
		shown = shown && -dot(normal, gravity) >= LEVEL * length(gravity);
		float radius = ripple_radius * mix(0.6, 1.0, roll.x) * sqrt(progress);
		corner += mat3(INV_CAMERA_MATRIX) * (surface * vec3(UV * radius, -0.7 * margin));
		COLOR.a *= 1.0 - progress;
	} else {
		ring = -1.0;
		float angle = 6.2831853 * roll.x;
		vec3 way = vec3(vec2(cos(angle), sin(angle)) * sqrt(roll.y), sqrt(1.0 - roll.y));
		float time = progress * lifetime;
		vec3 flown = surface * way * length(INSTANCE_CUSTOM.xyz) * speed * mix(0.4, 1.0, roll.z) * time;
		flown += 0.5 * gravity * time * time;
		shown = shown && dot(flown, normal) >= 0.0;
		corner += mat3(INV_CAMERA_MATRIX) * flown;
		// A droplet thinner than a pixel would flicker, so it is drawn wider and fainter.
		float pixel = 2.0 / abs(PROJECTION_MATRIX[1].y * VIEWPORT_SIZE.y);
		pixel *= PROJECTION_MATRIX[3].w == 1.0 ? 1.0 : abs(corner.z);
		float width = max(DROPLET_WIDTH, MIN_PIXELS * pixel);
		COLOR.a *= sqrt(DROPLET_WIDTH / width);
		corner.xy += 0.5 * width * UV;
	}
	VERTEX = shown ? corner : vec3(0.0);
}

void fragment() {
	float out_by = length(UV);
	ALBEDO = COLOR.rgb;
	float crest = 1.0 - abs(out_by - 0.85) / 0.15;
	ALPHA = COLOR.a * max(ring < 0.0 ? 1.0 - out_by * out_by : crest, 0.0);
}
