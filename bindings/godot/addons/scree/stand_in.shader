// Writes depth from both sides, for one map's camera alone.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_opaque;

uniform float tag; // The near distance of that camera.
uniform sampler2D cut_out : hint_white;
uniform vec3 uv_scale;
uniform vec3 uv_offset;

// A texture with less alpha than this is a hole, as between leaves. With more it is glass.
const float HOLE = 0.02;

void vertex() {
	float near = (PROJECTION_MATRIX[3].z + 1.0) / PROJECTION_MATRIX[2].z;
	bool seen = PROJECTION_MATRIX[3].w == 1.0 && abs(near - tag) < 0.25;
	VERTEX = seen ? VERTEX : vec3(0.0);
	// Godot's pre-pass shifts a vertex by its normal, and loses one that has none.
	NORMAL = vec3(0.0, 1.0, 0.0);
	UV = UV * uv_scale.xy + uv_offset.xy;
}

void fragment() {
	if (texture(cut_out, UV).a < HOLE) {
		discard;
	}
}
