// Pairs the cells that found no room with holes near them, by climbing the solver's aggregates.
#pragma once

#include "flow/patches.hpp"

namespace scree::flow {

/// Mends the pairs among the patches' surplus and holes. The rest, which met a surface before any
/// partner, become their `unpaired`.
void pairDefects(Patches& patches, const Multigrid& solver, std::uint64_t tick);

/// Puts `parcel` down at `from`, and each cell on the line to `vacancy` takes the place of the
/// next, so that none goes far. The interior lets a cell through, since it is all alike. Where the
/// line leaves the moving liquid, the two ends are joined some other way round, and the rest is
/// skipped.
void shove(Spot from, Spot vacancy, Parcel parcel);

inline int distanceBetween(Point a, Point b) {
    return std::abs(a.x - b.x) + std::abs(a.y - b.y);
}

}  // namespace scree::flow
