// Keeps the grid showing each body where it is.
#pragma once

#include <span>

#include "base/recycled.hpp"
#include "coupling/stamps/cargo.hpp"

namespace scree {

class Stamper {
public:
    explicit Stamper(Workspace& space) : space_(space), displacement_(space), cargo_(space) {}

    /// Asks for the cells that a body's stamp is about to move through, on its way to `to`.
    void expect(const Body& body, const Frame& to);
    /// Moves a hull's stamps to where its bodies are, through whatever lies between.
    void follow(const Hull& hull);
    /// Moves a body's stamp in one go. A stamp never overwrites a solid.
    void stamp(Body& body, const Frame& frame);
    /// Takes it out of the grid, with its heat. The stamp keeps its frame.
    void lift(Body& body);
    /// Takes out the parts in some rectangles, which count as hidden from then on.
    void withdraw(Body& body, std::span<const Rect> parts);
    /// Shows the cells that a solid no longer hides.
    void mend(Body& body);
    /// Makes the cells round `cell` that show a pixel agree with it again.
    void refresh(Body& body, Point cell, Point pixel);
    /// Removes a pixel from the body and from its stamp.
    void erase(Body& body, Point pixel);
    /// Brings the heat of the pixels up to date with that of their cells.
    void readHeat(Body& body);

private:
    void fetchExpectedRow();
    void wade(const Hull& hull, int steps);
    void closeSeams(const Hull& hull);
    /// Returns the rectangle that has changed, for makeWay().
    Rect move(Body& body, const Frame& frame);
    void makeWay(const Hull& hull, Rect changed, Passage passage);
    void showHidden(Body& body);
    void restampRow(const Body& body, Point first, bool varied);
    /// Returns false if a solid is in the way.
    bool occupy(Site site, Point cell, Matter shown);
    Matter shownBy(const Pixels& pixels, Point pixel) const;

    Workspace& space_;
    Displacement displacement_;
    Cargo cargo_;
    Stamp next_;
    /// They are asked for one by one amid other work, since a burst would stall.
    recycled::Vector<const CellRow*> expected_;
    recycled::Vector<std::uint8_t> read_;
};

}  // namespace scree
