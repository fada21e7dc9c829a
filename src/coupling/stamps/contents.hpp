// What a closed body holds moves with it. The contents leave the grid while the stamps move, and
// come back shifted as their cavity was. They do not turn with it.
#pragma once

#include "base/recycled.hpp"
#include "coupling/stamps/compartments.hpp"
#include "coupling/workspace.hpp"

namespace scree {

class Contents {
public:
    /// Empties each of the body's cavities, except those that hold a solid too. There the contents
    /// have more walls to keep to, and are displaced like any other cells.
    Contents(Body& body, Workspace& space);

    bool empty() const { return loads_.empty(); }
    /// Once all stamps have moved. What does not fit waits in its cavity.
    void putBack(Workspace& space);

private:
    struct Held {
        Point cell;
        Matter matter;
    };
    struct Load {
        int cavity;
        recycled::Vector<Held> cells;
    };

    /// Returns false if the cavity holds a solid.
    bool findFilled(int cavity, CellReader& cells, recycled::Vector<Point>& filled) const;
    void takeWaiting(Load& load, Workspace& space) const;
    void putBack(const Load& load, const Compartments& compartments, Workspace& space) const;

    const Body* body_;
    Frame from_;
    recycled::Vector<Load> loads_;
};

}  // namespace scree
