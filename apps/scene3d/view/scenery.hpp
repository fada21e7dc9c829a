#pragma once

#include <cstdint>

#include "scene3d/view/ambient_cache.hpp"
#include "scene3d/view/faces.hpp"
#include "scene3d/view/lighting.hpp"
#include "scene3d/view/weather.hpp"

namespace scree::scene3d {

/// A picture that particles can be drawn into.
struct Canvas {
    imaging::Image image;
    imaging::Plane<float> nearness;     ///< The nearness of what hides particles. Glass does not.
    imaging::Plane<std::uint8_t> glow;  ///< The halos that have yet to be added.
};

struct Shot {
    const Lens& lens;
    const Weather& weather;
    Finish finish;
};

/// Draws a 3D scene's meshes and sky, through any camera. The still meshes cast their shadows once,
/// on construction.
class Scenery {
public:
    Scenery(const Scene3d& scene3d, const Focus& focus);

    /// The sky and the still meshes, wet or white where rain or snow can reach.
    Canvas drawStill(const Shot& shot);
    /// Draws again the part of that picture which the moving meshes and their shadows may touch.
    void addMoving(const Scene3d& scene3d, const Shot& shot, Canvas& canvas);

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

}  // namespace scree::scene3d
