#include "geometry/outlines.hpp"

#include "geometry/borders.hpp"

namespace scree {

std::vector<Loop> traceOutlines(const Mask& mask) {
    return geometry::cornersOf(geometry::bordersOfMask(mask), 1);
}

}  // namespace scree
