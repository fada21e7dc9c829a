#include "stress/silos.hpp"

#include <algorithm>
#include <bit>

#include "stress/tuning.hpp"

namespace scree {
namespace {

/// One row of five chunks' masks. Columns count from the middle chunk's first.
class WideRow {
public:
    WideRow(const MasksAcross& masks, int y) : masks_(masks), y_(y) {}

    bool solid(int x) const { return inRange(x) && hasBit(at(x).solid, x & kChunkLast); }

    /// The first column from `x` rightwards that is powder, or is not, as `powder` says.
    int next(int x, bool powder) const {
        while (inRange(x)) {
            const Bits ahead = (powder ? at(x).powder : ~at(x).powder) >> (x & kChunkLast);
            if (ahead != 0) return x + std::countr_zero(ahead);
            x = (x | kChunkLast) + 1;
        }
        return x;
    }

    /// Where the powder that holds `x` begins.
    int start(int x) const {
        while (inRange(x)) {
            const Bits behind = ~at(x).powder << (kChunkLast - (x & kChunkLast));
            if (behind != 0) return x - std::countl_zero(behind) + 1;
            x = (x & ~kChunkLast) - 1;
        }
        return x + 1;
    }

private:
    static bool inRange(int x) {
        return x >= -kSideChunks * kChunkSide && x < (kSideChunks + 1) * kChunkSide;
    }
    const RowMasks& at(int x) const { return masks_[(x >> kChunkShift) + kSideChunks]->rows[y_]; }

    const MasksAcross& masks_;
    int y_;
};

}  // namespace

void shedToWalls(const MasksAcross& masks, int y, LoadRow& loads) {
    const auto holdsWall = [&](const ChunkMasks* each) { return each->rows[y].solid != 0; };
    if (std::ranges::none_of(masks, holdsWall)) return;
    const WideRow row(masks, y);
    constexpr int kEnd = kChunkSide + kLoadHalo;
    for (int x = row.next(-kLoadHalo, true); x < kEnd;) {
        const int first = x == -kLoadHalo ? row.start(x) : x;
        const int end = row.next(x, false);
        if (end - first <= stress_tuning::kWidestSilo && row.solid(first - 1) && row.solid(end)) {
            const std::int64_t share = (std::int64_t{1} << 24) / (2 * (end - first));
            for (; x < std::min(end, kEnd); ++x) {
                Load& load = loads.loads[x + kLoadHalo];
                load -= static_cast<Load>(load * share >> 24);
            }
        }
        x = row.next(end, true);
    }
}

}  // namespace scree
