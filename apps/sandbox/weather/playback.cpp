#include "sandbox/weather/playback.hpp"

namespace scree::sandbox {
namespace {

constexpr double kWarmingStep = 1.0 / 30;  ///< s
constexpr double kWorkOfAStep = 2000;
constexpr double kWorkOnOpening = 10e6;
constexpr double kWorkOfATick = 0.5e6;

}  // namespace

Playback::Playback(scene3d::Scene3d scene3d)
    : scene3d_(std::move(scene3d)), mapVersions_(scene3d_.def().emitters.size()) {
    noteMaps();
}

Status Playback::open() {
    Status warmed = warmUp(kWorkOnOpening);
    weatherMoved_ = false;
    return warmed;
}

Status Playback::tick() {
    if (Status warmed = warmUp(kWorkOfATick); !warmed) return warmed;
    return advance(kTickSeconds);
}

Status Playback::changeEmitter(std::size_t index, const scene3d::Emitter& emitter) {
    // Each look has its own kind of mark.
    if (emitter.look != scene3d_.def().emitters[index].look) marks_.clear();
    Status changed = scene3d_.changeEmitter(index, emitter);
    noteMaps();
    return changed;
}

Status Playback::warmUp(double ration) {
    for (work_ = 0; work_ < ration && scene3d_.time() < scene3d_.def().prewarm;) {
        if (Status advanced = advance(kWarmingStep); !advanced) return advanced;
    }
    return {};
}

Status Playback::advance(double seconds) {
    if (Status stepped = scene3d_.step(seconds); !stepped) return stepped;
    work_ += kWorkOfAStep;
    noteMaps();
    return updateMarks(scene3d_, seconds, marks_);
}

void Playback::noteMaps() {
    for (std::size_t i = 0; i < mapVersions_.size(); ++i) {
        const scene3d::Emitter& emitter = scene3d_.def().emitters[i];
        work_ += static_cast<double>(scene3d_.scene().stats(scene3d_.emitterId(i))->alive);
        const std::uint64_t version = *scene3d_.scene().mapVersion(scene3d_.emitterId(i));
        if (std::exchange(mapVersions_[i], version) == version) continue;
        work_ += emitter.def.map.resolution * emitter.def.map.resolution;
        weatherMoved_ = weatherMoved_ || isWeather(emitter);
    }
}

}  // namespace scree::sandbox
