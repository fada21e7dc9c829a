#pragma once

#include "base/recycled.hpp"
#include "geometry/mask.hpp"
#include "geometry/mesh.hpp"

namespace scree {

/// One-sided edges: the normal (dy, -dx) points into the air.
struct Chain {
    recycled::Vector<Point> points;  ///< In 1/kMeshUnit cell, from the chunk's corner.
    bool closed = false;             ///< If so, the last point is not repeated.
};

/// The simplified surface of a chunk's solid cells, to within kMeshTolerance. `tile` is the chunk
/// with a rim of one cell from its neighbours: 66×66.
///
/// An open chain ends exactly where one chain of one of the eight neighbours begins, which can be
/// half a cell outside the chunk. A chunk with no solid cell of its own has no chains.
recycled::Vector<Chain> traceChains(const Mask& tile);

}  // namespace scree
