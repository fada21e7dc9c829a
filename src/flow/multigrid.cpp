#include "flow/multigrid.hpp"

#include <array>
#include <numeric>

#include "flow/tuning.hpp"

namespace scree::flow {
namespace {

using Values = Level::Values;

/// Enough for liquid that is awake over 8,192 tiles in a line.
constexpr std::size_t kMostLevels = 14;

/// It keeps eight running sums, so that vectors of any width give the same result.
float dotProduct(const Values& a, const Values& b) {
    std::array<float, 8> sums{};
    std::size_t index = 0;
    for (; index + sums.size() <= a.size(); index += sums.size()) {
        for (std::size_t lane = 0; lane < sums.size(); ++lane)
            sums[lane] += a[index + lane] * b[index + lane];
    }
    for (; index < a.size(); ++index) sums[0] += a[index] * b[index];
    return std::accumulate(sums.begin(), sums.end(), 0.0F);
}

/// Calls `visit(from, to, weight)` for each edge.
template <class Visit>
void forEachEdge(const Level& level, const Visit& visit) {
    for (int index = 1; index <= level.size(); ++index) {
        if (level.toNext[index] > 0) visit(index, index + 1, level.toNext[index]);
        if (level.below[index] != 0) visit(index, level.below[index], level.toBelow[index]);
    }
    for (const Level::Edge& edge : level.otherEdges) visit(edge.from, edge.to, edge.weight);
}

void findDiagonal(Level& level) {
    for (int index = 1; index <= level.size(); ++index) {
        level.diagonal[index] = level.ground[index] + level.toNext[index] +
                                level.toNext[index - 1] + level.toBelow[index] +
                                level.toAbove[index];
    }
    for (const Level::Edge& edge : level.otherEdges) {
        level.diagonal[edge.from] += edge.weight;
        level.diagonal[edge.to] += edge.weight;
    }
    for (int index = 1; index <= level.size(); ++index)
        level.relaxation[index] = kJacobiWeight / level.diagonal[index];
}

Point halved(Point place) {
    return {place.x >> 1, place.y >> 1};
}

/// Gives the joined unknowns of each 2×2 block one parent. Returns false if no two are joined at
/// all.
bool aggregate(Level& fine, Level& coarse) {
    // At first each points to an earlier one of its aggregate, or to itself.
    recycled::Vector<int>& parents = fine.parents;
    parents.resize(fine.places.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto rootOf = [&](int index) {
        while (parents[index] != index) index = parents[index];
        return index;
    };
    bool anyEdge = false;
    forEachEdge(fine, [&](int from, int to, float /*weight*/) {
        anyEdge = true;
        if (halved(fine.places[from]) != halved(fine.places[to])) return;
        const int first = rootOf(from);
        const int second = rootOf(to);
        parents[std::max(first, second)] = std::min(first, second);
    });
    if (!anyEdge) return false;

    coarse.places.resize(1);
    for (int index = 1; index <= fine.size(); ++index) {
        const bool isRoot = parents[index] == index;
        if (isRoot) coarse.places.push_back(halved(fine.places[index]));
        parents[index] = isRoot ? coarse.size() : parents[parents[index]];
    }
    coarse.reset();
    for (int index = 1; index <= fine.size(); ++index)
        coarse.ground[parents[index]] += fine.ground[index];
    forEachEdge(fine, [&](int from, int to, float weight) {
        if (parents[from] != parents[to])
            coarse.join(parents[from], parents[to], weight,
                        fine.places[from].x == fine.places[to].x);
    });
    return true;
}

}  // namespace

void Level::reset() {
    // With a blank at either end, so that each unknown has two neighbours.
    const std::size_t count = places.size() + 1;
    for (Values* each : {&ground, &residual, &toNext, &toBelow, &toAbove, &diagonal, &relaxation,
                         &correction, &scratch})
        each->assign(count, 0);
    below.assign(count, 0);
    above.assign(count, 0);
    otherEdges.clear();
}

void Level::join(int from, int to, float weight, bool upright) {
    if (to == from + 1) {
        toNext[from] += weight;
    } else if (upright && (below[from] == to || (below[from] == 0 && above[to] == 0))) {
        below[from] = to;
        above[to] = from;
        toAbove[to] = toBelow[from] += weight;
    } else {
        otherEdges.push_back({from, to, weight});
    }
}

void Level::apply(const Values& values, Values& product) const {
    const float* __restrict in = values.data();
    float* __restrict out = product.data();
    for (int index = 1, last = size(); index <= last; ++index) {
        out[index] = diagonal[index] * in[index] - toNext[index] * in[index + 1] -
                     toNext[index - 1] * in[index - 1] - toBelow[index] * in[below[index]] -
                     toAbove[index] * in[above[index]];
    }
    for (const Edge& edge : otherEdges) {
        out[edge.from] -= edge.weight * in[edge.to];
        out[edge.to] -= edge.weight * in[edge.from];
    }
}

void Multigrid::coarsen() {
    findDiagonal(levels_.back());
    for (Level coarse; levels_.size() < kMostLevels && aggregate(levels_.back(), coarse);
         coarse = {}) {
        findDiagonal(coarse);
        levels_.push_back(std::move(coarse));
    }
}

/// Finds a level's correction from its residual, with one Jacobi step before and one after.
void Multigrid::cycle(std::size_t index) {
    Level& fine = levels_[index];
    const int size = fine.size();
    for (int at = 1; at <= size; ++at)
        fine.correction[at] = fine.residual[at] * fine.relaxation[at];
    if (index + 1 == levels_.size()) return;

    Level& coarse = levels_[index + 1];
    fine.apply(fine.correction, fine.scratch);
    std::ranges::fill(coarse.residual, 0.0F);
    for (int at = 1; at <= size; ++at)
        coarse.residual[fine.parents[at]] += fine.residual[at] - fine.scratch[at];
    cycle(index + 1);
    for (int at = 1; at <= size; ++at)
        fine.correction[at] += kOverCorrection * coarse.correction[fine.parents[at]];
    fine.apply(fine.correction, fine.scratch);
    for (int at = 1; at <= size; ++at)
        fine.correction[at] += (fine.residual[at] - fine.scratch[at]) * fine.relaxation[at];
}

void Multigrid::solve(Values& values, const std::function<void(const Values&, Values&)>& extra) {
    coarsen();
    Level& fine = finest();
    const int size = fine.size();
    Values direction(fine.residual.size());
    Values product(fine.residual.size());
    const float enough = kTolerance * kTolerance * static_cast<float>(size);
    float lastEnergy = 0;
    for (int iteration = 0; iteration < kMostIterations; ++iteration) {
        if (iteration > 0 && dotProduct(fine.residual, fine.residual) <= enough) return;
        cycle(0);
        const float energy = dotProduct(fine.residual, fine.correction);
        const float carried = iteration > 0 ? energy / lastEnergy : 0;
        lastEnergy = energy;
        for (int at = 1; at <= size; ++at)
            direction[at] = fine.correction[at] + carried * direction[at];
        fine.apply(direction, product);
        extra(direction, product);
        const float curvature = dotProduct(direction, product);
        if (!(curvature > 0 && energy > 0)) return;
        const float step = energy / curvature;
        for (int at = 1; at <= size; ++at) {
            values[at] += step * direction[at];
            fine.residual[at] -= step * product[at];
        }
    }
}

}  // namespace scree::flow
