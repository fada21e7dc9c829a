#include "occlusion/map/texel.hpp"

#include <algorithm>

#include "base/sorting.hpp"
#include "occlusion/tuning.hpp"

namespace scree::occlusion {
namespace {

/// Bounds direction · point over a patch: by its box, and by its planes if those are tighter.
Extent extentAlong(Vec3 direction, const Patch& patch) {
    const auto overBox = [&](Vec3 along) {
        const double reach = reachInTexel(along.x, along.y);
        const double top = along.z * patch.top;
        const double back = along.z * patch.back;
        return Extent{std::min(top, back) - reach, std::max(top, back) + reach};
    };
    const Extent box = overBox(direction);
    const bool same = dot(direction, patch.normal()) >= 0;
    const Extent rest = overBox(same ? direction - patch.normal() : direction + patch.normal());
    return {std::max(box.low, rest.low + (same ? patch.rear : -patch.front)),
            std::min(box.high, rest.high + (same ? patch.front : -patch.rear))};
}

/// Bounds direction · point over a patch by its edges. `direction` lies across the picture.
Extent extentAcross(Vec3 direction, const Patch& patch) {
    if (!patch.hasEdges()) return {-1, 1};
    const bool same = dot(direction, patch.edgeNormal()) >= 0;
    const Vec3 rest = same ? direction - patch.edgeNormal() : direction + patch.edgeNormal();
    const double reach = reachInTexel(rest.x, rest.y);
    return {(same ? patch.edgeLow : -patch.edgeHigh) - reach,
            (same ? patch.edgeHigh : -patch.edgeLow) + reach};
}

/// Intersects two bounds on the same quantity, after padding `exact`.
Extent tighter(Extent bound, Extent exact, double pad) {
    return {std::max(bound.low, exact.low - pad), std::min(bound.high, exact.high + pad)};
}

/// `patch`, grown to hold `other`, which lies within `offsets` along its normal and within `across`
/// across its edges.
Patch grown(Patch patch, const Patch& other, Extent offsets, Extent across) {
    patch.top = std::min(patch.top, other.top);
    patch.back = std::max(patch.back, other.back);
    patch.rear = std::min(patch.rear, roundToFloat(offsets.low));
    patch.front = std::max(patch.front, roundToFloat(offsets.high));
    patch.edgeLow = std::min(patch.edgeLow, roundToFloat(across.low));
    patch.edgeHigh = std::max(patch.edgeHigh, roundToFloat(across.high));
    if (std::min(-patch.edgeLow, patch.edgeHigh) >= reachInTexel(patch.edgeX, patch.edgeY)) {
        patch.dropEdges();
    }
    return patch;
}

Patch merged(const Patch& patch, const Patch& other) {
    return grown(patch, other, extentAlong(patch.normal(), other),
                 extentAcross(patch.edgeNormal(), other));
}

/// Grows `patch` to hold `piece` if they are the same surface, or if it holds it already.
bool absorb(Patch& patch, const Patch& piece, const Facet& facet, double x, double y) {
    if (piece.top > patch.back + kThinSlab || patch.top > piece.back + kThinSlab) return false;
    const double thickness = patch.front - patch.rear;
    if (thickness <= kThinSlab && std::abs(dot(patch.normal(), piece.normal())) < kAlikeCosine)
        return false;

    const double pad = padding(patch.front);
    const Extent offsets =
        tighter(extentAlong(patch.normal(), piece), facet.extentAlong(patch.normal(), x, y), pad);
    const double needed =
        std::max<double>(patch.front, offsets.high) - std::min<double>(patch.rear, offsets.low);
    if (needed > std::max(kThinSlab, thickness + pad)) return false;

    // A puddle that lies just above the ground is what gets hit.
    if (offsets.high > patch.front + pad) patch.mesh = piece.mesh;
    const Extent across = tighter(extentAcross(patch.edgeNormal(), piece),
                                  facet.extentAlong(patch.edgeNormal(), x, y), padding());
    patch = grown(patch, piece, offsets, across);
    return true;
}

bool coversTexel(const Patch& patch) {
    const double reach = reachInTexel(patch.normalX, patch.normalY);
    return !patch.hasEdges() && double{patch.normalZ} * patch.top - reach >= patch.rear &&
           double{patch.normalZ} * patch.back + reach <= patch.front;
}

/// Roughly, in cubic texels.
double volumeOf(const Patch& patch) {
    const double height = patch.back - patch.top;
    return std::min(height, (patch.front - patch.rear) * std::max(height, 1.0));
}

}  // namespace

void Texel::keep(Mode mode) {
    const Patch& patch = patches_[count_++];
    if (mode == Mode::Occlude && coversTexel(patch))
        hiddenFrom_ = std::min(hiddenFrom_, patch.back);
}

void Texel::accept(const Facet& facet, double x, double y, const DepthMap& map) {
    std::size_t index = 0;
    while (index < count_ && !absorb(patches_[index], incoming(), facet, x, y)) ++index;
    if (index == count_) ++count_;

    const bool occludes = map.mode == Mode::Occlude;
    if (occludes && coversTexel(patches_[index])) hideFrom(patches_[index].back);
    if (count_ <= (occludes ? kMaxOccluders : kMaxPatches)) return;
    stableSort(std::span(patches_).first(count_), {}, &Patch::top);
    occludes ? mergeDeepest() : mergeCheapest(map);
}

void Texel::hideFrom(float depth) {
    hiddenFrom_ = std::min(hiddenFrom_, depth);
    const auto isHidden = [=](const Patch& patch) { return patch.top > depth; };
    count_ =
        std::remove_if(patches_.begin(), patches_.begin() + count_, isHidden) - patches_.begin();
}

void Texel::mergeDeepest() {
    Patch& kept = patches_[count_ - 2];
    const Patch& last = patches_[--count_];
    if (last.top <= kept.back) {
        kept = merged(kept, last);
        return;
    }
    // Only the shadow of `last` matters, and that can as well start where `kept` ends.
    Patch shadow = Slope({0, 0, -1}).at(kept.back, kept.mesh);
    shadow.edgeX = last.edgeX;
    shadow.edgeY = last.edgeY;
    shadow.edgeLow = last.edgeLow;
    shadow.edgeHigh = last.edgeHigh;
    kept = merged(kept, shadow);
}

void Texel::mergeCheapest(const DepthMap& map) {
    std::size_t best = 0;
    double leastCost = kInfinity;
    for (std::size_t index = 0; index + 1 < count_; ++index) {
        const Patch& first = patches_[index];
        const Patch& second = patches_[index + 1];
        const double gap = std::max(second.top - first.back, 0.0F);
        const double filled = volumeOf(merged(first, second)) - volumeOf(first) - volumeOf(second);
        // Free space is worth most near the map's position, where the particles are.
        const double distance = std::max({first.top - map.start, map.start - second.back, 0.0});
        const double cost = (gap + filled) / (distance + map.resolution);
        if (cost < leastCost) {
            leastCost = cost;
            best = index;
        }
    }
    patches_[best] = merged(patches_[best], patches_[best + 1]);
    std::move(&patches_[best + 1] + 1, patches_.data() + count_, &patches_[best + 1]);
    --count_;
}

}  // namespace scree::occlusion
