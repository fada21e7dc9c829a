// A rigid body with its pixels, and its place in the grid.
#pragma once

#include <string>
#include <vector>

#include "bodies/jostling.hpp"
#include "bodies/stamps/stamp.hpp"
#include "bodies/stillness.hpp"
#include "grid/cell_load.hpp"
#include "grid/floater.hpp"

namespace scree {

/// One side of a pixel on a body's outline, from which it feels the cells round it.
struct Probe {
    Vec2 point;
    Vec2 normal;
};

/// The forces that kept a body in place, to tell later whether they still would.
struct Support {
    Vec2 force;
    double torque = 0;
    /// The change of force if the liquid that it floats in rose by a cell.
    double stiffness = 0;
    int firmProbes = 0;
    double sideDrag = 0;  ///< The force on it for each cell/s of current.
};

/// The motion with which a frozen body goes on when it thaws.
struct Resumption {
    Vec2 velocity;
    double spin = 0;
    bool awake = false;
};

/// What all but the flow added to a body's speeds in one tick, and so will probably add in the
/// next.
struct Trend {
    Vec2 velocity;
    double spin = 0;
    std::optional<std::uint64_t> tick;
};

struct Body : RigidBody {
    /// Finds the pieces, the probes and the round radius of `shape`.
    void mesh();
    /// Finds its mass and its brittleness from its pixels, which stay where they are.
    void reweigh(const MaterialTable& table);
    /// Whether a cell of a rectangle for which `wanted(cell)` holds shows it, or would but for a
    /// solid.
    template <class Wanted>
    bool reaches(Rect within, const Wanted& wanted) const {
        const Rect part = intersect(within, stamp.box());
        for (int y = part.y; y < part.y + part.height; ++y) {
            for (int x = part.x; x < part.x + part.width; ++x) {
                if (stamp.shows({x, y}) && wanted(Point{x, y})) return true;
            }
        }
        return std::ranges::any_of(
            stamp.hidden, [&](Point cell) { return contains(part, cell) && wanted(cell); });
    }
    /// Whether a cell would show it, but for a solid that was there first.
    bool hiddenAt(Point cell) const {
        return !stamp.hidden.empty() && contains(stamp.box(), cell) && !stamp.shows(cell) &&
               pixels.at(pixelAt(cell)) != kEmpty;
    }
    /// The distance from its centre of mass to the farthest corner of its box, in cells.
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
    /// Returns the cavity that holds a cell, going by the stamp, or Topology::kOutside.
    int cavityAt(Point cell) const { return stamp.cavityAt(cell, pixels); }
    /// Whether it was held back, or borne, by cells that have no room. See forces/plugs.hpp.
    bool plugs() const {
        return !impulses.empty() && impulses.front().other == kNoBody && impulses.front().key == 0;
    }
    /// Records that as a contact with the world, so it lasts until the body is next solved.
    void notePlug() {
        if (!plugs()) impulses.insert(impulses.begin(), ContactImpulse{});
    }
    /// The cells in and round its stamp, whether inside the world or not.
    Rect surroundings() const { return grow(stamp.frame().cover(pixels.size()), kWatchMargin); }

    /// How many cells outside its stamp a change can matter to it.
    static constexpr int kWatchMargin = 3;

    std::string name;
    Pixels pixels;
    /// The pixels that it had when it was last meshed.
    Mask shape;
    Vec2 origin;                       ///< In its own coordinates. See BodyState::origin.
    int fewestCells = kSmallestPiece;  ///< With fewer pixels than this it crumbles.
    double shattersAbove = Mechanics{}.shattersAbove;
    /// For its next tick, if flowing liquid touches it.
    std::optional<FlowForce> flowForce;
    Trend trend;
    /// If it is a vessel, its velocity when its liquid was last jolted. See Vessels::findJolts().
    std::optional<Vec2> carriedAt;
    bool foundering = false;  ///< It was cut in liquid, and leaks. See forces/foundering.hpp.
    /// The probes of each outline, in order round it.
    std::vector<std::vector<Probe>> probes;
    Stamp stamp;
    std::vector<JointId> joints;

    /// Covers its stamp, and every cell that its external force depends on.
    Rect watched;
    Support support;
    recycled::Vector<CellLoad> cellLoads;
    Stillness stillness;
    Jostling jostling;
    Resumption resumption;
    bool noted = false;  ///< The history knows that it has changed since the last snapshot.
};

}  // namespace scree
