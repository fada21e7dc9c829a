// Tests each step of a particle against the depth map, and responds to what it meets.
// process_shader.gd puts a shader that moves particles in place of the two marks below, so all
// names that it could see begin with "scree".
shader_type particles;
render_mode disable_velocity;

uniform sampler2D scree_map;
uniform mat4 scree_to_map; // From the world to (u, v, depth), each from 0 to 1.
uniform vec3 scree_extent; // The map's width, height and depth, in texels.

uniform mat4 scree_emitter;
uniform vec3 scree_emitter_velocity;
uniform int scree_response;
uniform float scree_restitution;
uniform float scree_friction;
uniform float scree_splash_lifetime;
uniform bool scree_cull_outside;
uniform int scree_trail = 1; // This many particles in a row share one path.

// See field.gd.
uniform bool scree_endless;
uniform mat4 scree_window;
uniform vec2 scree_sides;
uniform vec3 scree_travel_in_tiles;
const float SCREE_COPIES = 20.0;
const int SCREE_CATCH_UP_STEPS = 16;

// Responses.
const int SCREE_STICK = 1;
const int SCREE_BOUNCE = 2;
const int SCREE_SCATTER = 4;
const int SCREE_SPLASH = 5;

// A particle's state.
const int SCREE_FLYING = 0;
const int SCREE_STUCK = 1;
const int SCREE_SPLASHING = 2;
const int SCREE_LANDED = 3; // It is drawn once more, so even fast rain is seen to reach the surface.
const int SCREE_GONE = 4;

// What a step meets.
const int SCREE_NOTHING = 0;
const int SCREE_SURFACE = 1;
const int SCREE_SIDE = 2; // The side of shelter: a wall, or the air under an eave.
const int SCREE_SHELTER = 3; // The step began in it.

// Lengths in the map are in texels.
const float SCREE_EMPTY = 1e9;
const float SCREE_MAX_SLOPE = 8.0;
const float SCREE_SKIN = 1.0; // Up to this far behind a surface counts as on it.
const float SCREE_LIFT = 0.01;

const int SCREE_MAX_CONTACTS = 4;
const vec3 SCREE_NOWHERE = vec3(0.0, -1e9, 0.0); // In the world, past any far plane.

vec3 scree_place_in_map(vec3 point) {
	return (scree_to_map * vec4(point, 1.0)).xyz * scree_extent;
}

bool scree_is_outside(vec3 place) {
	return any(lessThan(place.xy, vec2(0.0))) || any(greaterThanEqual(place, scree_extent));
}

float scree_depth_at(vec2 cell) {
	vec3 bytes = round(textureLod(scree_map, (cell + 0.5) / scree_extent.xy, 0.0).rgb * 255.0);
	float depth = dot(bytes, vec3(65536.0, 256.0, 1.0)) / 16777215.0;
	return depth < 0.999999 ? depth * scree_extent.z : SCREE_EMPTY;
}

// The gentler side is the one that is still this surface, and not a drop past its edge.
float scree_slope_along(vec2 cell, float depth, vec2 axis) {
	float before = depth - scree_depth_at(cell - axis);
	float after = scree_depth_at(cell + axis) - depth;
	float slope = abs(before) < abs(after) ? before : after;
	bool is_beam = abs(slope) > SCREE_MAX_SLOPE && before * after < 0.0;
	return is_beam ? 0.0 : clamp(slope, -SCREE_MAX_SLOPE, SCREE_MAX_SLOPE);
}

// Points out of the surface. Its z is -1, so a dot product with it is a height along the map.
vec3 scree_outward_at(vec2 cell, float depth) {
	return vec3(
			scree_slope_along(cell, depth, vec2(1.0, 0.0)), scree_slope_along(cell, depth, vec2(0.0, 1.0)), -1.0);
}

// Averages out the stairs of texels along a wall that runs aslant.
vec3 scree_side_normal(vec2 cell, float depth, vec2 entry) {
	vec2 away = vec2(0.0);
	for (int i = 0; i < 49; i++) {
		vec2 offset = vec2(float(i % 7 - 3), float(i / 7 - 3));
		if (dot(offset, offset) < 11.0 && scree_depth_at(cell + offset) > depth) {
			away += offset;
		}
	}
	return vec3(dot(away, entry) < 0.0 ? normalize(away) : -entry, 0.0);
}

