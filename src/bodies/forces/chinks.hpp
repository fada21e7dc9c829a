// Bodies that merely lie against each other touch at a point or two, and the pockets between them
// would hold a heap up on trapped water. So cells that have no room squeeze along such a contact,
// between the two solids and through neither. Terrain, a kinematic body, a joint and a long flat
// contact all seal.
#pragma once

#include <optional>

#include "base/recycled.hpp"
#include "bodies/stamps/compartments.hpp"
#include "grid/enclosure.hpp"

namespace scree {

/// It caches what it has seen, so it must not be used after any stamp has moved.
class Chinks {
public:
    Chinks(const Bodies& bodies, CellReader& cells) : bodies_(bodies), cells_(cells) {}

    /// Grows an open enclosure, through chinks if it must, until it has `wanted` empty cells or is
    /// whole. Returns the far end of the last chink that it has gone through.
    std::optional<Point> growThrough(Enclosure& enclosure, std::int64_t wanted);
    /// Returns the open cell nearest to `crushed` along the outline of the body that crushed it.
    std::optional<Point> findWayAlong(const Body& body, Point crushed);

private:
    using Chink = std::array<Point, 2>;

    void addChinksOf(const Body& body);
    bool isLoose(const Body& body, Point cell);
    /// Whether neither terrain nor the wall of a cavity parts two cells that lie close together.
    bool areUnparted(Point a, Point b);

    const Bodies& bodies_;
    CellReader& cells_;
    const Body* touched_ = nullptr;  ///< The next cell along an outline is likely to show it too.
    recycled::Set<BodyId> seen_;
    recycled::Vector<Chink> chinks_;
};

}  // namespace scree
