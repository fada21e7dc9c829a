// Reads the numbers in the saved records of bodies, joints and characters.
#pragma once

#include <scree/types.hpp>

#include "base/bytes.hpp"

namespace scree {

/// More than any position, angle, impulse or torque of a real run.
inline constexpr double kHuge = 1e24;

/// Throws MalformedData for one out of range, and for NaN.
template <class Number = double>
Number getWithin(ByteReader& in, double least, double most) {
    const auto value = in.get<Number>();
    require(value >= least && value <= most,
            "a body, a joint or a character has a value out of range");
    return value;
}

inline Vec2 getVec2(ByteReader& in, double most) {
    return {getWithin(in, -most, most), getWithin(in, -most, most)};
}

}  // namespace scree
