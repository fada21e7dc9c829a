// A bit per cell of a row, for serial passes that follow shapes. It works on eight cells at a time,
// as the bytes of one integer (SWAR).
#pragma once

#include <algorithm>
#include <cstring>

#include "grid/chunk.hpp"

namespace scree {
namespace detail {

inline constexpr Bits kEachByte = 0x0101010101010101;

inline Bits eightBytes(const CellRow::Plane& plane, int x) {
    Bits bytes = 0;
    std::memcpy(&bytes, &plane[x], sizeof bytes);
    return bytes;
}

/// Packs the lowest bit of each byte.
constexpr Bits gather(Bits bytes) {
    return (bytes & kEachByte) * 0x0102040810204080 >> 56;
}

/// Sets the lowest bit of each byte that is kSolidRank.
constexpr Bits solids(Bits ranks) {
    static_assert(kSolidRank == 0xff);
    return (((ranks & 0x7f * kEachByte) + kEachByte) & ranks) >> 7;
}

/// The cells whose rank, with the bits of `flipped` flipped and those of `ignored` set, is all
/// ones.
inline Bits matching(const CellRow& row, std::uint8_t flipped, std::uint8_t ignored) {
    Bits found = 0;
    for (int x = 0; x < kChunkSide; x += 8) {
        const Bits ranks = eightBytes(row.rank, x);
        found |= gather(solids((ranks ^ flipped * kEachByte) | ignored * kEachByte)) << x;
    }
    return found;
}

}  // namespace detail

inline Bits solidBits(const CellRow& row) {
    return detail::matching(row, 0, 0);
}

inline Bits emptyBits(const CellRow& row) {
    return detail::matching(row, kSolidRank, 0);
}

inline Bits airyBits(const CellRow& row) {
    return detail::matching(row, kSolidRank, kLastGasRank);
}

struct TerrainBits {
    Bits terrain = 0;
    Bits immovable = 0;
};

inline TerrainBits terrainBits(const CellRow& row) {
    TerrainBits found;
    for (int x = 0; x < kChunkSide; x += 8) {
        const Bits solid = detail::solids(detail::eightBytes(row.rank, x));
        const Bits flags = detail::eightBytes(row.idHigh, x);
        found.terrain |= detail::gather(solid & ~(flags / kStamped)) << x;
        found.immovable |= detail::gather(solid & (flags / kImmovable)) << x;
    }
    return found;
}

/// The ranks of a part of a chunk, and of up to 7 columns beside it, ORed into eight bytes.
inline Bits mergedRanks(const CellBlock& cells, Rect part) {
    Bits ranks = 0;
    for (int x = part.x; x < part.x + part.width; x += 8) {
        for (int y = part.y; y < part.y + part.height; ++y)
            ranks |= detail::eightBytes(cells.rows[y].rank, std::min(x, kChunkSide - 8));
    }
    return ranks;
}

/// Whether a liquid or a powder lies in a part of a chunk, or with `orGas` a gas.
inline bool holdsLoose(const CellBlock& cells, Rect part, bool orGas) {
    Bits found = 0;
    for (int x = part.x & ~7; x < part.x + part.width; x += 8) {
        Bits traits = 0;
        for (int y = part.y; y < part.y + part.height; ++y)
            traits |= detail::eightBytes(cells.rows[y].traits, x);
        found |= detail::gather(traits / kFalls | (orGas ? traits / kGas : 0)) << x;
    }
    return (found & bitRange(part.x, part.x + part.width)) != 0;
}

}  // namespace scree
