#include "occlusion/map/cast.hpp"

#include <algorithm>

#include "occlusion/tuning.hpp"

namespace scree::occlusion {
namespace {

enum class Entry : std::uint8_t { Start, Side, Cap, Face };

/// A step's stretch within one texel, measured from the texel's centre.
struct Stretch {
    Vec3 from;  ///< Where the whole step begins.
    Vec3 step;
    double first;  ///< The shares of the step at which the stretch begins and ends.
    double last;
    /// The normal of the texel's side that it came through; zero where the step begins.
    Vec3 wall;
    std::span<const Patch> patches;
    std::span<const Patch> behind;  ///< Those of the texel that it came from.
};

/// Clips a stretch to a convex solid, a plane at a time, by the Cyrus-Beck method.
class Clipper {
public:
    explicit Clipper(const Stretch& stretch)
        : normal(stretch.wall),
          entry(stretch.wall == Vec3{} ? Entry::Start : Entry::Side),
          begin_(stretch.from + stretch.step * stretch.first),
          end_(stretch.from + stretch.step * stretch.last) {}

    /// Keeps the part where outwards · point ≤ offset. Returns whether any is left.
    SCREE_ALWAYS_INLINE bool keep(Vec3 outwards, double offset, Entry kind) {
        const double before = dot(outwards, begin_) - offset;
        const double after = dot(outwards, end_) - offset;
        if ((before > 0) == (after > 0)) return before <= 0;
        const double share = before / (before - after);
        if (after > 0) {
            leave_ = std::min(leave_, share);
        } else if (share >= enter) {
            enter = share;
            normal = outwards;
            entry = kind;
        }
        return enter <= leave_;
    }

