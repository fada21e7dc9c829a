// Writes depth from both sides, for one map's camera alone.
shader_type spatial;
// Meshes without shadows join the depth prepass only in this mode, and contact shadows make Godot
// take the depth texture from that pass.
render_mode unshaded, cull_disabled, depth_draw_alpha_prepass;

uniform float tag; // The near distance of that camera.

void vertex() {
	float near = (PROJECTION_MATRIX[3].z + 1.0) / PROJECTION_MATRIX[2].z;
	bool seen = PROJECTION_MATRIX[3].w == 1.0 && abs(near - tag) < 0.25;
	VERTEX = seen ? VERTEX : vec3(0.0);
}
