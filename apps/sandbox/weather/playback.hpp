#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "scene3d/view/scene3d_view.hpp"

namespace scree::sandbox {

/// A 3D scene in play, with the marks of its hits. It runs the prewarm a little at a time.
class Playback {
public:
    explicit Playback(scene3d::Scene3d scene3d);

    /// Runs as much of the prewarm as can be done without a noticeable wait.
    Status open();
    /// Runs a little more of it, if any is left, and then 1/60 s.
    Status tick();
    Status changeEmitter(std::size_t index, const scene3d::Emitter& emitter);

    /// Whether a map of rain or snow has changed since the last call.
    bool takeWeatherMoved() { return std::exchange(weatherMoved_, false); }

    scene3d::Scene3d& scene3d() { return scene3d_; }
    const std::vector<scene3d::Mark>& marks() const { return marks_; }

private:
    Status warmUp(double ration);
    Status advance(double seconds);
    void noteMaps();

    scene3d::Scene3d scene3d_;
    std::vector<scene3d::Mark> marks_;
    std::vector<std::uint64_t> mapVersions_;
    /// A unit for each particle in a step, and for each texel of a map that has changed.
    double work_ = 0;
    bool weatherMoved_ = false;
};

}  // namespace scree::sandbox
