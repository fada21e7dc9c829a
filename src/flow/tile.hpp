// A tile is 4×4 cells of a chunk. A set of its cells has a bit for each, row by row from the top.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>

#include "grid/chunk.hpp"

namespace scree::flow {

inline constexpr int kTileSide = 4;
inline constexpr int kTileCells = kTileSide * kTileSide;
inline constexpr int kTilesPerSide = kChunkSide / kTileSide;
inline constexpr int kTilesPerChunk = kTilesPerSide * kTilesPerSide;

using TileMask = std::uint16_t;
inline constexpr TileMask kWholeTile = 0xffff;

/// A bit for each cell of a chunk.
using ChunkBits = std::array<Bits, kChunkSide>;

/// Opposite sides differ in their lowest bit, which is set in those that face along an axis.
enum Side : std::uint8_t { kLeft, kRight, kUp, kDown };
inline constexpr std::array kSides{kLeft, kRight, kUp, kDown};
inline constexpr std::array<Point, 4> kSideSteps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

constexpr Side opposite(Side side) {
    return static_cast<Side>(side ^ 1);
}

constexpr bool isUpright(Side side) {
    return side >= kUp;
}

/// 1 if the side faces along its axis, and otherwise -1.
constexpr float signOf(Side side) {
    return (side & 1) != 0 ? 1.0F : -1.0F;
}

/// Of the tile that holds a cell of a chunk.
constexpr int tileIndex(int x, int y) {
    return (y >> 2) * kTilesPerSide + (x >> 2);
}

constexpr Point tileCorner(int index) {
    return {(index & (kTilesPerSide - 1)) * kTileSide, (index >> 4) * kTileSide};
}

/// The bit of a chunk's cell in its tile.
constexpr TileMask tileBit(int x, int y) {
    return static_cast<TileMask>(1 << ((y & 3) * kTileSide + (x & 3)));
}

constexpr Point laneOffset(int lane) {
    return {lane & 3, lane >> 2};
}

constexpr TileMask tileOf(const ChunkBits& bits, Point corner) {
    Bits mask = 0;
    for (int row = 0; row < kTileSide; ++row)
        mask |= (bits[corner.y + row] >> corner.x & 0xf) << (kTileSide * row);
    return static_cast<TileMask>(mask);
}

/// One row of a tile's cells, as bits of a chunk's row.
constexpr Bits rowOf(TileMask cells, int row, int cornerX) {
    return Bits{cells >> (kTileSide * row) & 0xfU} << cornerX;
}

/// The cells of a tile that touch `cells` of the tile at one of its sides.
constexpr TileMask facing(TileMask cells, Side side) {
    const unsigned all = cells;
    const std::array<unsigned, 4> bySide{all >> 3 & 0x1111, all << 3 & 0x8888, all >> 12,
                                         all << 12};
    return static_cast<TileMask>(bySide[side]);
}

/// A window is 8×8 cells with a tile in its middle, and has a byte for each row. This gives the
/// tile's cells, or those that lie up to 2 cells off.
constexpr TileMask tileInWindow(Bits window, Point offset) {
    window >>= 8 * (2 + offset.y) + 2 + offset.x;
    return static_cast<TileMask>((window & 0xf) | (window >> 4 & 0xf0) | (window >> 8 & 0xf00) |
                                 (window >> 12 & 0xf000));
}

/// Those of `open` that are connected to the first.
constexpr TileMask firstPiece(TileMask open) {
    unsigned piece = open & -unsigned{open};
    for (unsigned last = 0; piece != last;) {
        last = piece;
        piece |= piece << 4 | piece >> 4 | (piece & 0x7777) << 1 | (piece & 0xeeee) >> 1;
        piece &= open;
    }
    return static_cast<TileMask>(piece);
}

/// This is inlined on every processor, which std::popcount is not.
constexpr int countBits(Bits bits) {
    bits -= bits >> 1 & 0x5555'5555'5555'5555;
    bits = (bits & 0x3333'3333'3333'3333) + (bits >> 2 & 0x3333'3333'3333'3333);
    return static_cast<int>(
        ((bits + (bits >> 4)) & 0x0f0f'0f0f'0f0f'0f0f) * 0x0101'0101'0101'0101 >> 56);
}

/// Calls `visit(lane)` for each of a tile's cells.
template <class Visit>
SCREE_ALWAYS_INLINE inline void forEachLane(Bits cells, const Visit& visit) {
    while (cells != 0) visit(popLowest(cells));
}

/// Calls `visit(step)` for each step of a straight line that goes from side to side, as Bresenham's
/// does, until it returns false.
template <class Visit>
void forEachStep(Point way, const Visit& visit) {
    const int across = std::abs(way.x);
    const int down = std::abs(way.y);
    for (int left = across + down, error = across - down; left > 0; --left) {
        const bool sideways = error > 0 || down == 0;
        error += sideways ? -2 * down : 2 * across;
        if (!visit(sideways ? Point{way.x > 0 ? 1 : -1, 0} : Point{0, way.y > 0 ? 1 : -1})) return;
    }
}

}  // namespace scree::flow
