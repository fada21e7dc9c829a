// A tile is 4×4 cells of a chunk. A set of its cells has a bit for each, row by row from the top.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "grid/chunk.hpp"

namespace scree::flow {

inline constexpr int kTileSide = 4;
inline constexpr int kTileCells = kTileSide * kTileSide;
inline constexpr int kTilesPerSide = kChunkSide / kTileSide;
inline constexpr int kTilesPerChunk = kTilesPerSide * kTilesPerSide;

/// In tiles. No cell goes farther in a tick.
inline constexpr int kFarthestMove = 4;

using TileMask = std::uint16_t;
inline constexpr TileMask kWholeTile = 0xffff;

inline constexpr std::array<std::int32_t, kTileCells> kLaneBits = [] {
    std::array<std::int32_t, kTileCells> bits{};
    for (int lane = 0; lane < kTileCells; ++lane) bits[lane] = 1 << lane;
    return bits;
}();

/// A bit for each cell of a chunk.
using ChunkBits = std::array<Bits, kChunkSide>;

/// Opposite sides differ in their lowest bit, which is set in those that face along an axis.
enum Side : std::uint8_t { kLeft, kRight, kUp, kDown };
inline constexpr std::array kSides{kLeft, kRight, kUp, kDown};
inline constexpr std::array<Point, 4> kSideSteps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// A value for each Side.
template <class Value>
using ForSides = std::array<Value, 4>;
using BySide = ForSides<float>;

constexpr Side opposite(Side side) {
    return static_cast<Side>(side ^ 1);
}

/// A set of sides has a bit for each.
inline constexpr std::uint8_t kAllSides = 0xf;

constexpr void addSide(std::uint8_t& sides, Side side) {
    sides |= static_cast<std::uint8_t>(bit(side));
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

/// tileOf() for all of a chunk's tiles, four at a time.
inline void findTiles(const ChunkBits& bits, TileMask* tiles) {
    for (int y = 0; y < kChunkSide; y += kTileSide, tiles += kTilesPerSide) {
        const Bits any = bits[y] | bits[y + 1] | bits[y + 2] | bits[y + 3];
        if (any == 0 || (bits[y] & bits[y + 1] & bits[y + 2] & bits[y + 3]) == kAllBits) {
            std::fill_n(tiles, kTilesPerSide, static_cast<TileMask>(any));
            continue;
        }
        for (int first = 0; first < 4; ++first) {
            Bits four = 0;
            for (int row = 0; row < kTileSide; ++row)
                four |= (bits[y + row] >> (kTileSide * first) & 0x000f'000f'000f'000f)
                        << (kTileSide * row);
            for (int each = 0; each < 4; ++each)
                tiles[first + 4 * each] = static_cast<TileMask>(four >> (kTileCells * each));
        }
    }
}

/// One row of a tile's cells, as bits of a chunk's row.
constexpr Bits rowOf(TileMask cells, int row, int cornerX) {
    return Bits{cells >> (kTileSide * row) & 0xfU} << cornerX;
}

/// The cells of a tile that touch `cells` of the tile at one of its sides.
constexpr TileMask facing(TileMask cells, Side side) {
    if (isUpright(side)) return static_cast<TileMask>(side == kUp ? cells >> 12 : cells << 12);
    return static_cast<TileMask>(side == kLeft ? cells >> 3 & 0x1111 : cells << 3 & 0x8888);
}

/// The columns or the rows of a tile that some cells span.
struct Range {
    int first = 0;
    int length = kTileSide;
};

constexpr Range rangeAlong(int axis, TileMask cells) {
    if (cells == kWholeTile) return {};
    const unsigned lines =
        axis == 0 ? (cells | cells >> 4 | cells >> 8 | cells >> 12) & 0xfU : cells;
    const int perLine = axis == 0 ? 1 : kTileSide;
    const int first = std::countr_zero(lines) / perLine;
    return {first, static_cast<int>(std::bit_width(lines) - 1) / perLine + 1 - first};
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

/// This is inlined on every processor and fits a lane of a vector, which std::popcount does not.
constexpr int countCells(TileMask cells) {
    cells = static_cast<TileMask>(cells - (cells >> 1 & 0x5555));
    cells = static_cast<TileMask>((cells & 0x3333) + (cells >> 2 & 0x3333));
    cells = static_cast<TileMask>((cells + (cells >> 4)) & 0x0f0f);
    return (cells + (cells >> 8)) & 0x1f;
}

/// Calls `visit(side)` for each, in a way that makes it a constant there.
template <class Visit>
SCREE_ALWAYS_INLINE inline void forEachSide(const Visit& visit) {
    visit(std::integral_constant<Side, kLeft>());
    visit(std::integral_constant<Side, kRight>());
    visit(std::integral_constant<Side, kUp>());
    visit(std::integral_constant<Side, kDown>());
}

/// The results of `make(side)`, in the same way.
template <class Make>
SCREE_ALWAYS_INLINE inline auto bySide(const Make& make) {
    using Value = decltype(make(std::integral_constant<Side, kLeft>()));
    return ForSides<Value>{
        make(std::integral_constant<Side, kLeft>()), make(std::integral_constant<Side, kRight>()),
        make(std::integral_constant<Side, kUp>()), make(std::integral_constant<Side, kDown>())};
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
