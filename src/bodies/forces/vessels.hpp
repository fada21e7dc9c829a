// The closed bodies that carry matter along. What they hold has their speed, and adds to their
// mass.
#pragma once

#include <optional>

#include "bodies/bodies.hpp"
#include "bodies/stamps/interior.hpp"

namespace scree {

/// Bodies that are welded together, and close something off between them.
struct WeldedVessel {
    bool holds(Point cell) const { return interior.chamberAt(cell) != Interior::kNone; }

    Interior interior;
    /// The mass of its powder and liquid over that of its parts. Each part carries its own share,
    /// since a light plank that bore it all would be torn off by every impact.
    double loading = 0;
};

/// A change in the velocity of some liquid, in cells/s.
struct Jolt {
    Rect cells;
    Vec2 change;
};

/// It caches where the stamps were when it was first asked, so it serves for only one pass.
class Vessels {
public:
    Vessels(const Bodies& bodies, CellReader& cells) : bodies_(bodies), cells_(cells) {}

    /// Returns the welded vessel of which `body` is a part, or null.
    const WeldedVessel* of(const Body& body);
    /// The velocity of the innermost vessel that a cell lies in, be that welded or one body.
    std::optional<Vec2> velocityAt(Point cell);
    /// The flow sees a vessel's liquid from the vessel, so it must lose what speed that gains. Call
    /// it once a tick, after `bodies` have moved.
    recycled::Vector<Jolt> findJolts(Bodies& bodies);

private:
    struct Moving {
        Rect box;
        const Body* body;
        const WeldedVessel* welded;
    };

    const recycled::Vector<Moving>& moving();
    /// The innermost, or null.
    const Moving* vesselAt(Point cell);

    const Bodies& bodies_;
    CellReader& cells_;
    recycled::Map<BodyId, std::shared_ptr<const WeldedVessel>> byPart_;
    std::optional<recycled::Vector<Moving>> moving_;  ///< Sorted by area, smallest first.
};

}  // namespace scree
