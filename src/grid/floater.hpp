// The plain data through which bodies and flowing liquid move each other.
#pragma once

#include <functional>

#include <scree/types.hpp>

namespace scree {

/// What the pressure of flowing liquid does to a body over one tick.
struct FlowForce {
    Vec2 force;
    double torque = 0;
    /// The mean pressure where the liquid touches it, in cells of water, and the mean height there.
    double pressure = 0;
    double y = 0;
};

/// A body as the flow sees it. Speeds are per second.
struct Floater {
    Vec2 centre;
    /// What these would be in the next tick, if the flow did nothing.
    Vec2 velocity;
    double spin = 0;
    // Both are 0 if liquid cannot move it.
    double inverseMass = 0;
    double inverseInertia = 0;

    // The flow fills these in.
    int number = -1;  ///< Among those that it touches, or -1.
    FlowForce result;
};

/// Returns the moving body whose stamp shows at `wall`, as the liquid `beside` it feels it, or
/// null.
using FindFloater = std::function<Floater*(Point wall, Point beside)>;

}  // namespace scree
