// What the rock is made of: strata, seams and ores.
#pragma once

#include <cstdint>

#include "streaming/cave/climate.hpp"
#include "streaming/cave/lattice.hpp"

namespace scree::cave {

class Rock {
public:
    Rock(std::uint64_t seed, Point corner);

    /// Fills the cells of a column that are not open.
    void lay(Column& column) const;

private:
    std::uint64_t seed_;
    Point corner_;
    Lattice<kChunkSide> folds_;  ///< How far the strata are lowered, in parts of a cell.
    Lattice<kChunkSide> seams_;
    Lattice<kChunkSide> ore_;
    Lattice<kChunkSide> warmth_;
    Lattice<kChunkSide> damp_;
};

}  // namespace scree::cave
