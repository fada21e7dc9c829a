// A rigid body with its pixels, and its place in the grid.
#pragma once

#include <string>
#include <vector>

#include "bodies/stamps/stamp.hpp"
#include "bodies/stillness.hpp"
#include "grid/cell_load.hpp"

namespace scree {

/// One side of a pixel on a body's outline, from which it feels the cells round it.
struct Probe {
    Vec2 point;
    Vec2 normal;
};

/// What held a body where it is, to tell later whether it still would.
struct Support {
    Vec2 force;
    double torque = 0;
    /// The change of force if the liquid that it floats in rose by a cell.
    double stiffness = 0;
    int firmProbes = 0;
    double sideDrag = 0;  ///< The force on it for each cell/s of current.
};

/// How a held body will go on.
struct Resumption {
    Vec2 velocity;
    double spin = 0;
    bool awake = false;
};

struct Body : RigidBody {
    /// Finds the pieces and the probes of `shape`.
    void mesh();
    /// From its centre of mass to its farthest corner.
    double radius() const;
    /// The pixel that its stamp shows at a cell, if it shows any there.
    Point pixelAt(Point cell) const { return stamp.pixelAt(cell, pixels); }
    /// The first cell outside its stamp at a probe.
    Point cellBeside(const Probe& probe) const {
        const Point cell = cellUnder(stamp.frame().toWorld(probe.point + probe.normal * 0.5));
        // A turned stamp reaches up to half a diagonal past the outline.
        return stamp.shows(cell)
                   ? cellUnder(stamp.frame().toWorld(probe.point + probe.normal * 1.2))
                   : cell;
    }
    /// The cavity in which its stamp has a cell, or Topology::kOutside.
    int cavityAt(Point cell) const { return stamp.cavityAt(cell, pixels); }
    /// Whether it was held back, or borne, by cells that have no room. See forces/plugs.hpp.
    bool plugs() const {
        return !impulses.empty() && impulses.front().other == kNoBody && impulses.front().key == 0;
    }
    /// That is a contact with the world like any other, so it lasts until the body is next solved.
    void notePlug() {
        if (!plugs()) impulses.insert(impulses.begin(), ContactImpulse{});
    }
    /// The cells in and round its stamp, whether inside the world or not.
    Rect surroundings() const { return grow(stamp.frame().cover(pixels.size()), kWatchMargin); }

    /// A stamp is made again only once some pixel has moved this far, so that a body can settle.
    static constexpr double kStampSlack = 0.5;
    /// How far outside its stamp a change can matter to it.
    static constexpr int kWatchMargin = 3;

    std::string name;
    Pixels pixels;
    /// The pixels that it had when it was last meshed.
    Mask shape;
    double shattersAbove = Mechanics{}.shattersAbove;
    bool foundering = false;  ///< See foundering.hpp.
    /// In order round each outline.
    std::vector<std::vector<Probe>> probes;
    Stamp stamp;
    std::vector<JointId> joints;

    /// Holds its stamp, and every cell that its push depends on.
    Rect watched;
    Support support;
    recycled::Vector<CellLoad> cellLoads;
    Stillness stillness;
    Resumption resumption;
    bool noted = false;  ///< As having changed since the last snapshot.
};

}  // namespace scree
