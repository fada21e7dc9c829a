// A plane has one value for each node of a chunk.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>

#include "flow/tile.hpp"

namespace scree::flow {

/// Each tile has one node. This leaves room for the other pieces of tiles that walls split.
inline constexpr int kMostNodes = kTilesPerChunk + 128;

template <class Value>
using Plane = std::array<Value, kMostNodes>;
/// For the tiles' first nodes alone.
template <class Value>
using TilePlane = std::array<Value, kTilesPerChunk>;

/// A bit for each node. The first rows are those of the tiles.
struct NodeSet {
    /// Those of the first `count` nodes for which `test(index)` holds.
    template <class Test>
    static NodeSet where(int count, const Test& test) {
        Plane<std::uint8_t> flags{};
        for (int index = 0; index < count; ++index) flags[index] = test(index) ? 1 : 0;
        std::array<std::uint8_t, kMostNodes / 8> packed{};
        for (int first = 0; first < count; first += 8) {
            Bits eight = 0;
            std::memcpy(&eight, &flags[first], sizeof eight);
            packed[first / 8] = static_cast<std::uint8_t>(eight * 0x0102'0408'1020'4080 >> 56);
        }
        return std::bit_cast<NodeSet>(packed);
    }

    bool has(int index) const { return hasBit(rows[index >> 4], index & 15); }
    void add(int index) { rows[index >> 4] |= static_cast<std::uint16_t>(bit(index & 15)); }
    bool empty() const { return *this == NodeSet{}; }
    bool operator==(const NodeSet&) const = default;

    /// Calls `visit(index)` for each, from the lowest.
    template <class Visit>
    SCREE_ALWAYS_INLINE void forEach(const Visit& visit) const {
        const auto words = std::bit_cast<std::array<Bits, kMostNodes / 64>>(rows);
        for (int word = 0; word < std::ssize(words); ++word) {
            for (Bits left = words[word]; left != 0;) visit(64 * word + popLowest(left));
        }
    }

    friend NodeSet operator&(NodeSet a, const NodeSet& b) {
        for (std::size_t row = 0; row < a.rows.size(); ++row) a.rows[row] &= b.rows[row];
        return a;
    }
    friend NodeSet operator|(NodeSet a, const NodeSet& b) {
        for (std::size_t row = 0; row < a.rows.size(); ++row) a.rows[row] |= b.rows[row];
        return a;
    }
    /// Those of `a` that are not in `b`.
    friend NodeSet operator-(NodeSet a, const NodeSet& b) {
        for (std::size_t row = 0; row < a.rows.size(); ++row)
            a.rows[row] &= static_cast<std::uint16_t>(~b.rows[row]);
        return a;
    }

    std::array<std::uint16_t, kMostNodes / kTilesPerSide> rows{};
};

/// Gives each tile the value of the tile at one side of it. `beyond` is the plane of the chunk on
/// that side, or null if its values are 0.
template <class Value>
SCREE_ALWAYS_INLINE inline TilePlane<Value> shifted(const Value* own, const Value* beyond,
                                                    Side side) {
    constexpr int kLast = kTilesPerSide - 1;
    const int stride = isUpright(side) ? kTilesPerSide : 1;
    const int along = isUpright(side) ? 1 : kTilesPerSide;
    const bool forwards = signOf(side) > 0;
    TilePlane<Value> plane;
    std::memcpy(&plane[forwards ? 0 : stride], own + (forwards ? stride : 0),
                (kTilesPerChunk - stride) * sizeof(Value));
    Value* edge = &plane[forwards ? kLast * stride : 0];
    if (beyond == nullptr) {
        for (int index = 0; index < kTilesPerSide; ++index) edge[index * along] = 0;
        return plane;
    }
    beyond += forwards ? 0 : kLast * stride;
    for (int index = 0; index < kTilesPerSide; ++index) edge[index * along] = beyond[index * along];
    return plane;
}

}  // namespace scree::flow
