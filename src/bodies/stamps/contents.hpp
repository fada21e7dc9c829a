// What a closed hull holds moves with it. The contents leave the grid while the stamps move, and
// come back shifted as the place that held them was. They do not turn with it.
#pragma once

#include "base/recycled.hpp"
#include "bodies/stamps/compartments.hpp"
#include "bodies/stamps/hull.hpp"
#include "bodies/stamps/interior.hpp"
#include "bodies/workspace.hpp"

namespace scree {

class Contents {
public:
    /// Takes the contents out of the grid. Unless the hull `leaps`, terrain stops them on their
    /// way.
    Contents(const Hull& hull, Workspace& space, bool leaps = false);

    bool hasChambers() const { return before_ && !before_->empty(); }
    /// Call once all stamps have moved. What does not fit waits where it belongs.
    void putBack(const Hull& hull, Workspace& space) const;

private:
    struct Carried {
        Point cell;
        Matter matter;
    };
    /// What was in one cavity of a body, or in one chamber of the hull's interior. A cavity is
    /// known from the body's pixels. A chamber has other walls too: welded parts, or solids that
    /// lie in the hull.
    struct Batch {
        const Body* body;
        Frame from;   ///< The frame of the body's stamp before the move.
        Vec2 middle;  ///< In that frame. The batch shifts as this point does.
        int number;   ///< Of the cavity or the chamber.
        recycled::Vector<Carried> cells;
    };

    /// Returns false, and takes nothing, if the cavity holds a solid.
    bool takeCavity(const Body& body, int cavity, Workspace& space);
    void takeChambers(const Hull& hull, Workspace& space);
    /// Returns the chamber into which most of a batch's old one has moved, or Interior::kNone.
    int findSuccessor(const Batch& batch, const Interior& after) const;
    /// `isInside(cell)` says where the batch may go. What finds no place there waits at `home`.
    template <class IsInside>
    void putBack(const Batch& batch, Rect within, const IsInside& isInside,
                 std::optional<Point> home, Workspace& space) const;

    bool leaps_;
    recycled::Vector<Batch> cavities_;
    recycled::Vector<Batch> chambers_;
    std::optional<Interior> before_;
};

}  // namespace scree
