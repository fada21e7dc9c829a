#include "occlusion/map/cast.hpp"

#include <algorithm>

namespace scree::occlusion {
namespace {

/// A surface is gentle, and can be stepped onto, if its normal has this much along the depth.
constexpr double kGentle = 0.3;
/// Entering a patch less deep than this is a hit on its face, and not on a side. In texels.
constexpr double kShallow = 1;

enum class Entry : std::uint8_t { Start, Side, Cap, Face };

/// A step's stretch within one texel, measured from the texel's centre.
struct Stretch {
    Vec3 from;  ///< Where the whole step begins.
    Vec3 step;
    double first;  ///< The shares of the step at which the stretch begins and ends.
    double last;
    Vec3
        wall;  ///< The normal of the texel's side that it came through; zero where the step begins.
};

/// Cuts a stretch down to its part inside a convex solid, a plane at a time.
class Clipper {
public:
    explicit Clipper(const Stretch& stretch)
        : normal(stretch.wall),
          entry(stretch.wall == Vec3{} ? Entry::Start : Entry::Side),
          begin_(stretch.from + stretch.step * stretch.first),
          end_(stretch.from + stretch.step * stretch.last) {}

    /// Keeps the part where outwards · point ≤ offset. Returns whether any is left.
    bool keep(Vec3 outwards, double offset, Entry kind) {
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

std::optional<Contact> meet(const Patch& patch, const Stretch& stretch, Mode mode, double margin) {
    Clipper clipper(stretch);
    if (!clipToPatch(clipper, patch, mode, margin)) return std::nullopt;
    Contact contact{.share = stretch.first + (stretch.last - stretch.first) * clipper.enter,
                    .normal = clipper.entry == Entry::Side ? unit(clipper.normal) : clipper.normal,
                    .mesh = patch.mesh};
    contact.closing = -dot(contact.normal, stretch.step);
    if (clipper.entry == Entry::Face) return contact;

    // How far the point lies under the nearer face, which is the only one if there is no back.
    const double offset = dot(patch.normal(), stretch.from + stretch.step * contact.share);
    // What is born exactly on a surface is on the side for which it is heading.
    const double lean = (offset - patch.rear) - (patch.front - offset);
    const double side =
        std::abs(lean) > padding(offset) / 2 ? lean : dot(patch.normal(), stretch.step);
    const bool atFront = mode == Mode::Occlude || side >= 0;
    const Vec3 face = atFront ? patch.normal() : -patch.normal();
    const double inCore = atFront ? patch.front - offset : offset - patch.rear;
    const double facing = -patch.normalZ;
    const double under = inCore + margin * facing;
    const bool starts = clipper.entry == Entry::Start;
    const bool gentle = facing >= kGentle;

    if (starts && (inCore > kShallow || (!gentle && mode == Mode::Occlude))) {
        return Contact{
            .normal = {0, 0, -1}, .mesh = patch.mesh, .onSurface = false, .buried = true};
    }
    if ((starts || inCore < 0) && dot(face, stretch.step) >= 0) return std::nullopt;
    if (starts || (gentle && under <= kShallow * facing)) {
        contact.normal = face;
        contact.lift = gentle ? Vec3{0, 0, under / face.z} : face * under;
    } else if (clipper.entry == Entry::Side && mode == Mode::Occlude) {
        contact.onSurface = false;
    }
    return contact;
}

/// Of two contacts at one place, the one that a lift would not get past counts.
bool comesBefore(const Contact& a, const Contact& b) {
    if (a.share != b.share) return a.share < b.share;
    return a.buried != b.buried ? a.buried : a.lift == Vec3{} && b.lift != Vec3{};
}

std::optional<Contact> meetAny(std::span<const Patch> patches, const Stretch& stretch, Mode mode,
                               double margin) {
    std::optional<Contact> first;
    for (const Patch& patch : patches) {
        const std::optional<Contact> contact = meet(patch, stretch, mode, margin);
        if (contact && (!first || comesBefore(*contact, *first))) first = contact;
    }
    if (!first || first->onSurface || first->buried) return first;
    // The side of a shadow is a real surface at those depths where a wall stands in it.
    const double depth = stretch.from.z + stretch.step.z * first->share;
    for (const Patch& patch : patches) {
        if (depth < patch.top - margin || depth > patch.back + kShallow) continue;
        first->onSurface = true;
        first->mesh = patch.mesh;
    }
    return first;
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

}  // namespace

std::optional<Contact> cast(const DepthMap& map, Vec3 from, Vec3 to, double margin) {
    if (std::max(from.z, to.z) + margin < map.pyramid.nearestOfAll(map.side())) return std::nullopt;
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
        if (stretch.first > end) return std::nullopt;
        if (stretch.first > 0) stretch.wall = enterX > enterY ? sideWall : endWall;
    }

    const double side = map.side();
    int x = map.texelUnder(std::clamp(from.x + step.x * stretch.first, 0.0, side));
    int y = map.texelUnder(std::clamp(from.y + step.y * stretch.first, 0.0, side));
    while (x >= 0 && y >= 0 && x < side && y < side) {
        const double leavesX = across.leaves(x);
        const double leavesY = up.leaves(y);
        stretch.last = std::max(stretch.first, std::min({leavesX, leavesY, end}));
        const Tile& tile = map.tileAt(x, y);
        const int texel = DepthMap::inTile(x, y);
        const double deepest = from.z + step.z * (step.z > 0 ? stretch.last : stretch.first);
        if (deepest + margin >= tile.nearest[texel]) {
            stretch.from = from - Vec3{x + 0.5, y + 0.5, 0};
            if (auto contact = meetAny(tile.at(texel), stretch, map.mode, margin)) return contact;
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
    return std::nullopt;
}

double firstSurface(const DepthMap& map, double x, double y) {
    const int column = map.texelUnder(x);
    const int row = map.texelUnder(y);
    x -= column + 0.5;
    y -= row + 0.5;
    double first = kInfinity;
    for (const Patch& patch : map.patchesAt(column, row)) {
        const double across = patch.edgeX * x + patch.edgeY * y;
        if (across < patch.edgeLow || across > patch.edgeHigh) continue;
        const double offset = patch.normalX * x + patch.normalY * y;
        double enter = std::max<double>(patch.top, map.start);
        double leave = patch.back;
        if (patch.normalZ < 0) {
            enter = std::max(enter, (patch.front - offset) / patch.normalZ);
            leave = std::min(leave, (patch.rear - offset) / patch.normalZ);
        } else if (offset < patch.rear || offset > patch.front) {
            continue;
        }
        if (enter <= leave) first = std::min(first, enter);
    }
    return first;
}

}  // namespace scree::occlusion
