#pragma once

#include <cstdint>
#include <vector>

#include "occlusion/map/painter.hpp"

namespace scree::occlusion {

Axes axesOfMap(const EmitterDef& def);

/// Keeps an emitter's map up to date, and redraws only the tiles that have changed.
///
/// Texels stay fixed in the world while the map moves, so that what they hold does not shimmer.
class Camera {
public:
    explicit Camera(StampKernel stamper) : painter_(stamper) {}

    /// As of the last update().
    const DepthMap& map() const { return map_; }
    std::uint64_t version() const { return version_; }

    void noteChange(const Box& bounds) { changes_.add(bounds); }
    /// `side` is that of the square, in metres.
    void update(const EmitterDef& def, double side, const Meshes& meshes, Workers& workers);

    /// Shows the host's picture until showMeshes().
    void showBuffer(const DepthBuffer& buffer, Workers& workers);
    void showMeshes();

private:
    void aim(const EmitterDef& def, double side);
    void slideTo(Vec3 position, double headroom);
    void scroll(Vec2 tiles);
    void markStale(Rect tiles);
    Rect allTiles() const { return {0, 0, map_.tilesPerSide, map_.tilesPerSide}; }

    DepthMap map_;
    Layers layers_ = 0;
    bool showsBuffer_ = false;
    std::uint64_t version_ = 0;

    Changes changes_;
    std::vector<std::uint8_t> stale_;  ///< A flag for each tile.
    Rect staleTiles_;                  ///< The bounding box of the stale tiles.
    bool scrolled_ = false;
    Painter painter_;
};

}  // namespace scree::occlusion
