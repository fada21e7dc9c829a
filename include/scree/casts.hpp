// Asking what lies along a line (docs/game-loop.md).
//
// A cast is stopped by the first cell that it would enter, so it can leave a surface that it starts
// on, and a box can slide along one. It never passes between two cells that touch at a corner. A
// ray along the line between two rows runs in the lower, and between two columns in the right one.
// The world's edges stop a cast on its way out; one from outside comes in freely. A box that
// overlaps a cell by less than a millionth only touches it, so rounding cannot make it stick.
#pragma once

#include <vector>

#include <scree/bodies.hpp>
#include <scree/types.hpp>

namespace scree {

/// In cells, in an endless world. In a bounded one a cast may have any length.
inline constexpr double kMaxCastLength = 1 << 22;
/// The shortest and the longest side of a box that is cast, in cells.
inline constexpr double kMinCastSide = 0.001;
inline constexpr double kMaxCastSide = 4096;

/// Which cells stop a cast. A cell must pass all of these.
struct CastFilter {
    bool terrain = true;  ///< Solids that are no part of a body, and the world's edges.
    bool bodies = true;
    bool powders = true;
    bool liquids = false;
    bool gases = false;
    /// If any are listed, only these stop it, and powders, liquids and gases need no flag.
    /// Listing kEmpty makes empty cells stop it, and the world's edges.
    std::vector<MaterialId> only;
    /// Such as the body that the cast comes from. It may be gone, but an id that was never given
    /// out is an error.
    BodyId ignored{};
};

struct CastHit {
    double share = 0;  ///< Of the way. It is 0 if the cast begins in the cell.
    Vec2 point;        ///< Where it touches the cell.
    /// Of the surface, smoothed over a few cells so that a slope has its own. It is of unit length
    /// and faces the cast. From inside a cell it points back along the cast, or else up.
    Vec2 normal;
    Point cell;
    MaterialId material = kEmpty;  ///< kEmpty at the world's edge.
    BodyId body{};                 ///< Zero unless the cell shows one.
};

}  // namespace scree
