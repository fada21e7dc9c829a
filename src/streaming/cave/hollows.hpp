// The shape of the open space.
#pragma once

#include <cstdint>

#include "streaming/cave/lattice.hpp"
#include "streaming/cave/layout.hpp"

namespace scree::cave {

class Hollows {
public:
    Hollows(std::uint64_t seed, Point corner, const Layout& layout);

    /// Sets a column's depths. Basins count as rock, up to their brim.
    void measure(Column& column) const;

private:
    Point corner_;
    Lattice<kChunkSide + 2 * kSight> depths_;
};

}  // namespace scree::cave
