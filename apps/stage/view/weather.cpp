#include "stage/view/weather.hpp"

#include <numbers>

namespace scree::stage {

bool isWeather(const Emitter& emitter) {
    return (emitter.look == Look::Rain || emitter.look == Look::Snow) &&
           (emitter.def.rate > 0 || emitter.def.count > 0);
}

Result<Weather> Weather::of(Stage& stage) {
    Weather weather(stage.scene());
    for (std::size_t i = 0; i < stage.def().emitters.size(); ++i) {
        const Emitter& emitter = stage.def().emitters[i];
        if (!isWeather(emitter)) continue;
        const Result<occlusion::DepthBuffer> map = stage.scene().depthBuffer(stage.emitterId(i));
        if (!map) return map.error();
        Fall fall{stage.emitterId(i), unit(map->view.direction), map->size / map->resolution,
                  emitter.look == Look::Snow};
        Vec3 arm = perpendicular(fall.direction) * (0.7 * fall.texel);
        for (Vec3& offset : fall.offsets) {
            arm = turned(arm, fall.direction * (2 * std::numbers::pi / kProbes));
            offset = arm;
        }
        weather.falls_.push_back(fall);
    }
    return weather;
}

Coat Weather::coatAt(Vec3 point, Vec3 normal) const {
    Coat coat;
    for (const Fall& fall : falls_) {
        // Snow slips off what is steep, where rain still wets.
        const double facing = -dot(normal, fall.direction);
        const double caught = std::min(fall.snows ? 4 * facing - 1.4 : 4 * facing, 1.0);
        if (caught <= 0) continue;
        // Lifted, because a map widens a surface, which would then shelter itself.
        const double open = openShare(fall, point + normal * (1.5 * fall.texel));
        double& amount = fall.snows ? coat.snow : coat.wet;
        amount = std::max(amount, caught * open);
    }
    return coat;
}

double Weather::openShare(const Fall& fall, Vec3 point) const {
    std::array<Vec3, kProbes> probes;
    for (std::size_t i = 0; i < kProbes; ++i) probes[i] = point + fall.offsets[i];
    std::array<std::uint8_t, kProbes> sheltered{};
    // A point too far away to ask about is far beside the map.
    if (!scene_->sheltered(fall.emitter, probes, sheltered)) return 1;
    return static_cast<double>(std::count(sheltered.begin(), sheltered.end(), 0)) / kProbes;
}

}  // namespace scree::stage