    double enter = 0;  ///< As a share of the stretch.
    Vec3 normal;
    Entry entry;

private:
    Vec3 begin_;
    Vec3 end_;
    double leave_ = 1;
};

bool clipToPatch(Clipper& clipper, const Patch& patch, Mode mode, double margin) {
    const Vec3 normal = patch.normal();
    const double swell = margin * -normal.z;
    if (!clipper.keep({0, 0, -1}, margin - patch.top, Entry::Cap) ||
        !clipper.keep(normal, patch.front + swell, Entry::Face)) {
        return false;
    }
    if (patch.hasEdges() && (!clipper.keep(patch.edgeNormal(), patch.edgeHigh, Entry::Side) ||
                             !clipper.keep(-patch.edgeNormal(), -patch.edgeLow, Entry::Side))) {
        return false;
    }
    if (mode == Mode::Collide) {
        return clipper.keep({0, 0, 1}, patch.back + margin, Entry::Cap) &&
               clipper.keep(-normal, swell - patch.rear, Entry::Face);
    }
    // The patch's shadow has no back, and is as wide as the patch.
    const Vec3 sideways{normal.x, normal.y, 0};
    return clipper.keep(sideways, patch.front - normal.z * patch.back, Entry::Side) &&
           clipper.keep(-sideways, normal.z * patch.top - patch.rear, Entry::Side);
}

/// Neighbouring patches of a curved surface leave small lips. If `point` is at one, returns the
/// side of the surface that it came along: 1 or -1 along `patch`'s normal. Otherwise returns 0.
double sideAtLip(const Patch& patch, const Stretch& stretch, Vec3 point, double margin) {
    double side = 0;
    double least = kShallowEntry;
    const auto consider = [&](const Patch& other, Vec3 place) {
        const double alike = dot(patch.normal(), other.normal());
        const double offset = dot(other.normal(), place);
        const double gap = std::max(offset - other.front, other.rear - offset);
        const double across = dot(other.edgeNormal(), place);
        const double beside = std::max(other.edgeLow - across, across - other.edgeHigh);
        const double beyond = std::max(other.top - place.z, place.z - other.back);
        if (std::abs(alike) < kSmoothCosine || gap <= 0 || gap + margin * other.normalZ >= least ||
            beside > 0 || std::max(std::abs(place.x), std::abs(place.y)) > 0.5 ||
            beyond > kShallowEntry + margin) {
            return;
        }
        least = gap + margin * other.normalZ;
        side = (offset > other.front) == (alike > 0) ? 1 : -1;
    };
    for (const Patch& other : stretch.behind) consider(other, point - stretch.wall);
    for (const Patch& other : stretch.patches) {
        if (&other != &patch) consider(other, point);
    }
    return side;
}

/// Whether a step that enters a patch other than by a face, or begins in it, is on its front side.
bool isAtFront(const Patch& patch, const Stretch& stretch, Vec3 point, Vec3 entry, double margin) {
    if (entry != Vec3{}) {
        const double lip = sideAtLip(patch, stretch, point + entry * kJustBefore, margin);
        if (lip != 0) return lip > 0;
        const double squarely = dot(entry, patch.normal());
        if (std::abs(squarely) >= kSmoothCosine) return squarely > 0;
    }
    // The nearer face. What is born exactly on a surface is on the side for which it is heading.
    const double offset = dot(patch.normal(), point);
    const double bias = (offset - patch.rear) - (patch.front - offset);
    return (std::abs(bias) > padding(offset) / 2 ? bias : dot(patch.normal(), stretch.step)) >= 0;
}

/// The move that gains `under` along `face`: along the depth if the surface is gentle, so that it
/// leaves the particle in its texel, and otherwise along `normal`.
Vec3 liftOut(Vec3 normal, Vec3 face, double under) {
    const Vec3 way = std::abs(face.z) >= kGentleNormal ? Vec3{0, 0, 1} : normal;
    return way * (under / dot(way, face));
}

/// Returns whether there is a contact. Contacts are written in place throughout, since copying
/// fields that were just set stalls the CPU.
bool meet(const Patch& patch, const Stretch& stretch, Mode mode, double margin, Contact& contact) {
    Clipper clipper(stretch);
    if (!clipToPatch(clipper, patch, mode, margin)) return false;
    const Vec3 entry = clipper.entry == Entry::Side ? unit(clipper.normal) : clipper.normal;
    contact.share = stretch.first + (stretch.last - stretch.first) * clipper.enter;
    contact.normal = contact.entry = entry;
    contact.lift = {};
    contact.mesh = patch.mesh;
    contact.buried = false;
    const Vec3 point = stretch.from + stretch.step * contact.share;
    const bool occludes = mode == Mode::Occlude;
    const bool inShadow = occludes && point.z > patch.back + kShallowEntry;
    contact.onSurface = !inShadow;
    if (clipper.entry == Entry::Face) return true;

    const double facing = -patch.normalZ;
    const bool starts = clipper.entry == Entry::Start;
    const bool gentle = facing >= kGentleNormal;
    const bool atFront =
        (occludes && gentle) || isAtFront(patch, stretch, point, contact.entry, margin);
    // Behind a surface that is seen nearly edge-on lies not its rear, but the flank of its shadow.
    const bool onFlank = occludes && !atFront;
    const Vec3 face = atFront ? patch.normal() : -patch.normal();
    const double offset = dot(patch.normal(), {point.x, point.y, onFlank ? patch.top : point.z});
    const double inCore = atFront ? patch.front - offset : offset - patch.rear;
    const double under = onFlank ? inCore : inCore + margin * facing;

    if (starts && (inCore > kShallowEntry || (occludes && !gentle))) {
        contact = {.normal = {0, 0, -1}, .mesh = patch.mesh, .onSurface = false, .buried = true};
        return true;
    }
    if ((starts || inCore < 0) && dot(face, stretch.step) >= 0) return false;
    if (starts || (!inShadow && under <= kShallowEntry * (gentle ? facing : 1))) {
        contact.normal = onFlank ? unit({face.x, face.y, 0}) : face;
        contact.lift = liftOut(contact.normal, face, under);
        contact.onSurface = true;
    }
    return true;
}

/// Orders contacts along the step. Of two at one place, one that no lift gets past comes first.
bool comesBefore(const Contact& a, const Contact& b, Vec3 step) {
    if (std::abs(a.share - b.share) * largestPart(step) > kSamePlace) return a.share < b.share;
    return a.buried != b.buried ? a.buried : a.lift == Vec3{} && b.lift != Vec3{};
}

bool meetAny(const Stretch& stretch, Mode mode, double margin, MeshFilter filter, Contact& first) {
    bool met = false;
    for (const Patch& patch : stretch.patches) {
        if (filter.skips(patch.mesh)) continue;
        if (!met) {
            met = meet(patch, stretch, mode, margin, first);
            continue;
        }
        Contact later;
        if (!meet(patch, stretch, mode, margin, later)) continue;
        const double share = std::min(later.share, first.share);
        if (comesBefore(later, first, stretch.step)) first = later;
        first.share = share;
    }
    if (!met || first.onSurface || first.buried) return met;
    // The side of a shadow is a real surface at those depths where a wall stands in it.
    const double depth = stretch.from.z + stretch.step.z * first.share;
    for (const Patch& patch : stretch.patches) {
        if (depth < patch.top - margin || depth > patch.back + kShallowEntry) continue;
        first.onSurface = true;
        first.mesh = patch.mesh;
    }
    return true;
}

std::span<const Patch> patchesBeside(const DepthMap& map, int x, int y, Vec3 side) {
    return map.patchesAt(x + static_cast<int>(side.x), y + static_cast<int>(side.y));
}

/// A step's progress along one axis of the picture.
class Walk {
public:
    Walk(double from, double step) : from_(from), step_(step) {}

