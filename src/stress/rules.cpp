// The plain statement of the load kernels. Weight is summed down each column, and diffuses sideways
// through powder.
#include <algorithm>

#include "stress/kernels.hpp"

namespace scree {
namespace {

Bits addWeights(const RowTriple& row, const RowTriple& above, const Load* weights, LoadRow& out) {
    Bits limited = 0;
    for (int lane = 0; lane < kLoadWidth; ++lane) {
        const int x = lane - kLoadHalo;
        const int part = (x >> kChunkShift) + 1;
        const Cell cell = row[part]->get(x & kChunkLast);
        const bool bears = cell.resting() && (cell.falls() || (cell.motion & kCrushable) != 0);
        const Load entry = bears ? weights[cell.id()] : 0;
        // A gap or a falling cell resets the sum, and so does a roof.
        const bool roofed = above[part]->get(x & kChunkLast).solid() && !cell.solid();
        const Load carried = entry == 0 || roofed ? 0 : out.loads[lane];
        out.loads[lane] = std::min(carried + (entry & ~kLimitedFlag), kMaxLoad);
        out.shares[lane] = entry != 0 && cell.kind() == kPowder ? -1 : 0;
        if (part == 1 && (entry & kLimitedFlag) != 0) limited |= bit(x);
    }
    return limited;
}

void shareLoads(LoadRow& row) {
    const LoadRow::Lanes before = row.loads;
    for (int lane = 0; lane + 1 < kLoadWidth; ++lane) {
        if ((row.shares[lane] & row.shares[lane + 1]) == 0) continue;
        const Load traded = (before[lane + 1] - before[lane]) / 4;
        row.loads[lane] += traded;
        row.loads[lane + 1] -= traded;
    }
}

}  // namespace

LoadKernels scalarLoadKernels() {
    return {addWeights, shareLoads};
}

}  // namespace scree
