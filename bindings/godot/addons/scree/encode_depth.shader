// Covers a map's viewport with its own depth buffer: 24 bits, in red, green and blue.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_test_disable, depth_draw_never;

uniform float tag; // The near distance of the one camera that may see this.
uniform float texel; // A texel's side, as a share of the map's depth.

const float EDGE = 2.0; // A step of this many texels is an edge.
const float MAX_SLOPE = 8.0;

void vertex() {
	float near = (PROJECTION_MATRIX[3].z + 1.0) / PROJECTION_MATRIX[2].z;
	bool seen = PROJECTION_MATRIX[3].w == 1.0 && abs(near - tag) < 0.25;
	POSITION = vec4(seen ? 2.0 * VERTEX.xy : vec2(0.0), 0.0, 1.0);
}

void fragment() {
	float own = textureLod(DEPTH_TEXTURE, SCREEN_UV, 0.0).r;
	float depth = own;
	// A shape covers only the texels whose centres it covers. Carrying its surface one texel past
	// each edge closes the gap, through which rain would run down the inside of a wall.
	for (int i = 0; i < 9; i++) {
		vec2 offset = vec2(float(i % 3 - 1), float(i / 3 - 1)) / VIEWPORT_SIZE;
		float neighbour = textureLod(DEPTH_TEXTURE, SCREEN_UV + offset, 0.0).r;
		if (neighbour < own - EDGE * texel) {
			float rise = neighbour - textureLod(DEPTH_TEXTURE, SCREEN_UV + 2.0 * offset, 0.0).r;
			float opposite = textureLod(DEPTH_TEXTURE, SCREEN_UV - offset, 0.0).r;
			bool one_slope = abs(neighbour + opposite - 2.0 * own) < EDGE * texel;
			if (!one_slope) {
				depth = min(depth, neighbour + (abs(rise) < MAX_SLOPE * texel ? rise : 0.0));
			}
		}
	}
	int bits = int(round(clamp(depth, 0.0, 1.0) * 16777215.0));
	ALBEDO = vec3(float(bits >> 16), float((bits >> 8) & 255), float(bits & 255)) / 255.0;
}
