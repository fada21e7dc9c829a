// Tests a particle's step against a map from scree::occlusion::Scene::exportMap(), by the same rules
// as the library (docs/occlusion.md). Include it in any stage, in GLSL 3.30 or ES 3.00 and later.
//
//   bool screeCast(map, from, to, margin, out hit)   The first hit on the way, if there is one.
//   bool screeSheltered(map, point)                  Whether a surface lies in front of the point.
//
// `map` is the exported RGBA32F texture, with nearest filtering. Positions are metres from the origin
// given to exportMap(). Other names in this file are private to it.
#ifndef SCREE_OCCLUSION_GLSL
#define SCREE_OCCLUSION_GLSL

struct ScreeHit {
    highp float share;  // Of the step, up to the hit.
    highp vec3 point;
    highp vec3 normal;
    highp vec3 restart;  // Just off the surface: go on from here after a bounce.
    bool onSurface;      // False at the side of a shelter, where there is nothing to see.
    bool buried;         // The step began deep inside. Remove the particle.
};

// Map space is in texels: x and y across the picture, and z into it.
struct ScreeFrame {
    highp mat3 turn;  // map = world * turn + shift
    highp vec3 shift;
    highp vec2 corner;  // Of the square that is in use.
    highp float resolution;
    highp float start;
    int side;
    bool collides;
    highp float texel;
};

struct ScreePatch {
    highp vec3 normal;
    highp float top;
    highp float back;
    highp float front;
    highp float rear;
    highp vec4 edges;  // Their normal, and the least and the most along it.
};

// A step's stretch within one texel, from the texel's centre.
struct ScreeStretch {
    highp vec3 from;
    highp vec3 way;
    highp float first;
    highp float last;
    highp vec3 wall;  // The side that it came through; zero where the step begins.
    highp vec4 texel;
    highp vec4 behind;  // The texel that it came from, or one with no patches.
};

struct ScreeClipper {
    highp vec3 begin;
    highp vec3 end;
    highp float enter;
    highp float leave;
    highp vec3 normal;
    int entry;
};

const int kScreeStart = 0;
const int kScreeSide = 1;
const int kScreeCap = 2;
const int kScreeFace = 3;
const highp float kScreeFar = 1e30;
const highp float kScreeGentle = 0.3;
const highp float kScreeShallow = 1.0;
const highp float kScreeSmooth = 0.7;

highp vec4 screePixel(highp sampler2D map, highp int number) {
    highp int width = textureSize(map, 0).x;
    return texelFetch(map, ivec2(number % width, number / width), 0);
}

ScreeFrame screeFrame(highp sampler2D map) {
    highp vec4 x = screePixel(map, 0);
    highp vec4 y = screePixel(map, 1);
    highp vec4 z = screePixel(map, 2);
    highp vec4 square = screePixel(map, 3);
    highp vec4 rest = screePixel(map, 4);
    return ScreeFrame(mat3(x.xyz, y.xyz, z.xyz), vec3(x.w, y.w, z.w), square.xy, square.z, square.w,
                      int(rest.x), rest.y > 0.5, rest.z);
}

// x and y are its first patch's pixel, z is the number of patches, and w their least depth.
highp vec4 screeTexel(highp sampler2D map, ScreeFrame frame, highp ivec2 texel) {
    return screePixel(map, 5 + texel.y * frame.side + texel.x);
}

ScreePatch screePatch(highp sampler2D map, highp vec4 texel, int index) {
    highp int first = int(texel.x) * 4096 + int(texel.y) + 3 * index;
    highp vec4 bounds = screePixel(map, first + 1);
    return ScreePatch(screePixel(map, first).xyz, bounds.x, bounds.y, bounds.z, bounds.w,
                      screePixel(map, first + 2));
}

// Keeps the part where dot(outwards, point) <= offset. Returns whether any is left.
bool screeKeep(inout ScreeClipper clipper, highp vec3 outwards, highp float offset, int entry) {
    highp float before = dot(outwards, clipper.begin) - offset;
    highp float after = dot(outwards, clipper.end) - offset;
    if ((before > 0.0) == (after > 0.0)) return before <= 0.0;
    highp float share = before / (before - after);
    if (after > 0.0) {
        clipper.leave = min(clipper.leave, share);
    } else if (share >= clipper.enter) {
        clipper.enter = share;
        clipper.normal = outwards;
        clipper.entry = entry;
    }
    return clipper.enter <= clipper.leave;
}

