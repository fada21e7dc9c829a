#include "sandbox/weather/playback.hpp"

namespace scree::sandbox {
namespace {

constexpr double kWarmingStep = 1.0 / 30;  ///< s
constexpr double kWorkOfAStep = 2000;
constexpr double kWorkOnOpening = 10e6;
constexpr double kWorkOfATick = 0.5e6;

}  // namespace

Playback::Playback(stage::Stage stage)
    : stage_(std::move(stage)), mapVersions_(stage_.def().emitters.size()) {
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

Status Playback::changeEmitter(std::size_t index, const stage::Emitter& emitter) {
    // Each look has its own kind of mark.
    if (emitter.look != stage_.def().emitters[index].look) marks_.clear();
    Status changed = stage_.changeEmitter(index, emitter);
    noteMaps();
    return changed;
}

Status Playback::warmUp(double ration) {
    for (work_ = 0; work_ < ration && stage_.time() < stage_.def().prewarm;) {
        if (Status advanced = advance(kWarmingStep); !advanced) return advanced;
    }
    return {};
}

Status Playback::advance(double seconds) {
    if (Status stepped = stage_.step(seconds); !stepped) return stepped;
    work_ += kWorkOfAStep;
    noteMaps();
    return updateMarks(stage_, seconds, marks_);
}

void Playback::noteMaps() {
    for (std::size_t i = 0; i < mapVersions_.size(); ++i) {
        const stage::Emitter& emitter = stage_.def().emitters[i];
        work_ += static_cast<double>(stage_.scene().stats(stage_.emitterId(i))->alive);
        const std::uint64_t version = *stage_.scene().mapVersion(stage_.emitterId(i));
        if (std::exchange(mapVersions_[i], version) == version) continue;
        work_ += emitter.def.map.resolution * emitter.def.map.resolution;
        weatherMoved_ = weatherMoved_ || isWeather(emitter);
    }
}

}  // namespace scree::sandbox
