// The places that began past their strength, and by how much. Only more stress can break them.
#pragma once

#include <span>

#include "base/archive.hpp"
#include "base/recycled.hpp"
#include "grid/chunk.hpp"

namespace scree {

/// Stresses are shares of what breaks the place.
struct Allowance {
    float own = 0;   ///< The stress from its own weight before the first cut. It is 0 until then.
    float load = 1;  ///< A load breaks it only with a greater stress than this.
};

/// A place is 8×8 cells, so that it outlasts the cuts in it.
class Allowances {
public:
    Allowance at(Point cell) const;
    void allowLoad(Point cell, double stress);
    /// Gives each place that has no stress of its own yet the greatest of those listed in it.
    void noteFirstStresses(std::span<const std::pair<Point, double>> stresses);
    void forget(Point chunk);

    void transfer(Archive& archive);

private:
    recycled::Map<Point, Allowance, TopDown> places_;
};

}  // namespace scree
