#pragma once

#include <cstdint>
#include <optional>

#include "scene3d/scene3d_def.hpp"
#include "scene3d/view/lens.hpp"

namespace scree::sandbox {

/// The ball is at the emitter, and moves it across the view. The foot is on the floor below, and
/// slides it at its height; it serves when the emitter is out of sight, as rain's often is.
enum class Handle : std::uint8_t { Ball, Foot };

/// An emitter's handles in one view. Places are in pixels from its top left corner.
class Handles {
public:
    Handles(const scene3d::Lens& lens, const occlusion::Pose& pose, double floor)
        : lens_(lens), pose_(pose), floor_(floor) {}

    /// Nothing if it is behind the camera.
    std::optional<Vec2> placeOf(Handle handle) const;
    /// The one within `radius` of a place.
    std::optional<Handle> at(Vec2 place, double radius) const;
    /// How far the emitter must move to bring the handle to a place.
    scene3d::Vec3 moveTo(Handle handle, Vec2 place) const;

    /// Into the current window, in which the view begins at `corner`.
    void draw(Vec2 corner, double radius, std::optional<Handle> lit) const;

private:
    scene3d::Vec3 pointOf(Handle handle) const;
    std::optional<Vec2> project(scene3d::Vec3 point) const;

    scene3d::Lens lens_;
    occlusion::Pose pose_;
    double floor_;
};

/// The height of the top of the widest still mesh, which is taken for the ground.
double floorOf(const scene3d::Scene3dDef& scene3d);

}  // namespace scree::sandbox
