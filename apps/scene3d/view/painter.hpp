#pragma once

#include <cstdint>

#include "scene3d/view/scenery.hpp"

namespace scree::scene3d {

struct Ink {
    Color color;
    double opacity = 1;
    /// However many stains overlap, they tint a pixel only so far.
    bool stains = false;
    double glow = 0;  ///< The strength of its halo, which is full where this times opacity is 1.
};

/// Draws small, smooth-edged things into a canvas, hidden by what is in front of them.
class Painter {
public:
    Painter(Canvas canvas, const Lens& lens);

    /// A ball smeared from `tail`, where it fades, to `head`. It shows however small it is.
    void streak(Vec3 tail, Vec3 head, double radius, Ink ink);
    /// A thin circle that lies across `normal`.
    void ring(Vec3 centre, Vec3 normal, double radius, Ink ink);
    /// A disc that lies across `normal`, and fades towards its rim.
    void blot(Vec3 centre, Vec3 normal, double radius, Ink ink);

    /// Adds the halos.
    imaging::Image finish() &&;

private:
    void circle(Vec3 centre, Vec3 normal, double radius, Ink ink, bool filled);
    void plot(int x, int y, double nearness, const Ink& ink, double coverage);

    Canvas canvas_;
    Lens lens_;
    imaging::Plane<std::uint8_t> stained_;  ///< Out of 255.
};

}  // namespace scree::scene3d
