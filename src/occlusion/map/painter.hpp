#pragma once

#include <cstdint>
#include <vector>

#include "base/workers.hpp"
#include "occlusion/map/depth_map.hpp"
#include "occlusion/map/sheet.hpp"
#include "occlusion/meshes.hpp"

namespace scree::occlusion {

/// Draws meshes into a map's stale tiles, by binning and conservative scanline rasterisation.
class Painter {
public:
    explicit Painter(StampKernel stamper) : stamper_(stamper) {}

    /// `stale` has a flag for each tile, and `within` is the bounding box of those that are set.
    void paint(DepthMap& map, const std::vector<std::uint8_t>& stale, Rect within,
               const Meshes& meshes, Layers layers, Workers& workers);

private:
    void sort(const Triangle& triangle, const DepthMap& map, const std::vector<std::uint8_t>& stale,
              Rect within);
    void paintTile(DepthMap& map, Point tile) const;

    StampKernel stamper_;
    // Kept from call to call for their memory.
    std::vector<Triangle> triangles_;
    std::vector<std::vector<std::uint32_t>> bins_;  ///< The triangles that may touch each tile.
};

/// The tiles of `within` that a box in map space touches. May be empty.
Rect tilesUnder(const Box& box, Rect within);

}  // namespace scree::occlusion