    /// The shares of the step at which it enters and leaves the span from `low` to `high`.
    std::pair<double, double> within(double low, double high) const {
        if (step_ == 0) return {from_ >= low && from_ <= high ? -kInfinity : kInfinity, kInfinity};
        return std::minmax({(low - from_) / step_, (high - from_) / step_});
    }
    double leaves(int texel) const {
        return step_ == 0 ? kInfinity : (texel + (step_ > 0 ? 1 : 0) - from_) / step_;
    }
    int way() const { return step_ > 0 ? 1 : -1; }

private:
    double from_;
    double step_;
};

bool walk(const DepthMap& map, Vec3 from, Vec3 to, double margin, MeshFilter filter,
          Contact& contact) {
    const Vec3 step = to - from;
    const Walk across(from.x, step.x);
    const Walk up(from.y, step.y);
    const Vec3 sideWall{static_cast<double>(-across.way()), 0, 0};
    const Vec3 endWall{0, static_cast<double>(-up.way()), 0};

    Stretch stretch{.step = step};
    double end = 1;
    if (!map.covers(from) || !map.covers(to)) {
        const auto [enterX, leaveX] = across.within(map.corner.x, map.corner.x + map.resolution);
        const auto [enterY, leaveY] = up.within(map.corner.y, map.corner.y + map.resolution);
        stretch.first = std::max({enterX, enterY, 0.0});
        end = std::min({leaveX, leaveY, 1.0});
        if (stretch.first > end) return false;
        if (stretch.first > 0) stretch.wall = enterX > enterY ? sideWall : endWall;
    }

    const double entered = stretch.first;
    const double side = map.side();
    int x = map.texelUnder(std::clamp(from.x + step.x * stretch.first, 0.0, side));
    int y = map.texelUnder(std::clamp(from.y + step.y * stretch.first, 0.0, side));
    while (x >= 0 && y >= 0 && x < side && y < side) {
        const double leavesX = across.leaves(x);
        const double leavesY = up.leaves(y);
        stretch.last = std::max(stretch.first, std::min({leavesX, leavesY, end}));
        const Tile& tile = map.tileAt(x, y);
        const int texel = DepthMap::inTile(x, y);
        const double deepest = from.z + std::max(step.z * stretch.first, step.z * stretch.last);
        if (deepest + margin >= tile.nearest[texel]) {
            stretch.patches = tile.at(texel);
            if (stretch.first > entered) stretch.behind = patchesBeside(map, x, y, stretch.wall);
            stretch.from = from - Vec3{x + 0.5, y + 0.5, 0};
            if (meetAny(stretch, map.mode, margin, filter, contact)) return true;
        }
        if (stretch.last >= end) break;
        stretch.first = stretch.last;
        if (leavesX < leavesY) {
            x += across.way();
            stretch.wall = sideWall;
        } else {
            y += up.way();
            stretch.wall = endWall;
        }
    }
    return false;
}

}  // namespace

bool cast(const DepthMap& map, const Vec3& from, const Vec3& to, double margin, Contact& contact,
          MeshFilter filter) {
    if (std::max(from.z, to.z) + margin < map.pyramid.nearestOfAll(map.side())) return false;
    if (!map.covers(from) || !map.covers(to)) return walk(map, from, to, margin, filter, contact);
    const int x = map.texelUnder(from.x);
    const int y = map.texelUnder(from.y);
    if (x != map.texelUnder(to.x) || y != map.texelUnder(to.y))
        return walk(map, from, to, margin, filter, contact);
    // What falls along the map's direction stays in one texel.
    const Tile& tile = map.tileAt(x, y);
    const int texel = DepthMap::inTile(x, y);
    const Vec3 step = to - from;
    return from.z + std::max(0.0, step.z) + margin >= tile.nearest[texel] &&
           meetAny({from - Vec3{x + 0.5, y + 0.5, 0}, step, 0, 1, {}, tile.at(texel), {}}, map.mode,
                   margin, filter, contact);
}

Vec3 findRestart(const DepthMap& map, Vec3 from, Vec3 to, double margin, double skin,
                 Contact& contact) {
    const double closing = dot(from - to, contact.entry);
    const double gap = contact.share * closing;
    const Vec3 stop = gap > skin ? between(from, to, contact.share - skin / closing) : from;
    if (contact.lift == Vec3{}) return stop;
    const Vec3 lifted = stop + contact.lift + contact.normal * skin;
    if (!cast(map, stop, lifted, margin)) return lifted;
    if (contact.entry != Vec3{}) contact.normal = contact.entry;
    return stop;
}

double firstSurface(const DepthMap& map, double x, double y) {
    const int column = map.texelUnder(x);
    const int row = map.texelUnder(y);
    return firstSurfaceIn(map.patchesAt(column, row), map.start, x - (column + 0.5),
                          y - (row + 0.5));
}

}  // namespace scree::occlusion
