// Temperatures in integers, so that heat flows alike on every machine.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include <scree/types.hpp>

namespace scree {

/// In steps of 1/16 °C, from kMinTemperature at the type's lowest value.
using Temperature = std::int16_t;
/// What a cell stores: its temperature less its resting one, modulo 2^16. A world at rest is all
/// zeros, whatever it is made of, and so needs no heat planes.
using Heat = std::int16_t;

inline constexpr int kStepsPerDegree = 16;

inline Temperature fromCelsius(double celsius) {
    return static_cast<Temperature>(std::lround((celsius - kMinTemperature) * kStepsPerDegree) +
                                    INT16_MIN);
}

constexpr float toCelsius(Temperature temperature) {
    return static_cast<float>(temperature - INT16_MIN) / kStepsPerDegree +
           static_cast<float>(kMinTemperature);
}

/// The share of a temperature difference that crosses a side in a tick, in 1/1024, by level.
/// The last is 1/5: with four sides, much more would overshoot.
inline constexpr std::array<std::uint8_t, 16> kConductance = {0,  1,  2,  3,  4,  6,  8,   12,
                                                              16, 23, 32, 46, 66, 96, 140, 204};
inline constexpr std::uint8_t kAirConductivity = 6;

}  // namespace scree
