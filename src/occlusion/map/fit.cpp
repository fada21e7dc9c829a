#include "occlusion/map/fit.hpp"

#include <algorithm>

#include "occlusion/map/camera.hpp"
#include "occlusion/particles/field.hpp"
#include "occlusion/tuning.hpp"

namespace scree::occlusion {
namespace {

double leastSide(const EmitterDef& def) {
    constexpr double kLeast = 10;
    constexpr double kBorder = 1.1;
    return std::max(kLeast, kBorder * length({def.size[0], def.size[1], 0}));
}

Box boundsOn(Layers layers, const Meshes& meshes, const Transform& toMap) {
    Box all;
    for (const auto& [id, mesh] : meshes) {
        if ((mesh.def.layers & layers) == 0 || mesh.ownBounds.empty()) continue;
        const Box box = mesh.bounds();
        all.add(box.low);
        all.add(box.high);
    }
    return all.transformed(toMap);
}

}  // namespace

double MapFit::side(const EmitterDef& def) const {
    return def.map.size.value_or(leastSide(def) * growth_);
}

bool MapFit::review(const EmitterDef& def, const Pool& pool, Vec3 origin, const Meshes& meshes,
                    Vec3 move, double seconds) {
    const double before = growth_;
    if (def.map.size || def.map.cullOutside) growth_ = 1;
    if (def.map.size || def.map.cullOutside || seconds == 0) return growth_ != before;

    // Endless weather is still round the old place, and will move with the emitter.
    const bool follows = isEndless(def);
    const Vec3 centre = def.pose.position - (follows ? move : Vec3{});
    const MapFrame frame{def.map.position.value_or(centre), axesOfMap(def)};
    const Vec3 drift = def.map.position || follows ? Vec3{} : move * (kFitForesight / seconds);
    const double least = leastSide(def);
    std::optional<Box> solid;
    double needed = 1;
    const std::size_t stride = pool.size() / kFitSamples + 1;
    for (std::size_t index = ++turn_ % stride; index < pool.size(); index += stride) {
        const Mote mote = pool.get(index);
        if ((mote.flags & (kResting | kDroplet)) != 0) continue;
        const Vec3 now = frame.toMap(origin + widen(mote.position));
        const Vec3 soon =
            now + frame.axes.toLocal(widen(mote.velocity) * (seconds + kFitForesight) - drift);
        const double growth = 2 * std::max(std::abs(soon.x), std::abs(soon.y)) / least;
        if (growth <= needed || growth > kMaxMapGrowth) continue;
        if (!solid) solid = boundsOn(def.layers, meshes, frame.toMap(Transform{}));
        // What is beside all the meshes, or has passed them, needs no map.
        if (solid->isNear({now.x, now.y, std::max(now.z, solid->low.z)}, length(soon - now)))
            needed = growth;
    }

    const bool tooLarge = growth_ > 1 && needed * kMapGrowthStep * kMapGrowthStep < growth_;
    tooLargeFor_ = tooLarge ? tooLargeFor_ + seconds : 0;
    if (needed > growth_ || tooLargeFor_ > kMapShrinkDelay)
        growth_ = needed > 1 ? std::min(needed * kMapGrowthStep, kMaxMapGrowth) : 1;
    return growth_ != before;
}

}  // namespace scree::occlusion
