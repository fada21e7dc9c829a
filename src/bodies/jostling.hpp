// How a crowd of floating bodies calms down. Liquid moves by whole cells, so each small move of a
// hull floods or drains the narrow gaps beside it, and that noise would keep the crowd bobbing for
// ever. So the longer a body jostles others, the more it is damped and the more slowly it follows
// the level at its hull. Anything that really happens to it starts it afresh.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace scree {

struct Jostling {
    static constexpr int kMostTicks = 900;
    /// Drag has doubled after this many ticks.
    static constexpr double kTicksToDoubleDrag = 200;
    /// After this many it goes half of the way to the level in each tick.
    static constexpr double kTicksToHalveTrust = 60;
    /// Once `trust()` is below this, `level` has become steady.
    static constexpr double kSteadyTrust = 0.1;
    /// In cells. If the level moves farther, the liquid is really rising or falling.
    static constexpr double kLevelSlack = 12;

    double dragFactor() const { return growth(kTicksToDoubleDrag); }
    /// The share of the way that `level` goes in a tick, towards what is measured.
    double trust() const { return 1 / growth(kTicksToHalveTrust); }

    /// Counts a tick that the body has spent awake and wet. The count wears off in all others.
    void count(std::uint64_t tick, bool jostles) {
        const std::uint64_t slept = tick - std::min(lastTick + 1, tick);
        ticks -= static_cast<int>(std::min<std::uint64_t>(slept, ticks));
        lastTick = tick;
        if (std::abs(level - firstLevel) > kLevelSlack) ticks = 0;
        if (trust() > kSteadyTrust) firstLevel = level;
        if (jostles || ticks > 0) ticks = std::min(ticks + 1, kMostTicks);
    }

    double growth(double ticksToDouble) const {
        return 1 + (ticks / ticksToDouble) * (ticks / ticksToDouble);
    }

    int ticks = 0;
    std::uint64_t lastTick = 0;
    double level = 0;       ///< The y of the surface that would give the pressure at its keel.
    double firstLevel = 0;  ///< That, once it had become steady.
};

}  // namespace scree
