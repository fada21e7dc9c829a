// Box2D passes force through a light body only slowly, so a heavy one sinks into a crate, and
// stretches a chain. While a light body bears such a load, it is given more inertia, but no weight.
#pragma once

#include <span>

#include "base/recycled.hpp"
#include "rigid/solver.hpp"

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

/// How joints link the bodies of a neighbourhood, by their indices.
struct Linkage {
    recycled::Vector<Tie> ties;
    recycled::Vector<bool> jointed;
    /// Each body's second greatest joint force, which is the force that passes through it.
    recycled::Vector<double> strains;
    recycled::Vector<std::size_t> taut;  ///< Those through which a great force passes.
};

Linkage findLinkage(const Neighbourhood& given);

/// Whether a loose body moves near a taut link. It must then be swept even if it is not fast, since
/// joints can snap the link back through it within a tick.
bool meetsTautLink(std::span<RigidBody* const> bodies, std::size_t index, const Linkage& linkage);

/// Returns the least mass that each body should be solved with, or 0.
recycled::Vector<double> findScaledMasses(std::span<RigidBody* const> bodies,
                                          recycled::Vector<ContactLoad> contactLoads,
                                          const Linkage& linkage);

}  // namespace scree
