#pragma once

#include <map>
#include <vector>

#include "occlusion/space.hpp"

namespace scree::occlusion {

struct PlacedMesh {
    /// Puts the triangles in an order that keeps neighbours together.
    explicit PlacedMesh(MeshDef given);

    Box bounds() const { return ownBounds.transformed(def.transform); }

    /// Redrawing a small part of a large mesh skips this many triangles at a time.
    static constexpr std::size_t kClusterSize = 128;

    MeshDef def;
    // Before the transform.
    Box ownBounds;
    std::vector<Box> clusters;
};

/// In order of id, which is the order of drawing.
using Meshes = std::map<MeshId, PlacedMesh>;

/// Where each mesh that has moved since the last step was then.
using MeshMoves = std::map<MeshId, Transform>;

/// Where meshes have come, gone or moved.
class Changes {
public:
    void add(const Box& box) {
        if (box.empty()) return;
        if (boxes_.size() < kMaxBoxes) boxes_.emplace_back();
        boxes_.back().add(box.low);
        boxes_.back().add(box.high);
    }
    void clear() { boxes_.clear(); }
    const std::vector<Box>& boxes() const { return boxes_; }

private:
    static constexpr std::size_t kMaxBoxes = 64;  ///< Further boxes are merged into the last.

    std::vector<Box> boxes_;
};

}  // namespace scree::occlusion
