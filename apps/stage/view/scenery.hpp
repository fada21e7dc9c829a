#pragma once

#include <cstdint>

#include "stage/view/ambient_cache.hpp"
#include "stage/view/faces.hpp"
#include "stage/view/lighting.hpp"
#include "stage/view/weather.hpp"

namespace scree::stage {

/// A picture that particles can be drawn into.
struct Canvas {
    imaging::Image image;
    imaging::Plane<float> nearness;     ///< Of what hides them. Glass does not.
    imaging::Plane<std::uint8_t> glow;  ///< The halos that have yet to be added.
};

struct Shot {
    const Lens& lens;
    const Weather& weather;
    Finish finish;
};

/// Draws a stage's meshes and sky, through any camera. The still meshes cast their shadows once, on
/// construction.
class Scenery {
public:
    Scenery(const Stage& stage, const Focus& focus);

    /// The sky and the still meshes, wet or white where rain or snow can reach.
    Canvas drawStill(const Shot& shot);
    /// Draws again the part of that picture which the moving meshes and their shadows may touch.
    void addMoving(const Stage& stage, const Shot& shot, Canvas& canvas);

private:
    class Exposure;

    Rect windowOf(const Bounds& moving, const Lens& lens) const;

    Focus focus_;
    const Daylight* daylight_;
    bool anyMoves_;
    Faces still_;
    Lighting lighting_;
    AmbientCache ambient_;
    SampleBuffer samples_;
};

}  // namespace scree::stage
