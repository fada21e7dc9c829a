// Box2D, with Scree's settings. It lies in a namespace, so that a game may link a Box2D of its own.
// cmake/box2d/Patch.cmake has the changes to its code.
#pragma once

// Box2D uses these without `std::`.
// NOLINTBEGIN(modernize-deprecated-headers)
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
// NOLINTEND(modernize-deprecated-headers)

#include <bit>
#include <new>

#include "base/vec2.hpp"
#include "rigid/box2d/memory.hpp"

// NOLINTBEGIN(readability-identifier-naming): the names are Box2D's.
#define b2_lengthUnitsPerMeter 1.0F
#define b2_maxPolygonVertices 8

namespace scree {

struct Prop;

inline namespace box2d {

struct b2Partner;

/// It holds a key of 64 bits, even where pointers have 32.
struct b2FixtureUserData {
    std::uint64_t key = 0;
    float surfaceSpeed = 0;         ///< cells/s, of terrain.
    b2Partner* partners = nullptr;  ///< See b2IsNewPair().
};
struct b2BodyUserData {
    std::size_t index = 0;
    const Prop* prop = nullptr;
};
struct b2JointUserData {
    /// m/s. What the turning of its parts adds to the mean velocity of end B from end A in a step.
    float curveX = 0;
    float curveY = 0;
};

inline void* b2Alloc(int bytes) {
    return Box2dMemory::inUse().take(bytes);
}

inline void b2Free(void* /*block*/) {}
inline void b2Log(const char* /*text*/) {}

/// This is far quicker than direction(), and precise enough for a float.
inline void b2SineAndCosine(float angle, float& sine, float& cosine) {
    // Adding this rounds to a whole number, and leaves that in the lowest bits.
    constexpr double kRounder = 0x1.8p52;
    const double rounded = angle * (2 / std::numbers::pi) + kRounder;
    const Vec2 found =
        directionNear<10>(static_cast<unsigned>(std::bit_cast<std::uint64_t>(rounded)),
                          angle - (rounded - kRounder) * (std::numbers::pi / 2));
    cosine = static_cast<float>(found.x);
    sine = static_cast<float>(found.y);
}
// NOLINTEND(readability-identifier-naming)

#include <box2d/b2_time_of_impact.h>
#include <box2d/box2d.h>

}  // namespace box2d
}  // namespace scree
