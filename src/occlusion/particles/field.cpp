#include "occlusion/particles/field.hpp"

#include <algorithm>
#include <cmath>

#include "occlusion/particles/flight.hpp"
#include "occlusion/tuning.hpp"

namespace scree::occlusion {
namespace {

double wrapped(double value, double period) {
    const double rest = value - period * std::floor(value / period);
    return rest >= 0 && rest < period ? rest : 0;
}

}  // namespace

bool isEndless(const EmitterDef& def) {
    return def.rate > 0 &&
           def.endless.value_or(std::min(def.size[0], def.size[1]) >= kLeastEndlessSide);
}

Field::Phases Field::phasesOf(Vec3 place) const {
    const std::array<double, 3> parts{place.x, place.y, place.z};
    Phases phases = 1U << 3 * kPhaseBits;
    for (int axis = 0; axis < 3; ++axis) {
        const auto phase = static_cast<std::uint32_t>((parts[axis] + 0.5) * kPhases) +
                           static_cast<std::uint32_t>(edge_[axis]);
        phases |= phase % kPhases << axis * kPhaseBits;
    }
    return phases;
}

Vec3 Field::placeIn(Band band, Rolls& rolls) const {
    std::array<double, 3> parts{};
    for (double& part : parts) part = rolls.between(0, 1);
    const std::uint32_t phase = band.first + rolls.below(band.count);
    const std::uint32_t fromEdge = (phase - static_cast<std::uint32_t>(edge_[band.axis])) % kPhases;
    parts[band.axis] = (fromEdge + parts[band.axis]) / kPhases;
    return {parts[0] - 0.5, parts[1] - 0.5, parts[2] - 0.5};
}

std::array<Field::Band, 3> Field::travel(Vec3 move, const EmitterDef& def) {
    const Flight life(accelerationOf(def), def.drag, def.lifetime);
    const double flown = def.speed * life.reach + length(widen(life.drop));
    const double rung = kRungShare * std::min(flown, std::max(def.size[0], def.size[1]));
    const double climbed = slack_ + move.z;
    slack_ = std::clamp(climbed, -kSlackShare * rung, kSlackShare * rung);

    const std::array<double, 3> moves{move.x, move.y, climbed - slack_};
    const std::array<double, 3> periods{def.size[0], def.size[1], rung};
    std::array<Band, 3> bands;
    for (int axis = 0; axis < 3; ++axis) {
        const double from = edge_[axis];
        const double to = from + kPhases * moves[axis] / std::max(periods[axis], kMinMapSize);
        const double passed = std::abs(std::floor(to) - std::floor(from));
        edge_[axis] = wrapped(to, kPhases);
        bands[axis] = {axis, static_cast<std::uint32_t>(to < from ? edge_[axis] : from),
                       static_cast<std::uint32_t>(std::min<double>(passed, kPhases))};
    }
    return bands;
}

}  // namespace scree::occlusion
