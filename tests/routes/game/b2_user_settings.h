// The settings of a game's own Box2D, which give its classes other sizes than Scree's have.
#pragma once

#include <cstdint>
#include <cstdlib>

// NOLINTBEGIN(readability-identifier-naming): the names are Box2D's.
#define b2_lengthUnitsPerMeter 32.0F
#define b2_maxPolygonVertices 12

struct b2BodyUserData {
    double fields[5]{};
};
struct b2FixtureUserData {
    double fields[3]{};
};
struct b2JointUserData {};

inline int allocations = 0;

inline void* b2Alloc(int bytes) {
    ++allocations;
    return std::malloc(bytes);
}
inline void b2Free(void* block) {
    std::free(block);
}
inline void b2Log(const char* /*text*/) {}
// NOLINTEND(readability-identifier-naming)
