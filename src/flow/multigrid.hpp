// Solves a weighted graph Laplacian by conjugate gradients, with one V-cycle of aggregation
// multigrid as the preconditioner. An aggregate holds only unknowns that are joined, so no coarse
// level passes a wall.
#pragma once

#include <algorithm>
#include <functional>

#include <scree/types.hpp>

#include "base/recycled.hpp"

namespace scree::flow {

/// Each unknown has `diagonal` times its own value, less each edge's weight times the value at its
/// other end. Nearly all lie in square pages, one for each chunk, which vectors can run over. The
/// rest are loose, and follow the pages. One that has no ground and no edge is unused.
struct Level {
    using Values = recycled::Vector<float>;

    struct Edge {
        int from;
        int to;
        float weight;
    };

    /// The kernels run over this many unknowns at a time.
    static constexpr int kPadding = 16;

    int pageSize() const { return side * side; }
    /// Room for a blank page comes first, so that each unknown has four neighbours.
    int first() const { return std::max(pageSize(), 1); }
    int firstLoose() const { return first() + static_cast<int>(chunks.size()) * pageSize(); }
    int end() const { return firstLoose() + static_cast<int>(loosePlaces.size()); }
    int paddedEnd() const {
        return first() + (end() - first() + kPadding - 1) / kPadding * kPadding;
    }
    /// In the next level.
    int parentOf(int unknown) const {
        if (inPlace[unknown] == 0) return strayParents[unknown];
        // The blank page has the same share of both levels.
        return (unknown & -2 * side) / 4 + (unknown & (side - 1)) / 2;
    }
    /// In this level's own tiles.
    Point placeOf(int unknown) const;

    /// Clears all the values, once the members up to `loosePlaces` are set.
    void reset();
    /// Adds to `loose` an edge that does not join two neighbours in a page.
    void join(Edge edge, recycled::Vector<Edge>& loose) {
        const int low = std::min(edge.from, edge.to);
        const int high = std::max(edge.from, edge.to);
        const bool inPage = (low ^ high) < pageSize() && high < firstLoose();
        if (inPage && high == low + 1) {
            toNext[low] += edge.weight;
        } else if (inPage && high == low + side) {
            toBelow[low] += edge.weight;
        } else {
            loose.push_back(edge);
        }
    }

    int side = 0;  ///< Of a page. It is a power of 2, or 0 once a tile is larger than a chunk.
    recycled::Vector<Point> chunks;
    recycled::Vector<Point> loosePlaces;

    Values ground;  ///< The weight of each unknown's tie to a value of 0.
    Values toNext;
    Values toBelow;
    recycled::Vector<Edge> looseEdges;
    Values residual;

    /// 1 if its parent is the unknown at its block's place in the next level's page, and otherwise
    /// 0.
    Values inPlace;
    recycled::Vector<int> strays;        ///< The others that are used.
    recycled::Vector<int> strayParents;  ///< By unknown.

    Values diagonal;
    Values relaxation;
    Values correction;
    Values scratch;
};

/// Each runs over a whole level.
struct SolverKernels {
    /// The product with the diagonal and the pages' edges.
    void (*applyPages)(const Level& level, const float* values, float* product);
    /// One Jacobi step, from a correction of 0.
    void (*startCorrection)(Level& level);
    /// Another, once `scratch` holds the product with the correction.
    void (*relax)(Level& level);
    /// `sum` = `scale` × `scaled` + `added`.
    void (*combine)(const Level& level, float scale, const float* scaled, const float* added,
                    float* sum);
    float (*dotProduct)(const Level& level, const float* a, const float* b);
};

class Multigrid {
public:
    explicit Multigrid(SolverKernels kernels);

    Level& finest() { return levels_.front(); }
    int levelCount() const { return levelCount_; }
    const Level& level(int index) const { return levels_[index]; }

    /// Finds the values that would give the finest level's residual. `extra(values, product)` adds
    /// a symmetric term of low rank, which the preconditioner leaves out.
    Level::Values& solve(const std::function<void(const Level::Values&, Level::Values&)>& extra);

private:
    void apply(const Level& level, const Level::Values& values, Level::Values& product) const;
    void coarsen();
    void cycle(int index);

    SolverKernels kernels_;
    /// Those past `levelCount_` only keep their memory for another solve.
    recycled::Vector<Level> levels_;
    int levelCount_ = 1;
    Level::Values direction_;
    Level::Values values_;
};

}  // namespace scree::flow
