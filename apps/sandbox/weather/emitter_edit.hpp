#pragma once

#include "scene3d/scene3d_def.hpp"

namespace scree::sandbox {

/// An emitter as the user has it, beside what the scene began with.
struct EmitterEdit {
    explicit EmitterEdit(const scene3d::Emitter& emitter);

    /// Points the emitter by `tilt` and `heading`.
    void aim();
    /// What to give the 3D scene. Particles are taken to land at the height `floor`.
    scene3d::Emitter result(double floor) const;

    scene3d::Emitter original;
    scene3d::Emitter now;
    double tilt = 0;     ///< Degrees from straight down.
    double heading = 0;  ///< Degrees from x towards z. A direction that is upright does not tell.
    /// Turns the map the way that particles fall, so that wind moves the dry patches.
    bool mapFacesFall = false;
};

}  // namespace scree::sandbox
