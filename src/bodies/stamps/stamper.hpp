// Keeps the grid showing each body where it is.
#pragma once

#include <span>

#include "base/recycled.hpp"
#include "bodies/stamps/cargo.hpp"
#include "bodies/stamps/displacement.hpp"

namespace scree {

class Stamper {
public:
    explicit Stamper(Workspace& space)
        : space_(space), swath_(space.cells), displacement_(space, swath_), cargo_(space) {}

    /// Prefetches the cells that a body's stamp is about to move through, on its way to `to`.
    void expect(const Body& body, const Frame& to);
    /// Moves a hull's stamps to where its bodies are, unless matter lies on their way. It then
    /// returns false, and the hull has to wade. Stamps that are within `slack` cells stay.
    bool follow(const Hull& hull, double slack);
    /// Moves the stamps of a hull's parts by less than a cell, and displaces what is in their way.
    /// A stamp never overwrites a solid.
    Spill step(const Hull& hull, std::span<const Frame> frames, Passage passage);
    /// Like step(), for one body and its contents. If it has no stamp yet, any frame will do.
    void stamp(Body& body, const Frame& frame);
    /// Takes a body's stamp and its contents from wherever they are to where the body is.
    void teleport(Body& body);
    /// Takes a body's stamp out of the grid, and reads its heat. The stamp keeps its frame.
    void lift(Body& body);
    /// Takes the stamp's cells in some rectangles out of the grid. They then count as hidden.
    void withdraw(Body& body, std::span<const Rect> parts);
    /// Shows the cells that a solid no longer hides.
    void mend(Body& body);
    /// Makes the cells that show a pixel agree with it again.
    void refresh(Body& body, Point pixel);
    /// Removes a pixel from the body and from its stamp.
    void erase(Body& body, Point pixel);
    /// Brings the heat of the pixels up to date with that of their cells.
    void readHeat(Body& body);

private:
    void fetchExpectedRow();
    bool anyMatterIn(Rect cells);
    /// Moves a stamp, and returns the rectangle that changed. If `wet`, it fills in the swath.
    Rect move(Body& body, const Frame& frame, bool wet);
    void restampRow(const Body& body, Point first, bool varied, bool wet);
    /// Writes one cell of a stamp. Returns false if a solid is in the way.
    bool occupy(const Body& body, Site site, Point cell, Matter shown, bool wet);
    /// Shows those of the hidden cells for which `wanted(cell)` holds.
    template <class Wanted>
    void showHidden(Body& body, const Wanted& wanted, bool wet);
    void vacate(Point cell);
    void closeSeams(Rect changed);
    /// Finds new places for all that the stamps have covered, and then empties the swath.
    Spill makeWay(const Hull& hull, Rect changed, Passage passage);
    Matter shownBy(const Pixels& pixels, Point pixel) const;

    Workspace& space_;
    Swath swath_;
    Displacement displacement_;
    Cargo cargo_;
    Stamp next_;
    recycled::Vector<Frame> frames_;
    /// Rows to prefetch, one at a time amid other work, since a burst of prefetches would stall.
    recycled::Vector<const CellRow*> expected_;
    recycled::Vector<std::uint8_t> read_;
};

}  // namespace scree
