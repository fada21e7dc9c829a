// Emits and moves particles, and tests each step against the depth map.
// CUSTOM.y is the share of its life that a particle has lived, and CUSTOM.w is its speed.
shader_type particles;
render_mode disable_velocity;

uniform sampler2D scree_map;
uniform mat4 scree_to_map; // From the world to (u, v, depth), each from 0 to 1.
uniform vec3 scree_extent; // The map's width, height and depth, in texels.

uniform mat4 emitter;
uniform vec3 emitter_velocity;
uniform float size;
uniform float speed;
uniform float speed_jitter;
uniform float spread;
uniform vec3 gravity;
uniform vec3 wind;
uniform float drag;
uniform float lifetime_jitter;
uniform int response;
uniform float restitution;
uniform float friction;
uniform bool cull_outside;
uniform vec4 color : hint_color;
uniform sampler2D color_ramp : hint_albedo;
uniform bool align_to_velocity;

const int STICK = 1;
const int BOUNCE = 2;

// What a step meets.
const int NOTHING = 0;
const int SURFACE = 1;
const int SIDE = 2; // The side of shelter: a wall, or the air under an eave.
const int SHELTER = 3; // The step began in it.

// Lengths in the map are in texels.
const float EMPTY = 1e9;
const float MAX_SLOPE = 8.0;
const float SKIN = 1.0; // Up to this far behind a surface counts as on it.
const float LIFT = 0.01;

const int MAX_CONTACTS = 4;
const float STUCK = -1.0; // In place of the speed.
const float TAU = 6.2831853;

vec3 place_in_map(vec3 point) {
	return (scree_to_map * vec4(point, 1.0)).xyz * scree_extent;
}

bool is_outside(vec3 place) {
	return any(lessThan(place.xy, vec2(0.0))) || any(greaterThanEqual(place, scree_extent));
}

float depth_at(vec2 cell) {
	vec3 bytes = round(textureLod(scree_map, (cell + 0.5) / scree_extent.xy, 0.0).rgb * 255.0);
	float depth = dot(bytes, vec3(65536.0, 256.0, 1.0)) / 16777215.0;
	return depth < 0.999999 ? depth * scree_extent.z : EMPTY;
}

// The gentler side is the one that is still this surface, and not a drop past its edge.
float slope_along(vec2 cell, float depth, vec2 axis) {
	float before = depth - depth_at(cell - axis);
	float after = depth_at(cell + axis) - depth;
	float slope = abs(before) < abs(after) ? before : after;
	bool is_beam = abs(slope) > MAX_SLOPE && before * after < 0.0;
	return is_beam ? 0.0 : clamp(slope, -MAX_SLOPE, MAX_SLOPE);
}

// Points out of the surface. Its z is -1, so a dot product with it is a height along the map.
vec3 outward_at(vec2 cell, float depth) {
	return vec3(
			slope_along(cell, depth, vec2(1.0, 0.0)), slope_along(cell, depth, vec2(0.0, 1.0)), -1.0);
}

// Averages out the stairs of texels along a wall that runs aslant.
vec3 side_normal(vec2 cell, float depth, vec2 entry) {
	vec2 away = vec2(0.0);
	for (int i = 0; i < 49; i++) {
		vec2 offset = vec2(float(i % 7 - 3), float(i / 7 - 3));
		if (dot(offset, offset) < 11.0 && depth_at(cell + offset) > depth) {
			away += offset;
		}
	}
	return vec3(dot(away, entry) < 0.0 ? normalize(away) : -entry, 0.0);
}

// Walks the texels that a step crosses. `share` is how much of it comes before the contact, and
// `clearance` leads from there to just outside the surface.
int cast_in_map(vec3 start, vec3 move, out float share, out vec3 normal, out vec3 clearance) {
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
	vec2 cell = floor(start.xy + move.xy * share - 0.5 * LIFT * heading);
	cell = clamp(cell, vec2(0.0), scree_extent.xy - 1.0);
	vec2 entry = vec2(0.0);
	for (int i = 0; i < 2 * int(scree_extent.x) && share < end; i++) {
		vec2 exits = (cell + ahead - start.xy) * pace;
		float exit = clamp(min(exits.x, exits.y), share, end);
		vec3 from = start + move * share;
		float depth = depth_at(cell);
		if (max(from.z, start.z + move.z * exit) > depth - MAX_SLOPE) {
			vec3 outward = outward_at(cell, depth);
			float height = dot(outward, from - vec3(cell + 0.5, depth));
			if (height < -SKIN) {
				if (i == 0) {
					return SHELTER;
				}
				normal = side_normal(cell, from.z, entry);
				clearance = 0.5 * normal - LIFT * vec3(entry, 0.0);
				return SIDE;
			}
			float descent = -dot(outward, move);
			if (descent > 0.0 && height < descent * (exit - share)) {
				share += max(height, 0.0) / descent;
				normal = normalize(outward);
				clearance.z = min(height, 0.0) - LIFT;
				return SURFACE;
			}
		}
		entry = exits.x < exits.y ? vec2(heading.x, 0.0) : vec2(0.0, heading.y);
		cell += entry;
		share = exit;
	}
	share = 1.0;
	return NOTHING;
}