// Walks the texels that a step crosses. `share` is how much of it comes before the contact, and
// `clearance` leads from there to just outside the surface.
int scree_cast_in_map(vec3 start, vec3 move, out float share, out vec3 normal, out vec3 clearance) {
	vec2 ahead = step(0.0, move.xy);
	vec2 heading = 2.0 * ahead - 1.0;
	vec2 pace = heading / max(abs(move.xy), 1e-9);
	vec2 enters = ((1.0 - ahead) * scree_extent.xy - start.xy) * pace;
	vec2 leaves = (ahead * scree_extent.xy - start.xy) * pace;
	float end = min(1.0, min(leaves.x, leaves.y));
	share = max(0.0, max(enters.x, enters.y));
	normal = vec3(0.0, 0.0, -1.0);
	clearance = vec3(0.0);

	// Begin a little behind, so that a step that ended right at a wall still meets its side.
	vec2 cell = floor(start.xy + move.xy * share - 0.5 * SCREE_LIFT * heading);
	cell = clamp(cell, vec2(0.0), scree_extent.xy - 1.0);
	vec2 entry = vec2(0.0);
	for (int i = 0; i < 2 * int(scree_extent.x) && share < end; i++) {
		vec2 exits = (cell + ahead - start.xy) * pace;
		float exit = clamp(min(exits.x, exits.y), share, end);
		vec3 from = start + move * share;
		float depth = scree_depth_at(cell);
		if (max(from.z, start.z + move.z * exit) > depth - SCREE_MAX_SLOPE) {
			vec3 outward = scree_outward_at(cell, depth);
			float height = dot(outward, from - vec3(cell + 0.5, depth));
			if (height < -SCREE_SKIN) {
				if (i == 0) {
					return SCREE_SHELTER;
				}
				normal = scree_side_normal(cell, from.z, entry);
				clearance = 0.5 * normal - SCREE_LIFT * vec3(entry, 0.0);
				return SCREE_SIDE;
			}
			float descent = -dot(outward, move);
			if (descent > 0.0 && height < descent * (exit - share)) {
				share += max(height, 0.0) / descent;
				normal = normalize(outward);
				clearance.z = min(height, 0.0) - SCREE_LIFT;
				return SCREE_SURFACE;
			}
		}
		entry = exits.x < exits.y ? vec2(heading.x, 0.0) : vec2(0.0, heading.y);
		cell += entry;
		share = exit;
	}
	share = 1.0;
	return SCREE_NOTHING;
}

// Moves `point` by `move`, or as far as the first contact. Vectors are in world axes.
int scree_travel(inout vec3 point, vec3 move, out float share, out vec3 normal) {
	mat3 turn = mat3(scree_to_map[0].xyz * scree_extent, scree_to_map[1].xyz * scree_extent,
			scree_to_map[2].xyz * scree_extent);
	vec3 clearance;
	int met = scree_cast_in_map(scree_place_in_map(point), turn * move, share, normal, clearance);
	// `turn` scales all axes alike, so its transpose undoes it but for that scale.
	point += move * share + clearance * turn / dot(turn[0], turn[0]);
	normal = normalize(normal * turn);
	return met;
}

bool scree_has_lost_its_surface(vec3 point) {
	vec3 place = scree_place_in_map(point);
	if (scree_is_outside(place)) {
		return false;
	}
	vec2 cell = floor(place.xy);
	float depth = scree_depth_at(cell);
	return depth == SCREE_EMPTY || dot(scree_outward_at(cell, depth), place - vec3(cell + 0.5, depth)) > SCREE_SKIN;
}

uint scree_scramble(uint bits) {
	uint mixed = (bits ^ (bits >> uint(16))) * uint(569420461);
	mixed = (mixed ^ (mixed >> uint(15))) * uint(1935289751);
	return mixed ^ (mixed >> uint(15));
}

// From 0 to 1. A particle gets the same number from the same draw all its life.
float scree_random(uint particle, int draw) {
	return float(scree_scramble(particle + uint(draw)) >> uint(8)) / 16777216.0;
}

// A cosine-weighted direction about `normal`.
vec3 scree_scatter(vec3 normal, uint dice) {
	float z = 2.0 * scree_random(dice, 0) - 1.0;
	float angle = 6.2831853 * scree_random(dice, 1);
	return normalize(normal + 0.999 * vec3(sqrt(1.0 - z * z) * vec2(cos(angle), sin(angle)), z));
}

vec3 scree_slide(vec3 velocity, vec3 normal) {
	float pressed = max(-dot(velocity, normal), 0.0);
	vec3 along = velocity + normal * pressed;
	return along * max(1.0 - scree_friction * pressed / max(length(along), 1e-6), 0.0);
}

