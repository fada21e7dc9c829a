#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scene3d/scene3d.hpp"
#include "scene3d/view/raster.hpp"

namespace scree::scene3d {

/// The triangles of a 3D scene's still meshes, or of its moving ones, where they now are.
class Faces {
public:
    enum class Of : std::uint8_t { Still, Moving };

    Faces() = default;
    Faces(const Scene3d& scene3d, Of kind);

    std::span<const Face> all() const { return faces_; }
    std::span<const Face> opaque() const { return all().first(opaqueCount_); }
    /// They come after the opaque ones.
    std::span<const Face> glass() const { return all().subspan(opaqueCount_); }
    const Bounds& bounds() const { return bounds_; }

private:
    std::vector<Face> faces_;
    std::size_t opaqueCount_ = 0;
    Bounds bounds_;
};

}  // namespace scree::scene3d
