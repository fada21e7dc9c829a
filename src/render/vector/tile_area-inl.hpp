// The columns and rows that a sweep of a tile visits.
#if defined(SCREE_TILE_AREA_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_TILE_AREA_INL
#undef SCREE_TILE_AREA_INL
#else
#define SCREE_TILE_AREA_INL
#endif

#include "grid/lanes-inl.hpp"
#include "render/haze.hpp"
#include "render/tile.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

/// The first column of each vector under some columns of a chunk. Where one vector is a whole row,
/// the compiler can see that this is just 0.
class Vectors {
public:
    struct Iterator {
        int operator*() const { return x; }
        void operator++() { x += kLanes; }
        bool operator!=(Iterator end) const { return x < end.x; }

        int x;
    };

    Vectors(int first, int end)
        : first_(first & (kChunkSide - kLanes)), end_(kLanes == kChunkSide ? kChunkSide : end) {}

    Iterator begin() const { return {first_}; }
    Iterator end() const { return {end_}; }
    bool has(int x) const { return x >= first_ && x < end_; }

private:
    int first_;
    int end_;
};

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
        return *(*chunks)[(y >> kChunkShift) + 1][(x >> kChunkShift) + 1];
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
    // The columns that can affect it.
    int reachLeft;
    int reachRight;
    // Of those, the ones in its chunk: as a range that begins with a whole vector, and as bits.
    int first;
    int end;
    Bits near;
};

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
