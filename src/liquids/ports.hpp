// The places where a body of liquid can give up a cell or take one on.
#pragma once

#include <span>
#include <tuple>

#include "base/recycled.hpp"
#include "liquids/outlets.hpp"
#include "liquids/pools.hpp"

namespace scree {

struct Port {
    /// A source is a cell of the body. A sink is the cell, over or beside it, that it would fill.
    Point cell;
    int run;
    int side = 0;      ///< Towards which a sink lies from its run; 0 if it lies on top.
    int distance = 0;  ///< From where the flow comes or goes. Of equal ports, the nearer is first.
    int uses = 0;
};

/// The best port first: the highest source, or the lowest sink.
class PortQueue {
public:
    PortQueue(bool sources, std::span<Port> ports) : sources_(sources), ports_(ports) {}

    /// Call once, before best().
    void order(int nearX, int towards);
    bool empty() const { return ports_.empty(); }
    const Port& best() const { return ports_.front(); }
    Port pop();
    /// Takes the place of the last that was popped.
    void push(const Port& port);
    /// Before order(): the column midway between the outermost of the best ports, rounded `towards`
    /// one side.
    int middle(int towards) const;
    /// Of sources: how many cells of their runs lie above a row.
    std::int64_t cellsAbove(int y, const LiquidRuns& liquid) const;

private:
    auto worse() const {
        return [this](const Port& a, const Port& b) {
            if (a.cell.y != b.cell.y) return sources_ == (a.cell.y > b.cell.y);
            // No two tie, since standard libraries order ties in a heap differently.
            return std::tuple(a.distance, a.side, a.cell.x, a.run, a.uses) >
                   std::tuple(b.distance, b.side, b.cell.x, b.run, b.uses);
        };
    }

    bool sources_;
    std::span<Port> ports_;
};

/// The ports of one body that open onto the same thing: one pool's air, one lighter body, one
/// outlet, floating powder of one weight, or its roofs.
struct Surface {
    int volume;
    int outside = kNone;  ///< The lighter body that lies on it.
    int pool = kNone;
    bool roofed = false;
    /// The powder that floats on each port, and rises and sinks with it.
    int raftCells = 0;
    Load raftWeight = 0;
    PortQueue sources;
    PortQueue sinks;
};

/// Sorted by body, lighter liquids first. Bodies with nothing to level have none. The queues lie in
/// `ports`.
recycled::Vector<Surface> findSurfaces(const LiquidRuns& liquid,
                                       const recycled::Vector<Bank>& banks, const Pools& pools,
                                       CellReader& cells, Rolls& rolls,
                                       recycled::Vector<Port>& ports);

}  // namespace scree
