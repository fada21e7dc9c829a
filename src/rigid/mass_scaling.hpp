// Box2D passes force through a light body only slowly, so a heavy one sinks into a crate, and
// stretches a chain. While a light body bears such a load, it is given more inertia, but no weight.
#pragma once

#include <span>

#include "base/recycled.hpp"
#include "rigid/records.hpp"

namespace scree {

/// One contact of a body, with the mass of what it touches there.
struct ContactLoad {
    std::size_t body;
    Vec2 normal;
    double mass;  ///< 0 for what cannot move.
};

/// A joint between two bodies.
struct Tie {
    std::size_t first;
    std::size_t second;
};

/// Returns the least mass that each body should be solved with, or 0. `strains` holds each body's
/// second greatest joint force, which is the force that passes through it.
recycled::Vector<double> findScaledMasses(std::span<RigidBody* const> bodies,
                                          recycled::Vector<ContactLoad> contactLoads,
                                          std::span<const Tie> ties,
                                          std::span<const double> strains);

}  // namespace scree
