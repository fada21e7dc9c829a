#pragma once

#include "stage/stage_def.hpp"

namespace scree::sandbox {

/// An emitter as the user has it, beside what the scene began with.
struct EmitterEdit {
    explicit EmitterEdit(const stage::Emitter& emitter);

    /// Points the emitter by `tilt` and `heading`.
    void aim();
    /// What to give the stage. Particles are taken to land at the height `floor`.
    stage::Emitter result(double floor) const;

    stage::Emitter original;
    stage::Emitter now;
    double tilt = 0;     ///< Degrees from straight down.
    double heading = 0;  ///< Degrees from x towards z. A direction that is upright does not tell.
    /// Turns the map the way that particles fall, so that wind moves the dry patches.
    bool mapFacesFall = false;
};

}  // namespace scree::sandbox
