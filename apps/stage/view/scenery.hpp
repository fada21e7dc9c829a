#pragma once

#include <cstdint>
#include <vector>

#include "stage/stage.hpp"
#include "stage/view/lighting.hpp"

namespace scree::stage {

/// A picture that particles can be drawn into.
struct Canvas {
    imaging::Image image;
    imaging::Plane<float> nearness;  ///< Of what hides them. Glass does not.
};

/// The part of one face that shows in one pixel.
struct Fragment {
    Vec3 point;
    Vec3 normal;  ///< Towards the camera.
    Light sun;
    Light ambient;
    std::uint32_t pixel = 0;
    Color color;
    std::uint8_t samples = 0;  ///< A bit for each that it covers.
    bool glows = false;
};

/// Draws a stage's meshes and sky. The still meshes are rasterised and lit once, on construction.
class Scenery {
public:
    Scenery(const Stage& stage, const Lens& lens);

    /// With the moving meshes where they now are, and wet or white where rain or snow can reach.
    Result<Canvas> draw(Stage& stage) const;

private:
    Scenery(const Stage& stage, const Lens& lens, const std::vector<Face>& still);
    std::vector<Fragment> rasterise(const std::vector<Face>& faces, SampleBuffer& buffer) const;

    Lens lens_;
    const Daylight* daylight_;
    Lighting lighting_;
    imaging::Plane<Light> sky_;
    SampleBuffer stillSamples_;
    std::vector<Fragment> still_;
};

/// Whether Scenery::draw() gives the same picture at any time.
bool hasStillScenery(const StageDef& stage);

}  // namespace scree::stage
