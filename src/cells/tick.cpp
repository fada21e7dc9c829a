#include "cells/tick.hpp"

#include <algorithm>
#include <cmath>

#include "cells/tuning.hpp"

namespace scree {
namespace {

/// The speed gained in a tick, in 1/65536 of the unit of speed.
std::uint64_t acceleration(double gravity) {
    constexpr double kScale = 65536.0 * (1 << kSpeedShift) / (kTicksPerSecond * kTicksPerSecond);
    return static_cast<std::uint64_t>(std::llround(gravity * kScale));
}

std::uint8_t toSpeed(std::uint64_t value, std::uint64_t least) {
    return static_cast<std::uint8_t>(std::clamp<std::uint64_t>(value >> 16, least, kSpeedMask));
}

/// Counting with the bits reversed spreads each fraction evenly over 16 ticks.
std::uint8_t reverseFourBits(std::uint64_t value) {
    return static_cast<std::uint8_t>((value & 1) << 3 | (value & 2) << 1 | (value & 4) >> 1 |
                                     (value & 8) >> 3);
}

}  // namespace

Tick::Tick(const MaterialTable& table, const WorldDef& world, std::uint64_t number)
    : materials(table),
      sink(world.seed, number, Purpose::Sink),
      rise(world.seed, number, Purpose::Rise),
      drift(world.seed, number, Purpose::Drift),
      slide(world.seed, number, Purpose::Slide),
      react(world.seed, number, Purpose::React),
      weightless(world.gravity == 0),
      liquidsLevel(world.pressure),
      launch(toSpeed(acceleration(world.gravity) * cell_tuning::kLaunchTicks, 1)),
      gain(toSpeed((number * acceleration(world.gravity) & 0xffff) + acceleration(world.gravity),
                   0)),
      dither(reverseFourBits(number)) {
    const std::uint32_t order = Dice(world.seed, number, Purpose::Order).at({}).next();
    reversed = (order & 1) != 0;
    crossingFirst = (order & 2) != 0;
}

}  // namespace scree
