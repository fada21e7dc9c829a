// Solves a weighted graph Laplacian by conjugate gradients, with one V-cycle of aggregation
// multigrid as the preconditioner. An aggregate holds only unknowns that are joined, so no coarse
// level passes a wall.
#pragma once

#include <functional>

#include <scree/types.hpp>

#include "base/recycled.hpp"

namespace scree::flow {

/// The unknowns count from 1. Each has `diagonal` times its own value, less each edge's weight
/// times the value at its other end.
struct Level {
    using Values = recycled::Vector<float>;

    struct Edge {
        int from;
        int to;
        float weight;
    };

    /// Starts afresh, with an unknown for each of `places` but the first.
    void reset();
    int size() const { return static_cast<int>(places.size()) - 1; }
    /// `to` lies to the right of `from`, or below it.
    void join(int from, int to, float weight, bool upright);
    void apply(const Values& values, Values& product) const;

    recycled::Vector<Point> places;  ///< In this level's own tiles.
    Values ground;                   ///< The weight of each unknown's tie to a value of 0.
    Values residual;
    recycled::Vector<int> parents;  ///< In the next level.

    // An edge to the next unknown, and one edge down, are kept by unknown so that apply() can use
    // vectors. Those are nearly all.
    Values toNext;
    Values toBelow;
    Values toAbove;
    recycled::Vector<int> below;
    recycled::Vector<int> above;
    recycled::Vector<Edge> otherEdges;

    Values diagonal;
    Values relaxation;
    Values correction;
    Values scratch;
};

class Multigrid {
public:
    Multigrid() : levels_(1) {}

    Level& finest() { return levels_.front(); }
    int levelCount() const { return static_cast<int>(levels_.size()); }
    const Level& level(int index) const { return levels_[index]; }

    /// Improves `values`, whose residual the finest level must hold. `extra(values, product)` adds
    /// a symmetric term of low rank, which the preconditioner leaves out.
    void solve(Level::Values& values,
               const std::function<void(const Level::Values&, Level::Values&)>& extra);

private:
    void coarsen();
    void cycle(std::size_t index);

    recycled::Vector<Level> levels_;
};

}  // namespace scree::flow
