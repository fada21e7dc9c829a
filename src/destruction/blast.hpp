// An explosion. It reaches what its rays do, so a solid that it cannot dig shields what is behind.
// The rays walk the grid by the Amanatides-Woo traversal.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "destruction/detonations.hpp"
#include "destruction/splitting.hpp"

namespace scree {

class Blast {
public:
    /// `def` must be valid. Explosives that it digs are added to `detonations`.
    Blast(Workspace& space, const ExplosionDef& def, Detonations& detonations);

    void dig(Stamper& stamper, Splitter& splitter);
    /// Gives bodies their impulses. Call once loose terrain has become bodies, and before pushOn().
    void pushBodies();
    /// The change of velocity, in cells/s, of something that is no body. It is made of the cells of
    /// `box` for which `holds` is true, and its mass is in cells of water.
    Vec2 pushOn(Rect box, double mass, const std::function<bool(Point)>& holds);

private:
    enum class Mark : std::uint8_t { Unreached, Reached, Scorched };

    /// Calls `visit(cell, heading, spacing)` along each ray until that returns false. It skips the
    /// rays for which `begin(heading)` is false.
    template <class Begin, class Visit>
    void castRays(double range, const Begin& begin, const Visit& visit);
    Mark& mark(Point cell) { return marks_[indexIn(window_, cell)]; }
    double distanceTo(Point cell) const { return length(centreOf(cell) - def_.at); }
    /// Returns the impulse that one ray gives at a cell. Rays are `spacing` radians apart.
    Vec2 impulseAt(Point cell, Vec2 heading, double spacing) const;
    bool digs(Point cell, MaterialId material) const;
    void survey();
    void findSpouts();
    Heat heated(Point cell, MaterialId material, Heat heat) const;
    void scatter(Point cell, Matter matter);
    void clear(Point cell);
    /// Places the flames, but only as many as the crater has room for once all debris is down.
    void kindle();
    /// Whether a ray ends at a cell. Rays pass through the body that holds the blast's centre.
    bool shields(Point cell);

    Workspace& space_;
    const ExplosionDef& def_;
    Detonations& detonations_;
    Dice dice_;
    Rect window_;
    std::vector<Mark> marks_;
    /// Points towards the open air. Its length is 1 if that lies all to one side.
    Vec2 vent_;
    /// By column of the window, if the blast is under liquid: the air that a short way through that
    /// liquid leads to.
    std::vector<std::optional<Point>> spouts_;
    std::vector<Point> flames_;
    const Body* casing_ = nullptr;  ///< The body at the centre, once the blast has dug.
};

}  // namespace scree