bool screeClip(inout ScreeClipper clipper, ScreePatch piece, bool collides, highp float margin) {
    highp vec3 normal = piece.normal;
    highp float swell = margin * -normal.z;
    if (!screeKeep(clipper, vec3(0, 0, -1), margin - piece.top, kScreeCap)) return false;
    if (!screeKeep(clipper, normal, piece.front + swell, kScreeFace)) return false;
    if (!screeKeep(clipper, vec3(piece.edges.xy, 0), piece.edges.w, kScreeSide)) return false;
    if (!screeKeep(clipper, vec3(-piece.edges.xy, 0), -piece.edges.z, kScreeSide)) return false;
    if (collides) {
        return screeKeep(clipper, vec3(0, 0, 1), piece.back + margin, kScreeCap) &&
               screeKeep(clipper, -normal, swell - piece.rear, kScreeFace);
    }
    highp vec3 sideways = vec3(normal.xy, 0);
    return screeKeep(clipper, sideways, piece.front - normal.z * piece.back, kScreeSide) &&
           screeKeep(clipper, -sideways, normal.z * piece.top - piece.rear, kScreeSide);
}

// At a lip between two patches of a curved surface: the side on which the point has come along.
highp float screeSideAtLip(highp sampler2D map, int own, highp vec3 normal, ScreeStretch stretch,
                           highp vec3 point, highp float margin) {
    highp float side = 0.0;
    highp float least = kScreeShallow;
    for (int index = -int(stretch.behind.z); index < int(stretch.texel.z); ++index) {
        ScreePatch other = index < 0 ? screePatch(map, stretch.behind, index + int(stretch.behind.z))
                                     : screePatch(map, stretch.texel, index);
        highp vec3 place = index < 0 ? point - stretch.wall : point;
        highp float alike = dot(normal, other.normal);
        highp float offset = dot(other.normal, place);
        highp float gap = max(offset - other.front, other.rear - offset);
        highp float across = dot(other.edges.xy, place.xy);
        if (index == own || abs(alike) < kScreeSmooth || gap <= 0.0 ||
            gap + margin * other.normal.z >= least || across < other.edges.z ||
            across > other.edges.w || max(abs(place.x), abs(place.y)) > 0.5 ||
            max(other.top - place.z, place.z - other.back) > kScreeShallow + margin) {
            continue;
        }
        least = gap + margin * other.normal.z;
        side = (offset > other.front) == (alike > 0.0) ? 1.0 : -1.0;
    }
    return side;
}

bool screeIsAtFront(highp sampler2D map, int index, ScreePatch piece, ScreeStretch stretch,
                    highp vec3 point, highp vec3 entry, highp float margin) {
    if (entry != vec3(0)) {
        highp float lip =
            screeSideAtLip(map, index, piece.normal, stretch, point + entry * exp2(-8.0), margin);
        if (lip != 0.0) return lip > 0.0;
        highp float squarely = dot(entry, piece.normal);
        if (abs(squarely) >= kScreeSmooth) return squarely > 0.0;
    }
    highp float offset = dot(piece.normal, point);
    highp float lean = (offset - piece.rear) - (piece.front - offset);
    highp float tie = exp2(-15.0) + abs(offset) * exp2(-22.0);
    return (abs(lean) > tie ? lean : dot(piece.normal, stretch.way)) >= 0.0;
}

