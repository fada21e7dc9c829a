#pragma once

#include <cstddef>
#include <cstdint>

#include "imaging/image.hpp"
#include "scene3d/scene3d.hpp"

namespace scree::sandbox {

/// Shows an emitter's depth map, and draws it anew only when it has changed.
class MapPicture {
public:
    /// In the top right corner.
    Status addInset(scene3d::Scene3d& scene3d, std::size_t emitter, imaging::Image& image);
    /// Alone and with its scale, in the middle of a picture of this size.
    Result<imaging::Image> drawFull(scene3d::Scene3d& scene3d, std::size_t emitter, int width,
                                    int height);

private:
    struct Key {
        std::size_t emitter = 0;
        std::uint64_t version = 0;
        int side = -1;  ///< 0 for the full picture.
        bool operator==(const Key&) const = default;
    };

    Status update(scene3d::Scene3d& scene3d, std::size_t emitter, int side);

    Key key_;
    imaging::Image picture_;
};

}  // namespace scree::sandbox
