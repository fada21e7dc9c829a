// Casts steps through a map by Amanatides and Woo's grid traversal, in map space.
// shaders/scree_occlusion.glsl has the same rules, and a test checks that the two agree.
#pragma once

#include <optional>

#include "occlusion/map/depth_map.hpp"

namespace scree::occlusion {

struct Contact {
    double share = 0;  ///< How far along the step it is, from 0 to 1.
    Vec3 normal;
    /// The normal of the face through which the step enters, or zero if it begins inside.
    Vec3 entry;
    /// The way out to the surface, from a point that is just under it. Otherwise zero.
    Vec3 lift;
    MeshId mesh{};
    bool onSurface = true;
    bool buried = false;  ///< The step begins deep inside.
};

/// Which meshes a cast meets. A zero id sets no condition.
struct MeshFilter {
    MeshId only{};
    MeshId but{};

    bool skips(MeshId mesh) const {
        return only != MeshId{} ? mesh != only : but != MeshId{} && mesh == but;
    }
};

/// Finds the first contact on the way from `from` to `to`, in any of the texels that it crosses.
/// If there is none it returns false, and leaves any value in `contact`.
bool cast(const DepthMap& map, const Vec3& from, const Vec3& to, double margin, Contact& contact,
          MeshFilter filter = {});

inline std::optional<Contact> cast(const DepthMap& map, Vec3 from, Vec3 to, double margin,
                                   MeshFilter filter = {}) {
    Contact contact;
    return cast(map, from, to, margin, contact, filter) ? std::optional(contact) : std::nullopt;
}

/// Where a step that has a contact can go on from: back along its own way, and over any lip. A lip
/// that it cannot get over is a wall, and gives the contact that wall's normal.
Vec3 findRestart(const DepthMap& map, Vec3 from, Vec3 to, double margin, double skin,
                 Contact& contact);

/// The first depth, from `start` on, in one texel. x and y are from its centre.
inline double firstSurfaceIn(std::span<const Patch> patches, double start, double x, double y) {
    double first = kInfinity;
    for (const Patch& patch : patches) {
        const double across = patch.edgeX * x + patch.edgeY * y;
        if (across < patch.edgeLow || across > patch.edgeHigh) continue;
        const double offset = patch.normalX * x + patch.normalY * y;
        double enter = std::max<double>(patch.top, start);
        double leave = patch.back;
        if (patch.normalZ < 0) {
            enter = std::max(enter, (patch.front - offset) / patch.normalZ);
            leave = std::min(leave, (patch.rear - offset) / patch.normalZ);
        } else if (offset < patch.rear || offset > patch.front) {
            continue;
        }
        if (enter <= leave) first = std::min(first, enter);
    }
    return first;
}

/// The first depth, from the map's start on, at which (x, y) meets a surface. May be infinite.
double firstSurface(const DepthMap& map, double x, double y);

inline bool isSheltered(const DepthMap& map, Vec3 point) {
    // Half a texel, so that what stands on open ground is not sheltered by that ground.
    return map.covers(point) && firstSurface(map, point.x, point.y) < point.z - 0.5;
}

}  // namespace scree::occlusion
