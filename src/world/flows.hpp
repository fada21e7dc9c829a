// Sources, drains and pumps.
#pragma once

#include <cstdint>
#include <vector>

#include <scree/world.hpp>

#include "base/dice.hpp"
#include "grid/wake.hpp"
#include "particles/particles.hpp"
#include "world/calls.hpp"

namespace scree {

struct Flow {
    FlowId id{};
    bool drains = false;
    FlowDef def;                 ///< `total` counts down.
    std::optional<Rect> outlet;  ///< Where a pump puts what it drains.
    /// Whether it last found no cell, and nothing has woken there since. This only saves a search.
    bool blocked = false;
};

inline void transfer(Archive& archive, Flow& flow) {
    archive.fields<Flow>(flow.id, flow.drains, flow.def, added("flow.outlet", flow.outlet),
                         derived(flow.blocked));
}

class Flows {
public:
    Flows(Grid& grid, AwakeList& awake, Particles& particles)
        : grid_(grid), awake_(awake), particles_(particles) {}

    FlowId add(const FlowDef& def, bool drains, std::optional<Rect> outlet);
    bool remove(FlowId id);
    /// Returns the rectangles in which drains have taken cells.
    recycled::Vector<Rect> run(std::uint64_t tick, const Dice& dice);
    /// Whether any flow has yet to start, or has a cell to fill or to take.
    bool pending(std::uint64_t tick) const;
    /// Must follow an edit, which can change cells without waking them.
    void unblock();

    std::vector<Flow> all;
    std::uint64_t lastId = 0;

private:
    std::uint64_t runOne(Flow& flow, std::uint64_t quota, Rolls& rolls);
    void findCells(const Flow& flow, std::vector<Point>& found) const;
    bool stirred(const Flow& flow) const;
    void replace(const Flow& flow, Point cell, Rolls& rolls);
    /// Returns a cell of a pump's outlet that is not solid, or nothing if the pump must stall.
    std::optional<Point> findOpening(Rect outlet) const;
    /// Puts what a pump has taken into its outlet, from which `opening` leads on.
    void discharge(Rect outlet, Point opening, Rolls& rolls);

    Grid& grid_;
    AwakeList& awake_;
    Particles& particles_;
    std::vector<Point> candidates_;
    std::vector<Matter> pumped_;
};

}  // namespace scree
