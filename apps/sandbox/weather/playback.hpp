#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "stage/view/stage_view.hpp"

namespace scree::sandbox {

/// A stage in play, with the marks of its hits. It works off the prewarm a ration at a time.
class Playback {
public:
    explicit Playback(stage::Stage stage);

    /// Runs as much of the prewarm as can be done without a noticeable wait.
    Status open();
    /// Runs a little more of it, if any is left, and then 1/60 s.
    Status tick();
    Status changeEmitter(std::size_t index, const stage::Emitter& emitter);

    /// Whether a map of rain or snow has changed since the last call.
    bool takeWeatherMoved() { return std::exchange(weatherMoved_, false); }

    stage::Stage& stage() { return stage_; }
    const std::vector<stage::Mark>& marks() const { return marks_; }

private:
    Status warmUp(double ration);
    Status advance(double seconds);
    void noteMaps();

    stage::Stage stage_;
    std::vector<stage::Mark> marks_;
    std::vector<std::uint64_t> mapVersions_;
    /// A unit for each particle in a step, and for each texel of a map that has changed.
    double work_ = 0;
    bool weatherMoved_ = false;
};

}  // namespace scree::sandbox
