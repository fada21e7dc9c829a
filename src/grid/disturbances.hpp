// The changes that a room has yet to look at.
#pragma once

#include <span>

#include "base/archive.hpp"
#include "base/recycled.hpp"
#include "grid/grid.hpp"

namespace scree {

/// Cells of a chunk that have changed.
struct Stirred {
    Point chunk;
    Extent extent;
};

/// The cells that have changed in each chunk. It is added to far more often than it is read, so it
/// sorts only when it must.
class Disturbances {
public:
    Disturbances() = default;
    explicit Disturbances(std::span<const Stirred> changes)
        : unsorted_(changes.begin(), changes.end()) {}

    void add(Point chunk, Extent extent = {});
    void add(const Disturbances& more);
    void remove(Point chunk);
    void clear();

    bool empty() const { return sorted_.empty() && unsorted_.empty(); }
    /// Each chunk once, row by row from the top. Valid until it is changed.
    std::span<const Stirred> all() const;
    recycled::Vector<Point> chunks() const;
    /// Returns an empty extent if `chunk` has not been added.
    Extent extentIn(Point chunk) const;

    void transfer(Archive& archive, const Grid& grid);

private:
    /// `more` must be sorted, and may hold a chunk many times.
    void merge(std::span<const Stirred> more) const;

    mutable recycled::Vector<Stirred> sorted_;
    mutable recycled::Vector<Stirred> unsorted_;
};

}  // namespace scree
