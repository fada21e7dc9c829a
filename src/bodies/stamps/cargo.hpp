// The powder that rests on a body goes along with it, so that a cart keeps its load.
#pragma once

#include "base/recycled.hpp"
#include "bodies/stamps/swath.hpp"
#include "bodies/workspace.hpp"

namespace scree {

class Cargo {
public:
    explicit Cargo(Workspace& space) : space_(space) {}

    /// Takes the powder out of the grid, if the stamp is about to move sideways or up to `next`.
    void pickUp(const Body& body, const Frame& next);
    /// Puts the powder back, once the stamps have moved. A grain that is scraped off stays behind.
    void putDown(Swath& swath);

private:
    struct Grain {
        Point cell;
        Point shift;
        Matter matter;
    };

    Workspace& space_;
    recycled::Vector<Grain> grains_;
};

}  // namespace scree