// In map space. For now, `point` holds the normal of the face entered, and `restart` the lift out
// to the surface.
bool screeMeet(highp sampler2D map, int index, ScreeStretch stretch, bool collides,
               highp float margin, out ScreeHit hit) {
    ScreePatch piece = screePatch(map, stretch.texel, index);
    ScreeClipper clipper = ScreeClipper(
        stretch.from + stretch.way * stretch.first, stretch.from + stretch.way * stretch.last, 0.0,
        1.0, stretch.wall, stretch.wall == vec3(0) ? kScreeStart : kScreeSide);
    bool meets = screeClip(clipper, piece, collides, margin);
    if (clipper.entry == kScreeSide) clipper.normal = normalize(clipper.normal);
    hit = ScreeHit(stretch.first + (stretch.last - stretch.first) * clipper.enter, clipper.normal,
                   clipper.normal, vec3(0), true, false);
    highp vec3 point = stretch.from + stretch.way * hit.share;
    bool inShadow = !collides && point.z > piece.back + kScreeShallow;
    hit.onSurface = !inShadow;
    if (!meets || clipper.entry == kScreeFace) return meets;

    highp float facing = -piece.normal.z;
    bool starts = clipper.entry == kScreeStart;
    bool gentle = facing >= kScreeGentle;
    bool atFront = (!collides && gentle) ||
                   screeIsAtFront(map, index, piece, stretch, point, clipper.normal, margin);
    bool onFlank = !collides && !atFront;
    highp vec3 face = atFront ? piece.normal : -piece.normal;
    highp float offset = dot(piece.normal, vec3(point.xy, onFlank ? piece.top : point.z));
    highp float inCore = atFront ? piece.front - offset : offset - piece.rear;
    highp float under = onFlank ? inCore : inCore + margin * facing;

    if (starts && (inCore > kScreeShallow || (!collides && !gentle))) {
        hit = ScreeHit(0.0, vec3(0), vec3(0, 0, -1), vec3(0), false, true);
        return true;
    }
    if ((starts || inCore < 0.0) && dot(face, stretch.way) >= 0.0) return false;
    if (starts || (!inShadow && under <= kScreeShallow * (gentle ? facing : 1.0))) {
        hit.normal = onFlank ? normalize(vec3(face.xy, 0)) : face;
        highp vec3 way = gentle ? vec3(0, 0, 1) : hit.normal;
        hit.restart = way * (under / dot(way, face));
        hit.onSurface = true;
    }
    return true;
}

bool screeComesBefore(ScreeHit a, ScreeHit b, highp vec3 way) {
    highp vec3 gap = abs(way * (a.share - b.share));
    if (max(gap.x, max(gap.y, gap.z)) > exp2(-11.0)) return a.share < b.share;
    return a.buried != b.buried ? a.buried : a.restart == vec3(0) && b.restart != vec3(0);
}

bool screeMeetAny(highp sampler2D map, ScreeStretch stretch, bool collides, highp float margin,
                  inout ScreeHit first) {
    highp vec4 texel = stretch.texel;
    bool found = false;
    for (int index = 0; index < int(texel.z); ++index) {
        ScreeHit hit;
        if (!screeMeet(map, index, stretch, collides, margin, hit)) continue;
        highp float share = found ? min(hit.share, first.share) : hit.share;
        if (!found || screeComesBefore(hit, first, stretch.way)) first = hit;
        first.share = share;
        found = true;
    }
    if (!found || first.onSurface || first.buried) return found;
    // The side of a shadow is a real surface at those depths where a wall stands in it.
    highp float depth = stretch.from.z + stretch.way.z * first.share;
    for (int index = 0; index < int(texel.z); ++index) {
        ScreePatch piece = screePatch(map, texel, index);
        if (depth >= piece.top - margin && depth <= piece.back + kScreeShallow) first.onSurface = true;
    }
    return true;
}

// The shares of a step at which it enters and leaves a span along one axis.
highp vec2 screeWithin(highp float from, highp float way, highp float low, highp float high) {
    if (way == 0.0) return vec2(from >= low && from <= high ? -kScreeFar : kScreeFar, kScreeFar);
    highp vec2 shares = (vec2(low, high) - from) / way;
    return way > 0.0 ? shares : shares.yx;
}

highp float screeLeaves(highp float from, highp float way, highp int texel) {
    return way == 0.0 ? kScreeFar : (float(texel) + (way > 0.0 ? 1.0 : 0.0) - from) / way;
}

