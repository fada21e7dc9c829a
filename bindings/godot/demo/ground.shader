// Ground that is wet or snowy only in the open. The Yard map lists its materials.
shader_type spatial;

uniform vec4 color : hint_color;
uniform float wetness;
uniform float snow;

uniform sampler2D scree_map;
uniform mat4 scree_to_map;
uniform vec3 scree_extent;

float scree_shelter(vec3 point) {
	vec3 place = (scree_to_map * vec4(point, 1.0)).xyz;
	vec2 spot = place.xy * scree_extent.xy - 0.5;
	float shelter = 0.0;
	for (int i = 0; i < 4; i++) {
		vec2 cell = floor(spot) + vec2(float(i % 2), float(i / 2));
		vec3 bytes = round(textureLod(scree_map, (cell + 0.5) / scree_extent.xy, 0.0).rgb * 255.0);
		float surface = dot(bytes, vec3(65536.0, 256.0, 1.0)) / 16777215.0;
		vec2 weight = 1.0 - abs(spot - cell);
		// Two texels keep a slope from sheltering itself.
		shelter += surface < min(place.z - 2.0 / scree_extent.z, 0.999999) ? weight.x * weight.y : 0.0;
	}
	return place.xy == clamp(place.xy, 0.0, 1.0) ? shelter : 0.0;
}

void fragment() {
	vec3 point = (CAMERA_MATRIX * vec4(VERTEX, 1.0)).xyz;
	// Several samples soften the edge of shelter, as a little wind would.
	float open = 0.0;
	for (int i = 0; i < 4; i++) {
		vec3 aside = 0.12 * vec3(cos(1.6 * float(i) + 0.5), 0.0, sin(1.6 * float(i) + 0.5));
		open += 0.25 * (1.0 - scree_shelter(point + aside));
	}
	float upwards = (CAMERA_MATRIX * vec4(NORMAL, 0.0)).y;
	ALBEDO = mix(color.rgb * (1.0 - 0.6 * wetness * open), vec3(0.7), snow * open * step(0.5, upwards));
	ROUGHNESS = mix(0.9, 0.3, wetness * open);
}
