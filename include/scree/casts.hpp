// Ray casts and box casts against a world's cells (docs/game-loop.md).
//
// A cast stops at the first cell that it would enter, so it can leave a surface that it starts on,
// and a box can slide along one. It never passes between two cells that touch at a corner. A ray
// that runs exactly between two rows counts as in the lower row, and one between two columns as in
// the right-hand column. The world's edges stop a cast that is leaving, but not one that is
// entering. An overlap of less than a millionth of a cell is ignored, so that rounding cannot make
// a box stick.
#pragma once

#include <vector>

#include <scree/bodies.hpp>
#include <scree/characters.hpp>
#include <scree/types.hpp>

namespace scree {

/// The longest cast in an endless world, in cells. In a bounded world it may have any length.
inline constexpr double kMaxCastLength = 1 << 22;
/// The shortest and the longest side of a box that is cast, in cells.
inline constexpr double kMinCastSide = 0.001;
inline constexpr double kMaxCastSide = 4096;

/// Chooses the cells that stop a cast. A cell must satisfy the flags, `only` and `ignored`.
struct CastFilter {
    bool terrain = true;  ///< Solids that are no part of a body, and the world's edges.
    bool bodies = true;
    bool powders = true;
    bool liquids = false;
    bool gases = false;
    /// If not empty, only these materials stop the cast, and the flags for powders, liquids and
    /// gases are ignored. If kEmpty is listed, empty cells and the world's edges stop it.
    std::vector<MaterialId> only;
    /// A body that the cast passes through, such as the one that fired it. The body need not exist
    /// any longer, but an id that was never given out is an error.
    BodyId ignored{};
    bool characters = false;  ///< `only` does not apply to them.
    CharacterId ignoredCharacter{};
    bool passable =
        false;  ///< Whether solids that are `passable` stop it, without being in `only`.
    CollisionFilter filter = kMeetsAll;  ///< It passes the solids, powders and characters that this
                                         ///< does not meet.
};

struct CastHit {
    double share = 0;  ///< How far along the cast, from 0 to 1. It is 0 if it starts in the cell.
    Vec2 point;        ///< Where it touches the cell.
    /// The surface's unit normal, which faces the cast. It is smoothed over a few cells, so that a
    /// staircase of cells reads as a slope. If the cast starts inside the cell, the normal points
    /// back along the cast, or up if the cast has no length.
    Vec2 normal;
    Point cell;
    MaterialId material = kEmpty;  ///< kEmpty at the world's edge.
    BodyId body{};                 ///< Zero unless the cell belongs to a body.
    CharacterId character{};       ///< Zero unless it has hit one. `material` is then kEmpty.
};

}  // namespace scree
