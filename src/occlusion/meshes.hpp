#pragma once

#include <map>
#include <vector>

#include "occlusion/space.hpp"

namespace scree::occlusion {

struct PlacedMesh {
    MeshDef def;
    Box ownBounds;  ///< Before the transform.

    Box bounds() const { return ownBounds.transformed(def.transform); }
};

/// In order of id, which is the order of drawing.
using Meshes = std::map<MeshId, PlacedMesh>;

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
    static constexpr std::size_t kMaxBoxes = 64;  ///< The last takes in any more.

    std::vector<Box> boxes_;
};

}  // namespace scree::occlusion
