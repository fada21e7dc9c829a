// What a body's pixels close off: its cavities, and the corners at which its walls are thinnest.
#pragma once

#include <vector>

#include "base/vec2.hpp"
#include "geometry/mask.hpp"

namespace scree {

struct Topology {
    static constexpr int kOutside = -1;

    /// Empty pixels that no path of side-by-side empty pixels joins to the outside.
    struct Cavity {
        Rect box;
        Point home;  ///< Its first pixel.
    };

    explicit Topology(const Mask& pixels);

    /// An index into `cavities`, or kOutside for a pixel that is solid or in none.
    int cavityAt(Point pixel) const;

    std::vector<Cavity> cavities;
    /// The corners at which two pixels touch and nothing else joins them.
    std::vector<Point> pinches;
    Rect box;
    recycled::Vector<int> cavityOfPixel;  ///< Empty if there is no cavity.
};

}  // namespace scree
