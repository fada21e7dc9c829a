// The node's own motion: a launch from a square, and flight under gravity, wind and drag.
// CUSTOM.y is the share of its life that a particle has lived, and CUSTOM.w is its speed.
shader_type particles;
render_mode disable_velocity;

uniform float size;
uniform float speed;
uniform float speed_jitter;
uniform float spread;
uniform vec3 gravity;
uniform vec3 wind;
uniform float drag;
uniform float lifetime_jitter;
uniform vec4 color : hint_color;
uniform sampler2D color_ramp : hint_albedo;
uniform bool align_to_velocity;

const float TAU = 6.2831853;

// Under drag, how far a unit of speed (x) and a unit of acceleration (y) carry a particle.
vec2 carry(float time) {
	float decay = drag * time;
	if (decay < 0.02) {
		// The exact form cancels away its digits here.
		return vec2(time * (1.0 - decay / 2.0), time * time * (0.5 - decay / 6.0));
	}
	float coast = (1.0 - exp(-decay)) / drag;
	return vec2(coast, (time - coast) / drag);
}

uint scramble(uint bits) {
	uint mixed = (bits ^ (bits >> uint(16))) * uint(569420461);
	mixed = (mixed ^ (mixed >> uint(15))) * uint(1935289751);
	return mixed ^ (mixed >> uint(15));
}

// From 0 to 1. A particle gets the same number from the same draw all its life.
float random(uint particle, int draw) {
	return float(scramble(particle + uint(draw)) >> uint(8)) / 16777216.0;
}

// About the emitter's z.
vec3 launch_heading(uint particle) {
	float along = mix(1.0, cos(spread), random(particle, 2));
	float across = sqrt(max(1.0 - along * along, 0.0));
	float angle = TAU * random(particle, 3);
	return vec3(across * cos(angle), across * sin(angle), along);
}

mat4 with_y_along(mat4 pose, vec3 velocity) {
	vec3 y = normalize(velocity);
	vec3 x = normalize(cross(y, abs(y.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
	return mat4(vec4(x, 0.0), vec4(y, 0.0), vec4(cross(x, y), 0.0), pose[3]);
}

void vertex() {
	uint particle = scramble(NUMBER + scramble(RANDOM_SEED));
	if (RESTART) {
		vec2 spot = (vec2(random(particle, 0), random(particle, 1)) - 0.5) * size;
		TRANSFORM[3] = EMISSION_TRANSFORM * vec4(spot, 0.0, 1.0);
		vec3 heading = (EMISSION_TRANSFORM * vec4(launch_heading(particle), 0.0)).xyz;
		VELOCITY = heading * speed * (1.0 - speed_jitter * random(particle, 4)) + wind;
	}
	vec2 carried = carry(DELTA);
	TRANSFORM[3].xyz += wind * DELTA + (VELOCITY - wind) * carried.x + gravity * carried.y;
	VELOCITY = wind + (VELOCITY - wind) * exp(-drag * DELTA) + gravity * carried.x;
	CUSTOM.w = length(VELOCITY);
	if (align_to_velocity && CUSTOM.w > 0.01) {
		TRANSFORM = with_y_along(TRANSFORM, VELOCITY);
	}

	CUSTOM.y += DELTA / (LIFETIME * (1.0 - lifetime_jitter * random(particle, 5)));
	ACTIVE = CUSTOM.y <= 1.0;
	float ramp_inset = 0.5 / float(textureSize(color_ramp, 0).x);
	vec2 ramp_place = vec2(clamp(CUSTOM.y, ramp_inset, 1.0 - ramp_inset), 0.5);
	COLOR = color * textureLod(color_ramp, ramp_place, 0.0);
}
