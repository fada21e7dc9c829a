// The bodies' side of their coupling to flowing liquid.
#pragma once

#include "bodies/forces/vessels.hpp"
#include "grid/floater.hpp"

namespace scree {

/// Returns the surroundings of each body that is moving fast through liquid.
recycled::Vector<Rect> findStirring(const Bodies& bodies);

/// It serves for one step of the flow.
class Floaters {
public:
    Floaters(Bodies& bodies, const Grid& grid, std::uint64_t tick)
        : bodies_(bodies), tick_(tick), cells_(grid), vessels_(bodies, cells_) {}

    /// See FindFloater.
    Floater* find(Point wall, Point beside);
    /// Gives each body the force that it will feel in the next tick.
    void finish();

private:
    Bodies& bodies_;
    std::uint64_t tick_;
    CellReader cells_;
    Vessels vessels_;
    const Body* last_ = nullptr;
    /// By body, and whether the liquid is in a vessel.
    recycled::Map<std::pair<BodyId, bool>, Floater> all_;
};

}  // namespace scree