// Takes a step that would `move` the particle, and add `gain` to its velocity, if it met nothing.
// Returns the contact that ended the flight, if one did. `left` is the share of the step after it.
int scree_fly(inout vec3 point, inout vec3 velocity, vec3 move, vec3 gain, float time, uint dice,
		out vec3 normal, out float left) {
	left = 1.0;
	vec3 ahead = move;
	// A sliding particle's velocity already has the whole step's forces in it.
	bool sliding = false;
	for (int contact = 0; contact < SCREE_MAX_CONTACTS; contact++) {
		float share;
		int met = scree_travel(point, ahead, share, normal);
		velocity += sliding ? vec3(0.0) : gain * left * share;
		left *= 1.0 - share;
		bool goes_on = scree_response >= SCREE_BOUNCE && scree_response <= SCREE_SCATTER;
		if (met == SCREE_NOTHING || met == SCREE_SHELTER || !goes_on) {
			return met;
		}
		float closing = -dot(velocity, normal);
		vec3 along = (velocity + normal * closing) * (1.0 - scree_friction);
		// A hop that the forces would undo within a step has died down.
		float least_hop = abs(dot(gain, normal));
		bool hops = closing * scree_restitution > least_hop;
		if (hops && scree_response == SCREE_BOUNCE) {
			velocity = along + normal * closing * scree_restitution;
		} else if (hops && scree_response == SCREE_SCATTER) {
			velocity = scree_scatter(normal, dice + uint(2 * contact)) * length(velocity) * scree_restitution;
		} else {
			// Only a landing, and not a slide's own pressing, takes a share of the speed.
			velocity = closing > 2.0 * least_hop + 0.35 * length(velocity) ? along : velocity;
			velocity = scree_slide(sliding ? velocity : velocity + gain * left, normal);
			sliding = true;
		}
		ahead = (sliding ? velocity : velocity + 0.5 * gain * left) * time * left;
	}
	return SCREE_NOTHING;
}

// The motion may use all of CUSTOM, so what this shader remembers goes in the lowest 13 bits of each
// channel of COLOR. That leaves the precision of a half float. `age` is a share of the lifetime.
vec4 scree_remember(vec4 colour, float age, int copy, int state) {
	int ticks = int(clamp(age, 0.0, 2.0) * 16777216.0 + 0.5);
	// Rounded, and kept from zero, as a GPU may flush the bits of a tiny number.
	uvec4 bits = (floatBitsToUint(max(colour, vec4(1e-9))) + uvec4(uint(4096))) >> uint(13);
	return uintBitsToFloat((bits << uint(13)) | uvec4(ivec4(ticks >> 13, ticks & 8191, copy, state)));
}

// Which copy of a particle is in the window, from its place in tiles.
int scree_copy_at(vec3 tiles) {
	vec3 copy = mod(floor(tiles) + 0.5, SCREE_COPIES) - 0.5;
	return scree_endless ? int(round(copy.x + SCREE_COPIES * (copy.y + SCREE_COPIES * copy.z))) : 0;
}

// Moves a birthplace across the window, to its copy there.
vec3 scree_in_window(vec3 point, vec3 tiles) {
	float height = dot(point - scree_window[3].xyz, scree_window[2].xyz);
	return (scree_window * vec4((fract(tiles.xy) - 0.5) * scree_sides, height, 1.0)).xyz;
}

// The axes of `held`, with the lengths of those of `fresh`.
mat4 scree_resized(mat4 held, mat4 fresh) {
	return mat4(held[0] * length(fresh[0]) / max(length(held[0]), 1e-9),
			held[1] * length(fresh[1]) / max(length(held[1]), 1e-9),
			held[2] * length(fresh[2]) / max(length(held[2]), 1e-9), held[3]);
}

// MOTION'S GLOBALS

