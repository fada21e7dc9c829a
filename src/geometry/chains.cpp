#include "geometry/chains.hpp"

#include "geometry/borders.hpp"
#include "geometry/simplification.hpp"
#include "geometry/smoothing.hpp"

namespace scree {

recycled::Vector<Chain> traceChains(const Mask& tile) {
    const geometry::Box border{{0, 0},
                               {(tile.width - 2) * kMeshUnit, (tile.height - 2) * kMeshUnit}};
    return geometry::simplify(geometry::smooth(geometry::bordersOfTile(tile)), border);
}

}  // namespace scree
