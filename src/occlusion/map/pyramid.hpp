#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include <scree/types.hpp>

namespace scree::occlusion {

struct DepthMap;

/// A min-depth mipmap (hierarchical Z), so that one look-up clears a step of any length.
///
/// Cell (x, y) of level n covers the 2 × 2 blocks of side 2ⁿ from block (x, y) on. So a box that
/// reaches at most 2ⁿ texels beyond its first texel lies in one cell.
struct Pyramid {
    std::vector<float> nearest;
    std::vector<std::uint32_t> slices;  ///< Empty in Mode::Occlude.

    /// The levels lie one below another, in rows as long as the map's side.
    static constexpr int firstRow(int level, int side) {
        return 2 * side - (2 * side >> level) + level;
    }
    /// Returns the level that has a single cell.
    static constexpr int lastLevel(int side) {
        return static_cast<int>(std::bit_width(static_cast<unsigned>(side)));
    }
    float nearestOfAll(int side) const { return nearest[firstRow(lastLevel(side), side) * side]; }
};

/// Brings the map's pyramid up to date with a rectangle of its tiles.
void summarise(DepthMap& map, Rect tiles);

}  // namespace scree::occlusion