void vertex() {
	ivec4 scree_memory = ivec4(floatBitsToUint(COLOR) & uvec4(uint(8191)));
	float scree_age = RESTART ? 0.0 : float(scree_memory.x * 8192 + scree_memory.y) / 16777216.0;
	scree_age += DELTA / LIFETIME;
	int scree_state = RESTART ? SCREE_FLYING : scree_memory.w;
	uint scree_dice = scree_scramble(NUMBER / uint(scree_trail) + scree_scramble(~RANDOM_SEED));
	vec3 scree_tiles = vec3(scree_random(scree_dice, 0), scree_random(scree_dice, 1),
			scree_random(scree_dice, 2)) - scree_travel_in_tiles;
	int scree_copy = scree_copy_at(scree_tiles);

	// Step 0 is the birth, which takes no time. Another copy lives its whole life again.
	bool scree_again = !RESTART && scree_copy != scree_memory.z;
	int scree_steps = 1;
	float scree_span = DELTA;
	if (scree_again) {
		scree_steps = clamp(int(15.0 * scree_age * LIFETIME), 1, SCREE_CATCH_UP_STEPS);
		scree_span = scree_age * LIFETIME / float(scree_steps);
		scree_state = SCREE_FLYING;
		TRANSFORM = mat4(1.0);
		VELOCITY = vec3(0.0);
		CUSTOM = vec4(0.0);
		COLOR = vec4(1.0);
	}
	mat4 scree_emission = scree_emitter;
	int scree_first = RESTART || scree_again ? 0 : 1;
	for (int scree_step = scree_first; scree_step <= scree_steps; scree_step++) {
		bool scree_restart = scree_step == 0;
		float scree_delta = scree_restart ? 0.0 : scree_span;
		if (scree_state >= SCREE_SPLASHING) {
			// A splash keeps its rate of progress in VELOCITY.x.
			CUSTOM.w -= VELOCITY.x * scree_delta;
			scree_state = scree_state == SCREE_SPLASHING && CUSTOM.w > -2.0 ? SCREE_SPLASHING : SCREE_GONE;
			continue;
		}
		mat4 scree_before = TRANSFORM;
		vec3 scree_velocity = VELOCITY;
		float scree_spin = CUSTOM.x;

		// MOTION

		vec3 scree_point = scree_before[3].xyz;
		if (scree_restart) {
			// DELTA is the time since birth, when the emitter was further back.
			TRANSFORM[3].xyz = scree_endless ? scree_in_window(TRANSFORM[3].xyz, scree_tiles)
					: TRANSFORM[3].xyz - scree_emitter_velocity * DELTA;
		} else if (scree_state == SCREE_STUCK && !scree_has_lost_its_surface(scree_point)) {
			TRANSFORM = scree_resized(scree_before, TRANSFORM);
			VELOCITY = vec3(0.0);
			CUSTOM.x = scree_spin;
		} else {
			vec3 scree_normal;
			float scree_left;
			int scree_met = scree_fly(scree_point, scree_velocity, TRANSFORM[3].xyz - scree_point,
					VELOCITY - scree_velocity, scree_delta, scree_dice + uint(scree_age * 65536.0) * uint(8),
					scree_normal, scree_left);
			TRANSFORM[3].xyz = scree_point;
			VELOCITY = scree_velocity;
			scree_state = scree_met == SCREE_NOTHING ? SCREE_FLYING : SCREE_GONE;
			if (scree_met == SCREE_SURFACE && scree_response == SCREE_STICK) {
				scree_state = SCREE_STUCK;
				VELOCITY = vec3(0.0);
			} else if (scree_met == SCREE_SURFACE && scree_response == SCREE_SPLASH) {
				// It must be over before Godot takes the particle for a new birth.
				float scree_since = scree_left * scree_delta;
				float scree_rest = (1.0 - scree_age) * LIFETIME + float(scree_steps - scree_step) * scree_delta;
				float scree_rate = 1.0 / max(min(scree_splash_lifetime, scree_rest + scree_since), 1e-4);
				scree_state = scree_since * scree_rate < 1.0 ? SCREE_SPLASHING : SCREE_GONE;
				CUSTOM = vec4(scree_normal * max(length(scree_velocity), 1e-3), -1.0 - scree_since * scree_rate);
				VELOCITY = vec3(scree_rate, 0.0, 0.0);
			} else if (scree_met == SCREE_SURFACE && !scree_again) {
				scree_state = SCREE_LANDED;
			}
		}
		scree_state = ACTIVE ? scree_state : SCREE_GONE;
	}

	// The map is a frame behind an emitter that has jumped.
	if (scree_cull_outside && !RESTART && scree_is_outside(scree_place_in_map(TRANSFORM[3].xyz))) {
		scree_state = SCREE_GONE;
	}
	if (scree_state == SCREE_GONE) {
		// It waits out of sight. In endless weather its next copy may be in the open, and Godot puts an
		// inactive particle at the world's origin, where a billboard shows at full size.
		ACTIVE = true;
		TRANSFORM = mat4(vec4(0.0), vec4(0.0), vec4(0.0), vec4(SCREE_NOWHERE, 1.0));
		CUSTOM = vec4(0.0);
	} else if (scree_state == SCREE_SPLASHING) {
		TRANSFORM = mat4(vec4(0.0), vec4(0.0), vec4(0.0), TRANSFORM[3]);
	}
	COLOR = scree_remember(COLOR, scree_age, scree_copy, scree_state);
}
