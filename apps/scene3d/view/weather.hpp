// What rain and snow leave on the surfaces that they can reach.
#pragma once

#include <cstdint>
#include <vector>

#include "imaging/image.hpp"
#include "scene3d/scene3d.hpp"

namespace scree::scene3d {

/// Each from 0 to 1.
struct Coat {
    double wet = 0;
    double snow = 0;
};

/// Whether it coats what its map does not shelter.
bool isWeather(const Emitter& emitter);

/// A copy of the first surfaces of the maps of a 3D scene's weather.
class Weather {
public:
    /// Catches up with the 3D scene, and tells whether any coat may have changed.
    Result<bool> update(Scene3d& scene3d);

    Coat coatAt(Vec3 point, Vec3 normal) const;

private:
    struct Source {
        std::size_t emitter = 0;
        std::uint64_t mapVersion = 0;
        bool snows = false;
        bool operator==(const Source&) const = default;
    };

    struct Fall {
        Fall(const occlusion::DepthBuffer& map, bool isSnow);

        occlusion::Pose view;
        Vec3 up;
        double texel;  ///< m
        bool snows;
        imaging::Plane<float> nearness;  ///< Minus the depth, in metres.
    };

    std::vector<Source> sources_;
    std::vector<Fall> falls_;
};

}  // namespace scree::scene3d
