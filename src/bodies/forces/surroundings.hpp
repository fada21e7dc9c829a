// What the cells round a body do to it: liquid buoys it and slows it, and powder bears it or
// weighs on it.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "base/recycled.hpp"
#include "bodies/bodies.hpp"
#include "bodies/forces/vessels.hpp"

namespace scree {

/// Linear drag. It is integrated by implicit Euler, so however strong, it only ever slows a body.
class Drag {
public:
    /// `strength` is the force for each cell/s at which `arm` moves along `axis`.
    void add(Vec2 arm, Vec2 axis, double strength);
    /// Adds a torque of `strength` for each radian/s of spin.
    void addTurning(double strength) { matrix_[2][2] += strength; }
    double sideways() const { return matrix_[0][0]; }
    /// Applies one tick of drag to the body's velocity and spin.
    void slow(Body& body) const;

    Vec2 current;  ///< The liquid's velocity, towards which drag draws the body's.

private:
    std::array<std::array<double, 3>, 3> matrix_{};
};

/// Gives the velocity of flowing liquid or powder at a cell, in cells/s.
using Currents = std::function<std::optional<Vec2>(Point cell)>;

/// What one probe finds.
struct Feeler {
    Vec2 arm;     ///< From the centre of mass, where the body truly is.
    Vec2 normal;  ///< Outwards.
    Point cell;   ///< The first one outside the stamp.
    Cell found;

    bool wet() const { return found.stillLiquid(); }
};

/// What one body feels in one tick. Buoyancy, powder and plugs each add to it.
struct Feeling {
    void addForce(Vec2 arm, Vec2 force) {
        body.external.force += force;
        body.external.torque += cross(arm, force);
    }

    void watch(Point cell) { watched = unite(watched, {cell.x, cell.y, 1, 1}); }

    /// Whether a cell is in the welded vessel that the body is a part of.
    bool isCarried(Point cell) const { return ownVessel != nullptr && ownVessel->holds(cell); }

    double massOf(Cell cell) const { return cells.materials()[cell.id()].mechanics.mass; }

    Body& body;
    CellReader& cells;
    double gravity;
    Rect watched;
    Support support;
    Drag drag;
    bool wet = false;
    std::optional<Point> wetCell;  ///< Any cell of the liquid that drags on the body.
    const WeldedVessel* ownVessel = nullptr;
    bool plugs = false;
    /// The boxes of the vessels that the body may hold up. It must not stand on their powder.
    recycled::Vector<Rect> vessels;
};

struct Plug;

class Surroundings {
public:
    Surroundings(const Bodies& bodies, CellReader& cells, double gravity, Currents currents)
        : bodies_(bodies),
          cells_(cells),
          vessels_(bodies, cells),
          gravity_(gravity),
          currents_(std::move(currents)) {}

    /// Sets the body's external force and bearings, and clears its impact.
    Feeling feel(Body& body);
    recycled::Vector<Plug> plugsOf(const Body& body);

private:
    void addLooseCells(Feeling& feeling);
    void addLoading(Feeling& feeling);
    void findVessels(const Body& body, recycled::Vector<Rect>& boxes) const;
    Point offHull(const Feeler& feeler);
    Vec2 currentRound(const Body& body);
    void addAvalanche(Feeling& feeling);
    void addPlugs(Feeling& feeling);
    void feelAlong(const Body& body, std::span<const Probe> outline);

    const Bodies& bodies_;
    CellReader& cells_;
    Vessels vessels_;
    double gravity_;
    Currents currents_;
    recycled::Vector<Feeler> feelers_;
};

// These are defined in buoyancy.cpp and bearing.cpp. `outline` is a closed loop.

void addLiquid(Feeling& feeling, std::span<const Feeler> outline);
/// `firstKey` numbers the outline's first probe among all of the body's.
void addBearings(Feeling& feeling, std::span<const Feeler> outline, std::uint32_t firstKey);
/// Adds the force of what lies or falls on top of the body.
void addBurden(Feeling& feeling);

}  // namespace scree
