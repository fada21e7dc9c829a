// Liquid and powder with momentum. The method is FLIP (Brackbill and Ruppel), one particle to a
// cell: every moving cell has a velocity, and pressure is solved on tiles of 4×4. Cells stay whole
// and keep their identity, so material, heat and shade travel with them.
#pragma once

#include <optional>

#include <scree/world.hpp>

#include "flow/patches.hpp"
#include "grid/floater.hpp"
#include "grid/wake.hpp"

namespace scree::flow {

class Momentum {
public:
    Momentum(Grid& grid, AwakeList& awake, Workers& workers, std::size_t isa, const WorldDef& def);

    bool enabled() const { return enabled_; }
    /// It must not go to 0, or from it.
    void setGravity(double gravity);

    /// Wakes the liquid in a rectangle in the next step. `drag` is in cells/s.
    void stir(Rect cells, Vec2 drag = {}, Stir::Way way = Stir::Way::DrawsTowards);
    /// The same for liquid that falls as a block or is warm enough to rise, and for powder that
    /// stands too steep. The step of the same tick must follow.
    void findOnsets();
    /// Makes the next step fill at once the cells that a drain has emptied in a rectangle. A gap
    /// that is too thin to be a surface would otherwise close only slowly.
    void drain(Rect cells) {
        if (!field.empty()) drained_.push_back(cells);
    }
    /// Frees what is kept for the next step, unless there will be one.
    void trim();
    /// Moves the liquid that is awake. `launch` is the speed with which the cell rules start a
    /// fall.
    void step(std::uint64_t tick, int launch, const FindFloater& floaters);

    /// In cells/s. It is nothing where no cell flows.
    std::optional<Vec2> velocityAt(Point cell) const;

    Field field;

private:
    Grid& grid_;
    AwakeList& awake_;
    Patches patches_;
    Multigrid solver_;
    recycled::Vector<Rect> drained_;  ///< In this tick.
    recycled::Vector<Rect> failing_;  ///< The powder that gives way in this tick.
    std::uint64_t phase_;
    bool enabled_;
    float gravity_ = 0;  ///< cells/tick²
};

}  // namespace scree::flow
