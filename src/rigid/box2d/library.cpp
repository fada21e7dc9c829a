// Compiles all of Box2D, as one unit.
#include "rigid/box2d/box2d.hpp"

namespace scree {
inline namespace box2d {

#include <box2d/sources.inc>

// Nobody reads Box2D's profile, so it need not ask the system for the time.
b2Timer::b2Timer() = default;
void b2Timer::Reset() {}
float b2Timer::GetMilliseconds() const {
    return 0;
}

}  // namespace box2d
}  // namespace scree
