// The powder that rests on a body goes along with it, so that a cart keeps its load.
#pragma once

#include "base/recycled.hpp"
#include "coupling/stamps/displacement.hpp"

namespace scree {

class Cargo {
public:
    explicit Cargo(Workspace& space) : space_(space) {}

    /// Takes the powder out of the grid, if the stamp is about to move sideways or up to `next`.
    void pickUp(const Body& body, const Frame& next);
    /// Once the stamp has moved. A grain that is scraped off stays where it was.
    void putDown();

private:
    Workspace& space_;
    Point shift_;
    recycled::Vector<Displacement::Displaced> grains_;
};

}  // namespace scree
