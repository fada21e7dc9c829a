// A chunk is made one column at a time, from which floors and ceilings are easy to find.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace scree::cave {

inline constexpr int kChunkSide = 64;
/// Cells above and below a chunk whose shape is known. Nothing may depend on what lies farther.
inline constexpr int kSight = 64;
/// Rock of fewer cells than this in a column is left out. That blurs the last cells in sight.
inline constexpr int kThinnestLedge = 8;
/// Depths are in these parts of a cell.
inline constexpr int kCell = 16;

enum class Material : std::uint8_t {
    Empty,
    Stone,
    Sandstone,
    Brick,
    Iron,
    Glass,
    Ice,
    Wood,
    Plant,
    Sand,
    Gravel,
    Soil,
    Coal,
    Salt,
    Gunpowder,
    Snow,
    Water,
    Brine,
    Oil,
    Lava,
};

/// In the order of Material.
inline constexpr auto kPalette = std::to_array<std::string_view>({
    "empty",     "stone", "sandstone", "brick",  "iron", "glass", "ice",
    "wood",      "plant", "sand",      "gravel", "soil", "coal",  "salt",
    "gunpowder", "snow",  "water",     "brine",  "oil",  "lava",
});

/// One column of a chunk. Its functions take y in the world's coordinates.
struct Column {
    int x = 0;
    int top = 0;  ///< Of the chunk.
    std::array<int, kChunkSide + 2 * kSight> depths{};
    std::array<Material, kChunkSide> cells{};

    int bottom() const { return top + kChunkSide; }
    /// About how far inside the rock a cell is; 0 or less in the open.
    int depth(int y) const { return depths[y - top + kSight]; }
    /// Fills from `from` to just before `to`, as far as that is in the chunk.
    void paint(int from, int to, Material material) {
        for (int y = std::max(from, top); y < std::min(to, bottom()); ++y)
            cells[y - top] = material;
    }
};

}  // namespace scree::cave
