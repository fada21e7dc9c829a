// The light that falls on surfaces: from the sun, from the whole sky, and from what glows.
#pragma once

#include <span>
#include <vector>

#include "scene3d/scene3d_def.hpp"
#include "scene3d/view/raster.hpp"

namespace scree::scene3d {

/// Linear, with 1 for white.
struct Light {
    float r = 0;
    float g = 0;
    float b = 0;

    Light operator+(Light other) const { return {r + other.r, g + other.g, b + other.b}; }
    Light operator*(Light other) const { return {r * other.r, g * other.g, b * other.b}; }
    Light operator*(double factor) const {
        const auto narrow = static_cast<float>(factor);
        return {r * narrow, g * narrow, b * narrow};
    }
};

inline Light blend(Light from, Light to, double share) {
    return from * (1 - share) + to * share;
}

// A gamma of 2 stands in for sRGB's.

inline Light lightOf(Color color) {
    const Light root{static_cast<float>(color.r), static_cast<float>(color.g),
                     static_cast<float>(color.b)};
    return root * root * (1.0 / (255 * 255));
}

inline Color colorOf(Light light) {
    const auto channel = [](float value) {
        return static_cast<std::uint8_t>(std::sqrt(std::clamp(value, 0.0F, 1.0F)) * 255.9F);
    };
    return {channel(light.r), channel(light.g), channel(light.b)};
}

struct Daylight {
    Color zenith;
    Color horizon;  ///< Also that of the haze.
    Color clouds;
    Light sky;  ///< On open, level ground.
    Light sun;
    Vec3 toSun;
};

const Daylight& daylightOf(Sky sky);

/// What lies in a direction, of unit length, where no mesh does.
Light skyToward(const Daylight& outdoors, Vec3 way);

/// Where there are shadows: within a square that lies across each light. They fade towards its rim.
struct Focus {
    Vec3 centre;
    double side = 0;     ///< m
    int resolution = 0;  ///< Texels along that side.

    /// Round the camera's target.
    static Focus of(const Camera& camera, int resolution);

    double texel() const { return side / resolution; }
};

/// What light from one direction reaches.
class ShadowMap {
public:
    ShadowMap(std::span<const Face> faces, Vec3 toLight, const Focus& focus);

    Vec3 toLight() const { return toLight_; }
    /// From 0 in shadow to 1, on a surface that faces the light.
    double openShare(Vec3 point, Vec3 normal) const;

private:
    Spot locate(Vec3 point) const;

    Vec3 toLight_;
    Vec3 centre_;
    double texel_;  ///< m
    Transform toTexels_;
    imaging::Plane<float> nearness_;
};

/// A draft has hard shadows.
enum class Finish : std::uint8_t { Draft, Fine };

/// It casts no shadow, and so reaches only a little way.
struct Lamp {
    Vec3 position;
    double radius = 0;
    Light light;  ///< Close by.
};

class Lighting {
public:
    /// Only `still` casts shadows.
    Lighting(const Scene3dDef& scene3d, std::span<const Face> still, const Focus& focus);

    Light sunlight(Vec3 point, Vec3 normal, Finish finish) const;
    /// Everything but the sun.
    Light ambient(Vec3 point, Vec3 normal) const;

private:
    const Daylight* daylight_;
    std::vector<ShadowMap> sun_;
    std::vector<ShadowMap> sky_;
    std::vector<Lamp> lamps_;
};

}  // namespace scree::scene3d
