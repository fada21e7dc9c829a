#include "flow/multigrid.hpp"

#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "flow/aggregation.hpp"
#include "flow/tuning.hpp"

namespace scree::flow {
namespace {

using Values = Level::Values;

/// Enough for liquid that is awake over 8,192 tiles in a line.
constexpr int kMostLevels = 14;

/// Returns how many unknowns are used.
int findDiagonal(Level& level) {
    const int side = std::max(level.side, 1);
    for (int at = level.first(), end = level.end(); at < end; ++at) {
        level.diagonal[at] = level.ground[at] + level.toNext[at] + level.toNext[at - 1] +
                             level.toBelow[at] + level.toBelow[at - side];
    }
    for (const Level::Edge& edge : level.looseEdges) {
        level.diagonal[edge.from] += edge.weight;
        level.diagonal[edge.to] += edge.weight;
    }
    int used = 0;
    for (int at = level.first(), end = level.end(); at < end; ++at) {
        const int isUsed = level.diagonal[at] > 0 ? 1 : 0;
        level.relaxation[at] = kJacobiWeight * static_cast<float>(isUsed) /
                               (level.diagonal[at] + static_cast<float>(1 - isUsed));
        used += isUsed;
    }
    return used;
}

}  // namespace

Point Level::placeOf(int unknown) const {
    if (unknown >= firstLoose()) return loosePlaces[unknown - firstLoose()];
    const int shift = std::countr_zero(static_cast<unsigned>(side));
    const Point chunk = chunks[(unknown >> 2 * shift) - 1];
    return {chunk.x * side + (unknown & (side - 1)),
            chunk.y * side + (unknown >> shift & (side - 1))};
}

void Level::reset() {
    const int count = paddedEnd() + std::max(side, 1);
    for (Values* each :
         {&ground, &toNext, &toBelow, &residual, &diagonal, &relaxation, &correction, &scratch})
        each->assign(count, 0);
    looseEdges.clear();
}

void Multigrid::apply(const Level& level, const Values& values, Values& product) const {
    const float* in = values.data();
    float* out = product.data();
    kernels_.applyPages(level, in, out);
    for (const auto [from, to, weight] : level.looseEdges) {
        out[from] -= weight * in[to];
        out[to] -= weight * in[from];
    }
}

Multigrid::Multigrid(SolverKernels kernels) : kernels_(kernels), levels_(kMostLevels) {}

void Multigrid::coarsen() {
    const auto isWeight = [](float weight) { return weight > 0; };
    for (levelCount_ = 1; levelCount_ < kMostLevels; ++levelCount_) {
        Level& fine = levels_[levelCount_ - 1];
        if (fine.looseEdges.empty() && std::ranges::none_of(fine.toNext, isWeight) &&
            std::ranges::none_of(fine.toBelow, isWeight))
            return;
        aggregate(fine, levels_[levelCount_]);
        findDiagonal(levels_[levelCount_]);
    }
}

/// Finds a level's correction from its residual, with one Jacobi step before and one after.
void Multigrid::cycle(int index) {
    Level& fine = levels_[index];
    kernels_.startCorrection(fine);
    if (index + 1 == levelCount_) return;

    Level& coarse = levels_[index + 1];
    apply(fine, fine.correction, fine.scratch);
    kernels_.combine(fine, -1, fine.scratch.data(), fine.residual.data(), fine.scratch.data());
    sumChildren(fine, fine.scratch.data(), coarse, coarse.residual);
    cycle(index + 1);
    addCorrections(coarse, kOverCorrection, fine);
    apply(fine, fine.correction, fine.scratch);
    kernels_.relax(fine);
}

Values& Multigrid::solve(const std::function<void(const Values&, Values&)>& extra) {
    const float enough = kTolerance * kTolerance * static_cast<float>(findDiagonal(finest()));
    coarsen();
    Level& fine = finest();
    direction_.assign(fine.residual.size(), 0);
    values_.assign(fine.residual.size(), 0);
    Values& product = fine.scratch;
    const auto dot = [&](const Values& a, const Values& b) {
        return kernels_.dotProduct(fine, a.data(), b.data());
    };
    const auto addTo = [&](Values& sum, float scale, const Values& scaled) {
        kernels_.combine(fine, scale, scaled.data(), sum.data(), sum.data());
    };
    float lastEnergy = 0;
    for (int iteration = 0; iteration < kMostIterations; ++iteration) {
        if (iteration > 0 && dot(fine.residual, fine.residual) <= enough) break;
        cycle(0);
        const float energy = dot(fine.residual, fine.correction);
        kernels_.combine(fine, iteration > 0 ? energy / lastEnergy : 0, direction_.data(),
                         fine.correction.data(), direction_.data());
        lastEnergy = energy;
        apply(fine, direction_, product);
        extra(direction_, product);
        const float curvature = dot(direction_, product);
        if (!(curvature > 0 && energy > 0)) break;
        addTo(values_, energy / curvature, direction_);
        addTo(fine.residual, -energy / curvature, product);
    }
    return values_;
}

}  // namespace scree::flow
