#include "scene3d/fitted_rain.hpp"

#include <utility>

#include <fmt/format.h>

#include "input/input_error.hpp"
#include "scene3d/shapes.hpp"

namespace scree::scene3d {
namespace {

/// Of a model, in metres: the map and the ground must stay within the library's limits.
constexpr double kShortestDiagonal = 1e-6;
constexpr double kLongestDiagonal = 1e7;

/// The model is taken for a house with a diagonal of this many metres, and the rest is scaled to
/// suit. Lengths below are in those metres.
constexpr double kHouseDiagonal = 10;
constexpr double kRainSide = 26;
constexpr double kCloudHeight = 7;  ///< Above the model.
constexpr double kGroundReach = 400;
constexpr double kFallSpeed = 9.8;
constexpr Vec3 kWind{1.3, 0, -0.4};
constexpr Color kGround{104, 128, 100};

Prop makeGround(const Bounds& bounds, double metre, const std::string& source) {
    // A flat model floats, so that its shelter shows. Any other just clears the ground.
    const double gap = bounds.size().y < 0.1 * metre ? 2 : 0.01;
    const Vec3 top{bounds.centre().x, bounds.low.y - gap * metre, bounds.centre().z};
    const Bounds slab{top - Vec3{kGroundReach, 1, kGroundReach} * metre,
                      top + Vec3{kGroundReach, 0, kGroundReach} * metre};
    return {.source = source,
            .model = std::make_shared<const Model>(makeSolid(Solid::Box, slab, kGround)),
            .counted = false};
}

Emitter makeRain(const Bounds& bounds, double metre, const std::string& source) {
    const Vec3 velocity = kWind - kUp * kFallSpeed;
    const double height = bounds.size().y / 2 + kCloudHeight * metre;
    occlusion::EmitterDef def;
    def.pose.position = bounds.centre() - velocity * (height / kFallSpeed);
    def.size = {kRainSide * metre, kRainSide * metre};
    def.rate = 5500;
    def.speed = kFallSpeed * metre;
    def.lifetime = 3;
    // Born at the speed that drag settles at, so it falls straight along the map.
    def.gravity = kUp * (-kFallSpeed * metre);
    def.drag = 1;
    def.wind = kWind * metre;
    def.margin = 0.01 * metre;
    def.response = occlusion::Response::Splash;
    def.splash = {.droplets = 3, .speed = 0.2};
    def.map = {.size = (kRainSide + 1) * metre, .resolution = 768, .direction = velocity};
    return {.source = source, .def = def, .diameter = 0.012 * metre};
}

}  // namespace

Scene3dDef fitRain(Model model, const std::string& source) {
    const Prop prop{.source = source, .model = std::make_shared<const Model>(std::move(model))};
    Bounds bounds = boundsOf(prop);
    // Triangles with no size have no scale to go by.
    if (bounds.low == bounds.high) bounds.add(bounds.high + kUp);
    const double diagonal = length(bounds.size());
    if (diagonal < kShortestDiagonal || diagonal > kLongestDiagonal) {
        fail(Location::wholeFile(source),
             fmt::format(
                 "is {:g} m across, and rain fits {:g} to {:g}; give it a 'scale' in a scene",
                 diagonal, kShortestDiagonal, kLongestDiagonal));
    }
    const double metre = diagonal / kHouseDiagonal;
    return {.prewarm = 2,
            .camera = framing(bounds),
            .props = {prop, makeGround(bounds, metre, source)},
            .emitters = {makeRain(bounds, metre, source)}};
}

}  // namespace scree::scene3d