// Moves `point` by `move`, or as far as the first contact. Vectors are in world axes.
int travel(inout vec3 point, vec3 move, out float share, out vec3 normal) {
	mat3 turn = mat3(scree_to_map[0].xyz * scree_extent, scree_to_map[1].xyz * scree_extent,
			scree_to_map[2].xyz * scree_extent);
	vec3 clearance;
	int met = cast_in_map(place_in_map(point), turn * move, share, normal, clearance);
	// `turn` scales all axes alike, so its transpose undoes it but for that scale.
	point += move * share + clearance * turn / dot(turn[0], turn[0]);
	normal = normalize(normal * turn);
	return met;
}

bool has_lost_its_surface(vec3 point) {
	vec3 place = place_in_map(point);
	if (is_outside(place)) {
		return false;
	}
	vec2 cell = floor(place.xy);
	float depth = depth_at(cell);
	return depth == EMPTY || dot(outward_at(cell, depth), place - vec3(cell + 0.5, depth)) > SKIN;
}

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

vec3 move_over(vec3 velocity, float time) {
	vec2 carried = carry(time);
	return wind * time + (velocity - wind) * carried.x + gravity * carried.y;
}

vec3 velocity_after(vec3 velocity, float time) {
	return wind + (velocity - wind) * exp(-drag * time) + gravity * carry(time).x;
}

vec3 slide(vec3 velocity, vec3 normal) {
	float pressed = max(-dot(velocity, normal), 0.0);
	vec3 along = velocity + normal * pressed;
	return along * max(1.0 - friction * pressed / max(length(along), 1e-6), 0.0);
}

// Returns the contact that ended the flight, if one did.
int fly(inout vec3 point, inout vec3 velocity, float time) {
	float left = time;
	// A sliding particle's velocity already has the whole step's forces in it.
	bool sliding = false;
	for (int contact = 0; contact < MAX_CONTACTS; contact++) {
		float share;
		vec3 normal;
		int met = travel(point, sliding ? velocity * left : move_over(velocity, left), share, normal);
		if (!sliding) {
			velocity = velocity_after(velocity, left * share);
		}
		if (met == NOTHING || met == SHELTER || response != BOUNCE) {
			return met;
		}
		left *= 1.0 - share;
		float closing = -dot(velocity, normal);
		// A bounce that gravity would undo within a step has died down.
		if (closing * restitution > abs(dot(gravity, normal)) * time) {
			velocity = (velocity + normal * closing) * (1.0 - friction) + normal * closing * restitution;
		} else {
			velocity = slide(sliding ? velocity : velocity_after(velocity, left), normal);
			sliding = true;
		}
	}
	return NOTHING;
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

vec3 launch_velocity(uint particle) {
	float along = mix(1.0, cos(spread), random(particle, 2));
	float across = sqrt(max(1.0 - along * along, 0.0));
	float angle = TAU * random(particle, 3);
	vec3 heading = (emitter * vec4(across * cos(angle), across * sin(angle), along, 0.0)).xyz;
	return heading * speed * (1.0 - speed_jitter * random(particle, 4)) + wind;
}

mat4 with_y_along(mat4 pose, vec3 velocity) {
	vec3 y = normalize(velocity);
	vec3 x = normalize(cross(y, abs(y.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
	return mat4(vec4(x, 0.0), vec4(y, 0.0), vec4(cross(x, y), 0.0), pose[3]);
}

void vertex() {
	uint particle = scramble(NUMBER + scramble(RANDOM_SEED));
	vec3 point = TRANSFORM[3].xyz;
	if (RESTART) {
		vec2 spot = (vec2(random(particle, 0), random(particle, 1)) - 0.5) * size;
		// DELTA is the time since birth, when the emitter was further back.
		point = (emitter * vec4(spot, 0.0, 1.0)).xyz - emitter_velocity * DELTA;
		VELOCITY = launch_velocity(particle);
	}
	CUSTOM.y += DELTA / (LIFETIME * (1.0 - lifetime_jitter * random(particle, 5)));

	int met = NOTHING;
	if (CUSTOM.w != STUCK || has_lost_its_surface(point)) {
		vec3 velocity = VELOCITY;
		met = fly(point, velocity, DELTA);
		VELOCITY = velocity;
		CUSTOM.w = length(velocity);
		if (align_to_velocity && CUSTOM.w > 0.01) {
			TRANSFORM = with_y_along(TRANSFORM, velocity);
		}
	}
	TRANSFORM[3].xyz = point;
	float ramp_inset = 0.5 / float(textureSize(color_ramp, 0).x);
	vec2 ramp_place = vec2(clamp(CUSTOM.y, ramp_inset, 1.0 - ramp_inset), 0.5);
	COLOR = color * textureLod(color_ramp, ramp_place, 0.0);

	if (met == SURFACE && response == STICK) {
		VELOCITY = vec3(0.0);
		CUSTOM.w = STUCK;
	} else if (met == SURFACE) {
		// Godot draws it once more, so even fast rain is seen to reach the surface.
		ACTIVE = false;
	}
	// The map is a frame behind an emitter that has jumped.
	bool strayed = cull_outside && !RESTART && is_outside(place_in_map(point));
	if (met == SIDE || met == SHELTER || strayed || CUSTOM.y > 1.0) {
		ACTIVE = false;
		TRANSFORM = mat4(0.0);
	}
}
