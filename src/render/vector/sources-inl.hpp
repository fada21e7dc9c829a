// Finds the gas whose haze can show in a tile, so that the blur may skip all else.
#if defined(SCREE_SOURCES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_SOURCES_INL
#undef SCREE_SOURCES_INL
#else
#define SCREE_SOURCES_INL
#endif

#include "render/haze.hpp"
#include "render/tile.hpp"
#include "render/vector/shading-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

/// A tile, counted from the corner of its chunk. Each range is without its end.
struct TileArea {
    explicit TileArea(const Tile& tile)
        : chunks(&tile.chunks),
          origin{tile.chunk.x * kChunkSide, tile.chunk.y * kChunkSide},
          left(tile.rect.x - origin.x),
          right(left + tile.rect.width),
          top(tile.rect.y - origin.y),
          bottom(top + tile.rect.height),
          worldTop(tile.world.y - origin.y),
          worldBottom(worldTop + tile.world.height),
          reachLeft(std::max(left - Haze::kReachAcross, tile.world.x - origin.x)),
          reachRight(
              std::min(right + Haze::kReachAcross, tile.world.x + tile.world.width - origin.x)),
          first(std::max(reachLeft, 0) & -kLanes),
          end(std::min(reachRight, kChunkSide)),
          near(bitRange(std::max(reachLeft, 0), end)) {}

    const SeenChunk& chunk(int x, int y) const {
        return (*chunks)[(y >> kChunkShift) + 1][(x >> kChunkShift) + 1];
    }
    const CellRow& row(int x, int y) const { return chunk(x, y).cells->rows[y & kChunkLast]; }

    const decltype(Tile::chunks)* chunks;
    Point origin;
    int left;
    int right;
    int top;
    int bottom;
    int worldTop;
    int worldBottom;
    // The columns that can bear on it.
    int reachLeft;
    int reachRight;
    // Of those, the ones in its chunk: as a range that begins with a whole vector, and as bits.
    int first;
    int end;
    Bits near;
};

/// By row, from Haze::kReach above the chunk: the columns that have a source of haze. One that lies
/// just beyond the chunk counts for the nearest column in it.
using SourceRows = std::array<Bits, kChunkSide + 2 * Haze::kReach>;

/// Those of one row that lie within reach of the columns of `air`.
HWY_INLINE Bits sourcesIn(const TileArea& area, int y, Bits air) {
    constexpr int kInner = kChunkSide - Haze::kReachAcross;
    const auto gassy = [&](int x) { return hasBit(area.chunk(x, y).rows.gassy, y & kChunkLast); };
    Bits found = 0;
    for (int x = area.first; x < area.end && gassy(0); x += kLanes)
        found |= toBits(gaseous(load(area.row(0, y).rank, x)), x);
    found &= area.near & widen(widen(air));
    if (area.reachLeft < 0 && air << kInner != 0 && gassy(-1)) {
        constexpr int kLast = kChunkSide - kLanes;
        found |= toBits(gaseous(load(area.row(-1, y).rank, kLast)), kLast) >> kInner;
    }
    if (area.reachRight > kChunkSide && air >> kInner != 0 && gassy(kChunkSide)) {
        found |= toBits(gaseous(load(area.row(kChunkSide, y).rank, 0)), 0) << kInner;
    }
    return found;
}

/// Returns whether there are any. If not, `sources` may be left unset.
HWY_INLINE bool findSources(const TileArea& area, SourceRows& sources) {
    constexpr int kWindow = 2 * Haze::kReach;
    std::array<Bits, kChunkSide + 2 * kWindow> air{};
    const Bits shown = bitRange(area.left, area.right);
    const SeenChunk& own = area.chunk(0, 0);
    Bits any = 0;
    for (Bits rows = bitRange(area.top, area.bottom) & ~own.rows.solid; rows != 0;) {
        const int y = popLowest(rows);
        Bits found = hasBit(own.rows.empty, y) ? kAllBits : 0;
        for (int x = area.left & -kLanes; x < area.right && found != kAllBits; x += kLanes) {
            found |= toBits(airy(load(own.cells->rows[y].rank, x)), x);
        }
        any |= air[y + kWindow] = found & shown;
    }
    if (any == 0) return false;

    any = 0;
    for (int y = area.top - Haze::kReach; y < area.bottom + Haze::kReach; ++y) {
        Bits near = 0;
        for (int row = 0; row <= kWindow; ++row) near |= air[y + Haze::kReach + row];
        const bool matters = near != 0 && y >= area.worldTop && y < area.worldBottom;
        any |= sources[y + Haze::kReach] = matters ? sourcesIn(area, y, near) : 0;
    }
    return any != 0;
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
