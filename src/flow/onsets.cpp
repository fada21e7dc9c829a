#include "flow/onsets.hpp"

#include "flow/tuning.hpp"
#include "grid/cursor.hpp"

namespace scree::flow {
namespace {

/// For a falling block whose corner is at (x, y). Powder needs momentum only as it enters liquid.
/// Liquid that only closes a small gap needs none, and the flow might hold it up for ever.
bool isPour(const Chunk& chunk, int x, int y) {
    const auto below = [&](int depth) { return Site::near(chunk, x, y + depth).get(); };
    if (below(0).kind() != kLiquid && below(kPlungeWarning).kind() != kLiquid) return false;
    return below(0).speed() >= kFastPour ||
           (below(kLeastDrop).airy() && below(kLeastDrop + kTileSide).airy());
}

void stirPours(const Chunk& chunk, Kernels kernels, Field& field) {
    for (int top = 0; top < kChunkSide; top += kTileSide) {
        // The left ends of blocks that are three cells wide and a tile high.
        Bits blocks = allBitsIf(hasBit(chunk.now.motion, top));
        for (int y = top; y < top + kTileSide && blocks != 0; ++y) {
            const Bits drops = kernels.classify(chunk.row(y)).falling;
            blocks &= drops & drops >> 1 & drops >> 2;
        }
        while (blocks != 0) {
            const int x = popLowest(blocks);
            blocks &= ~(bit(x) * 7);
            const Point corner = chunk.cellAt(x, top);
            if (isPour(chunk, x, top) && !field.velocityAt(corner))
                field.stirred.push_back({{corner.x, corner.y, 3, kTileSide}});
        }
    }
}

/// Whether a cell lies in a liquid that is much colder higher up. The thin warm layer on a hot
/// floor does not count, or a lake on lava would never sleep.
bool wouldRise(const Chunk& chunk, int x, int y, const MaterialTable& materials) {
    const Cell cell = chunk.row(y).get(x);
    if (materials[cell.id()].viscosity >= kThickestPlume) return false;
    const int warmth = chunk.heatAt(x, y) - Site::near(chunk, x, y - kLeastPlume).heat();
    bool rises = warmth > kPlumeWarmth * kStepsPerDegree;
    for (int depth = -kLeastPlume; depth <= kTileSide && rises; depth += kTileSide)
        rises = Site::near(chunk, x, y + depth).get().id() == cell.id();
    return rises;
}

void stirPlumes(const Chunk& chunk, const MaterialTable& materials, Kernels kernels, Field& field) {
    constexpr Bits kTileCorners = 0x1111'1111'1111'1111;
    forEachLane(chunk.now.thermal & kTileCorners, [&](int y) {
        forEachLane(kernels.classify(chunk.row(y)).liquid & kTileCorners, [&](int x) {
            const Point cell = chunk.cellAt(x, y);
            if (wouldRise(chunk, x, y, materials))
                field.stirred.push_back({{cell.x, cell.y, 1, 1}});
        });
    });
}

}  // namespace

void findOnsets(const AwakeList& awake, const MaterialTable& materials, Kernels kernels,
                Field& field) {
    for (const Chunk* chunk : awake.chunks()) {
        if (chunk->knownAllFixed()) continue;
        stirPours(*chunk, kernels, field);
        if (chunk->heat() != nullptr) stirPlumes(*chunk, materials, kernels, field);
    }
}

}  // namespace scree::flow
