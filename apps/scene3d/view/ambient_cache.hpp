#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "scene3d/view/lighting.hpp"

namespace scree::scene3d {

/// One side of a still face.
struct Side {
    std::uint32_t id = 0;  ///< Different for each.
    Vec3 normal;
    Vec3 corner;
};

/// Ambient light is costly and smooth, so this computes it on demand at the nodes of a grid on each
/// face, and interpolates. The grid does not depend on the camera, so the nodes serve every view,
/// and the cache's contents never change an answer.
class AmbientCache {
public:
    explicit AmbientCache(const Focus& focus);

    Light at(const Lighting& lighting, const Side& side, Vec3 point);

private:
    struct Key {
        std::uint32_t side = 0xffffffff;
        std::int32_t level = 0;  ///< Each doubles the grid's spacing.
        std::int32_t u = 0;
        std::int32_t v = 0;
        bool operator==(const Key&) const = default;
    };

    struct Node {
        Key key;
        Light light;
    };

    void layGrid(const Side& side);
    Light nodeAt(const Lighting& lighting, const Key& key, Vec3 normal);

    Focus focus_;
    /// A key has one slot, which holds the last two nodes to need it.
    std::vector<std::array<Node, 2>> slots_;

    // The last grid and the last of its cells, which the next pixel is likely to share.
    Vec3 origin_;
    Vec3 uAxis_;
    Vec3 vAxis_;
    Key cell_;
    std::array<Light, 4> corners_;
};

}  // namespace scree::scene3d
