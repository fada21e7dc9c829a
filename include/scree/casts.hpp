// Asking what lies along a line (docs/game-loop.md).
#pragma once

#include <vector>

#include <scree/bodies.hpp>
#include <scree/types.hpp>

namespace scree {

/// Which cells stop a cast. A cell must pass all of these.
struct CastFilter {
    bool terrain = true;  ///< Solids that are no part of a body, and the world's edges.
    bool bodies = true;
    bool powders = true;
    bool liquids = false;
    bool gases = false;
    /// If any are listed, only these stop it, and powders, liquids and gases need no flag.
    std::vector<MaterialId> only;
    BodyId ignored{};  ///< Such as the body that the cast comes from.
};

struct CastHit {
    double share = 0;  ///< Of the way. It is 0 if the cast begins in the cell.
    Vec2 point;        ///< Where it touches the cell.
    Vec2 normal;       ///< Of the surface, smoothed over a few cells so that a slope has its own.
    Point cell;
    MaterialId material = kEmpty;  ///< kEmpty at the world's edge.
    BodyId body{};                 ///< Zero unless the cell shows one.
};

}  // namespace scree
