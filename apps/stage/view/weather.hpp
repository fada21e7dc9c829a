// What rain and snow leave on the surfaces that they can reach.
#pragma once

#include <array>
#include <vector>

#include "stage/stage.hpp"

namespace scree::stage {

/// Each from 0 to 1.
struct Coat {
    double wet = 0;
    double snow = 0;
};

/// Whether it coats what its map does not shelter.
bool isWeather(const Emitter& emitter);

/// The stage must outlive it.
class Weather {
public:
    static Result<Weather> of(Stage& stage);

    Coat coatAt(Vec3 point, Vec3 normal) const;

private:
    static constexpr std::size_t kProbes = 5;

    struct Fall {
        occlusion::EmitterId emitter{};
        Vec3 direction;
        double texel = 0;  ///< m
        bool snows = false;
        /// A ring of probes softens the steps of the texels.
        std::array<Vec3, kProbes> offsets;
    };

    explicit Weather(occlusion::Scene& scene) : scene_(&scene) {}
    double openShare(const Fall& fall, Vec3 point) const;

    occlusion::Scene* scene_;
    std::vector<Fall> falls_;
};

}  // namespace scree::stage
