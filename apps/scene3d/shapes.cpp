#include "scene3d/shapes.hpp"

#include <numbers>
#include <vector>

namespace scree::scene3d {
namespace {

/// Multiples of 4 and 2, so that a round shape reaches its box.
constexpr int kRoundSides = 24;
constexpr int kSphereBands = 12;

/// A level, convex outline in the cube from 0 to 1.
using Ring = std::vector<Vec3>;

Ring rectangle(double y, double front, double back) {
    return {{0, y, front}, {1, y, front}, {1, y, back}, {0, y, back}};
}

Ring circle(double y, double radius) {
    Ring ring;
    for (int side = 0; side < kRoundSides; ++side) {
        const Vec2 way = direction(2 * std::numbers::pi * side / kRoundSides);
        ring.push_back({0.5 + way.x * radius, y, 0.5 + way.y * radius});
    }
    return ring;
}

std::vector<Ring> ringsOf(Solid solid) {
    switch (solid) {
        case Solid::Box:
            return {rectangle(0, 0, 1), rectangle(1, 0, 1)};
        case Solid::Gable:
            return {rectangle(0, 0, 1), rectangle(1, 0.5, 0.5)};
        case Solid::Cylinder:
            return {circle(0, 0.5), circle(1, 0.5)};
        case Solid::Cone:
            return {circle(0, 0.5), circle(1, 0)};
        case Solid::Sphere:
            break;
    }
    std::vector<Ring> rings{circle(0, 0)};
    for (int band = 1; band < kSphereBands; ++band) {
        const Vec2 way = direction(std::numbers::pi * band / kSphereBands);
        rings.push_back(circle(0.5 - way.x / 2, way.y / 2));
    }
    rings.push_back(circle(1, 0));
    return rings;
}

void addTriangle(Model& model, const Bounds& box, Vec3 a, Vec3 b, Vec3 c) {
    // Rings shrink to a point or a line at a tip or a ridge.
    if (a == b || b == c || c == a) return;
    for (const Vec3 share : {a, b, c}) {
        model.indices.push_back(static_cast<std::uint32_t>(model.vertices.size()));
        model.vertices.push_back({std::lerp(box.low.x, box.high.x, share.x),
                                  std::lerp(box.low.y, box.high.y, share.y),
                                  std::lerp(box.low.z, box.high.z, share.z)});
    }
}

}  // namespace

Model makeSolid(Solid solid, const Bounds& box, Color color) {
    const std::vector<Ring> rings = ringsOf(solid);
    const std::size_t sides = rings.front().size();
    Model model;
    for (std::size_t level = 1; level < rings.size(); ++level) {
        const Ring& below = rings[level - 1];
        const Ring& above = rings[level];
        for (std::size_t i = 0; i < sides; ++i) {
            const std::size_t next = (i + 1) % sides;
            addTriangle(model, box, below[i], below[next], above[next]);
            addTriangle(model, box, below[i], above[next], above[i]);
        }
    }
    for (const Ring* lid : {&rings.front(), &rings.back()}) {
        for (std::size_t i = 2; i < sides; ++i) {
            addTriangle(model, box, lid->front(), (*lid)[i - 1], (*lid)[i]);
        }
    }
    model.colors.assign(model.indices.size() / 3, color);
    return model;
}

}  // namespace scree::scene3d
