#include "sandbox/weather/emitter_edit.hpp"

#include <cmath>
#include <numbers>

#include "scene3d/view/weather.hpp"

namespace scree::sandbox {
namespace {

using scene3d::Vec3;

constexpr double kDegree = std::numbers::pi / 180;

/// The way that an average particle is going as it comes down to `floor`, or as it dies.
Vec3 landingWay(const occlusion::EmitterDef& def, double floor) {
    constexpr int kSteps = 256;
    const double seconds = def.lifetime / kSteps;
    Vec3 throughAir = unit(def.pose.direction) * (def.speed * (1 - def.speedJitter / 2));
    double height = def.pose.position.y - floor;
    for (int step = 0; step < kSteps && height >= 0; ++step) {
        throughAir = (throughAir + def.gravity * seconds) * (1 / (1 + def.drag * seconds));
        height += (throughAir.y + def.wind.y) * seconds;
    }
    return unit(throughAir + def.wind);
}

}  // namespace

EmitterEdit::EmitterEdit(const scene3d::Emitter& emitter) : original(emitter), now(emitter) {
    const Vec3 way = emitter.def.pose.direction;
    tilt = std::atan2(std::hypot(way.x, way.z), -way.y) / kDegree;
    heading = std::atan2(way.z, way.x) / kDegree;
    mapFacesFall = scene3d::isWeather(emitter) && !emitter.motion;
}

void EmitterEdit::aim() {
    const double level = std::sin(tilt * kDegree);
    now.def.pose.direction = {level * std::cos(heading * kDegree), -std::cos(tilt * kDegree),
                              level * std::sin(heading * kDegree)};
}

scene3d::Emitter EmitterEdit::result(double floor) const {
    scene3d::Emitter emitter = now;
    if (!mapFacesFall) return emitter;
    // Turning a map redraws all of it, so its direction must not depend on where it is dragged.
    occlusion::EmitterDef flight = now.def;
    flight.pose.position = original.def.pose.position;
    const Vec3 way = landingWay(flight, floor);
    if (way != Vec3{}) emitter.def.map.direction = way;
    return emitter;
}

}  // namespace scree::sandbox
