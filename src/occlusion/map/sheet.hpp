// Most texels hold one surface, though it may fold. While a tile is drawn, those are kept as a
// structure of arrays, and a vector kernel stamps triangles into them 4 × 4 texels at a time. A
// texel that needs more leaves the sheet for a Texel, whose rules are the same but for rounding.
#pragma once

#include <array>
#include <cstdint>

#include "occlusion/map/facet.hpp"
#include "occlusion/map/tile.hpp"
#include "occlusion/tuning.hpp"

namespace scree::occlusion {

inline constexpr int kQuadSide = 4;
inline constexpr int kQuadTexels = kQuadSide * kQuadSide;
inline constexpr int kQuadsPerSide = kTileSide / kQuadSide;

/// A bit for each texel of a tile, in the order of Sheet::slotOf().
using TexelMasks = std::array<std::uint16_t, kTileTexels / kQuadTexels>;

/// Up to one patch for each texel of a tile.
struct alignas(64) Ply {
    /// A cache line longer than needed, so that the planes do not compete for the same lines.
    using Plane = std::array<float, kTileTexels + kQuadTexels>;

    void get(unsigned slot, Patch& patch) const {
        patch = {top[slot],     back[slot],    normalX[slot],  normalY[slot],
                 normalZ[slot], front[slot],   rear[slot],     edgeX[slot],
                 edgeY[slot],   edgeLow[slot], edgeHigh[slot], MeshId{mesh[slot]}};
    }

    // The members of Patch. They are unset in a quad that nothing has filled.
    Plane top, back, normalX, normalY, normalZ, front, rear, edgeX, edgeY, edgeLow, edgeHigh;
    std::array<std::uint32_t, kTileTexels> mesh;
    TexelMasks filled{};
};

struct Sheet {
    /// x and y are within the tile.
    static constexpr unsigned slotOf(unsigned x, unsigned y) {
        return (y / kQuadSide * kQuadsPerSide + x / kQuadSide) * kQuadTexels +
               y % kQuadSide * kQuadSide + x % kQuadSide;
    }
    static constexpr unsigned bitOf(const TexelMasks& masks, unsigned slot) {
        return masks[slot / kQuadTexels] >> slot % kQuadTexels & 1U;
    }
    unsigned countAt(unsigned slot) const {
        unsigned count = 0;
        for (const Ply& ply : plies) count += bitOf(ply.filled, slot);
        return count;
    }

    std::array<Ply, kMaxOccluders> plies;  ///< A texel fills them in order.
    TexelMasks departed{};                 ///< The texels that have left the sheet.
};

/// A gentle triangle as the kernel takes it, with x and y from the tile's centre.
struct Stamp {
    /// The triangle lies from `low` to `high` along (x, y), which is at right angles to a side.
    struct Edge {
        float x, y, low, high, perReach;
    };

    /// Returns false if the triangle is steep or seen edge-on.
    bool cut(const Triangle& triangle, const Vec3& tileCentre);

    std::array<std::array<float, 3>, 3> corners;
    std::array<Edge, 3> edges;
    std::array<float, 3> normal;
    std::array<float, 3> low;  ///< Its box, with padding.
    std::array<float, 3> high;
    float depth;  ///< Of its plane, at the tile's centre.
    float perX;
    float perY;
    float cornerError;  ///< Bounds the rounding of a product with a corner.
    MeshId mesh;
};

/// Draws the stamp into the texels that are empty, or whose surface it joins. Marks the others
/// that it touches in `left`, with those in which it begins before `start`. Returns whether there
/// are any. Every kernel gives the same bits.
using StampKernel = bool (*)(const Stamp& stamp, float start, Sheet& sheet, TexelMasks& left);

/// `isa` is an index into supportedIsas().
StampKernel stampKernel(std::size_t isa);

}  // namespace scree::occlusion