// Follows a step in map space through the texels that it crosses.
bool screeWalk(highp sampler2D map, ScreeFrame frame, highp vec3 from, highp vec3 way,
               highp float margin, inout ScreeHit hit) {
    ivec2 turns = ivec2(way.x > 0.0 ? 1 : -1, way.y > 0.0 ? 1 : -1);
    highp vec3 sideWall = vec3(-turns.x, 0, 0);
    highp vec3 endWall = vec3(0, -turns.y, 0);
    highp vec2 limit = frame.corner + frame.resolution;
    highp vec2 inX = screeWithin(from.x, way.x, frame.corner.x, limit.x);
    highp vec2 inY = screeWithin(from.y, way.y, frame.corner.y, limit.y);
    ScreeStretch stretch = ScreeStretch(from, way, max(max(inX.x, inY.x), 0.0), 0.0, vec3(0),
                                        vec4(0), vec4(0));
    highp float end = min(min(inX.y, inY.y), 1.0);
    if (stretch.first > end) return false;
    if (stretch.first > 0.0) stretch.wall = inX.x > inY.x ? sideWall : endWall;

    highp ivec2 at = ivec2(clamp(from.xy + way.xy * stretch.first, 0.0, float(frame.side - 1)));
    while (min(at.x, at.y) >= 0 && max(at.x, at.y) < frame.side) {
        highp vec2 leaves = vec2(screeLeaves(from.x, way.x, at.x), screeLeaves(from.y, way.y, at.y));
        stretch.last = max(stretch.first, min(min(leaves.x, leaves.y), end));
        stretch.behind = stretch.texel;
        stretch.texel = screeTexel(map, frame, at);
        if (from.z + way.z * (way.z > 0.0 ? stretch.last : stretch.first) + margin >= stretch.texel.w) {
            stretch.from = from - vec3(vec2(at) + 0.5, 0);
            if (screeMeetAny(map, stretch, frame.collides, margin, hit)) return true;
        }
        if (!(stretch.last < end)) break;
        stretch.first = stretch.last;
        stretch.wall = leaves.x < leaves.y ? sideWall : endWall;
        at += leaves.x < leaves.y ? ivec2(turns.x, 0) : ivec2(0, turns.y);
    }
    return false;
}

bool screeCast(highp sampler2D map, highp vec3 from, highp vec3 to, highp float margin,
               out ScreeHit hit) {
    ScreeFrame frame = screeFrame(map);
    hit = ScreeHit(1.0, to, vec3(0), to, false, false);
    highp vec3 start = from * frame.turn + frame.shift;
    if (!screeWalk(map, frame, start, (to - from) * frame.turn, margin / frame.texel, hit)) {
        return false;
    }
    highp mat3 toWorld = frame.turn * frame.texel;
    highp vec3 entry = toWorld * hit.point;
    highp vec3 lift = toWorld * hit.restart * frame.texel;
    hit.point = from + (to - from) * hit.share;
    hit.normal = toWorld * hit.normal;

    // Back along the step's own way, which is known to be free, and then over any lip.
    highp vec3 size = abs(hit.point);
    highp float skin = max(frame.texel / 256.0, 1e-6 * max(size.x, max(size.y, size.z)));
    highp float closing = dot(from - to, entry);
    hit.restart = hit.share * closing > skin ? hit.point - (to - from) * (skin / closing) : from;
    if (lift == vec3(0)) return true;
    lift += hit.normal * skin;
    start = hit.restart * frame.turn + frame.shift;
    ScreeHit block = hit;
    if (!screeWalk(map, frame, start, lift * frame.turn, margin / frame.texel, block)) {
        hit.restart += lift;
    } else if (entry != vec3(0)) {
        hit.normal = entry;
    }
    return true;
}

bool screeSheltered(highp sampler2D map, highp vec3 point) {
    ScreeFrame frame = screeFrame(map);
    highp vec3 place = point * frame.turn + frame.shift;
    highp vec2 inSquare = place.xy - frame.corner;
    if (min(inSquare.x, inSquare.y) < 0.0 || max(inSquare.x, inSquare.y) > frame.resolution) {
        return false;
    }
    highp ivec2 at = min(ivec2(place.xy), frame.side - 1);
    highp vec2 within = place.xy - (vec2(at) + 0.5);
    highp vec4 texel = screeTexel(map, frame, at);
    for (int index = 0; index < int(texel.z); ++index) {
        ScreePatch piece = screePatch(map, texel, index);
        highp float across = dot(piece.edges.xy, within);
        if (across < piece.edges.z || across > piece.edges.w) continue;
        highp float offset = dot(piece.normal.xy, within);
        highp float enter = max(piece.top, frame.start);
        highp float leave = piece.back;
        if (piece.normal.z < 0.0) {
            enter = max(enter, (piece.front - offset) / piece.normal.z);
            leave = min(leave, (piece.rear - offset) / piece.normal.z);
        } else if (offset < piece.rear || offset > piece.front) {
            continue;
        }
        if (enter <= leave && enter < place.z - 0.5) return true;
    }
    return false;
}

#endif
