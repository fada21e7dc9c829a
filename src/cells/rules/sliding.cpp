// Spreading sideways. It starts at a face: a cell with an opening beside it. Either the face
// topples into the drop there, or a covered cell behind it is squeezed out into the opening.
// Both lower the pile, so spreading always ends. A gas does the same upside down.
#include <array>
#include <optional>

#include "base/assert.hpp"
#include "base/compiler.hpp"
#include "cells/rules/rules.hpp"
#include "cells/tuning.hpp"

namespace scree::rules {
namespace {

bool canEnter(Cell mover, Cell target) {
    if (mover.kind() == kGas) return target.empty() || target.kind() == kLiquid;
    return target.rank < mover.rank && target.kind() != kPowder;
}

/// Whether two cells are of one mass. Any powders are, but fluids must have the same density.
bool sameMass(Cell a, Cell b) {
    return a.kind() == b.kind() && (a.kind() == kPowder || a.rank == b.rank);
}

/// Chooses the cell to squeeze out, by its distance from the opening: the farthest from `nearest`
/// to `wanted` that `gives`, or else the nearest beyond that, up to `farthest`. All cells up to it
/// must be `joined` to the face. Returns 0 if there is none.
template <class Joined, class Gives>
int findSource(int wanted, int nearest, int farthest, const Joined& joined, const Gives& gives) {
    SCREE_ASSERT(nearest >= 1 && farthest <= kMaxReach);
    int reached = 0;
    while (reached < wanted && joined(reached + 1)) ++reached;
    for (int k = reached; k >= nearest; --k) {
        if (gives(k)) return k;
    }
    for (int k = wanted + 1; reached == wanted && k <= farthest && joined(k); ++k) {
        if (gives(k)) return k;
    }
    return 0;
}

/// A row of cells that runs on into the chunks on either side.
class Line {
public:
    Line(const Vicinity& cells, int y)
        : rows_{&cells.row(-1, y), &cells.row(0, y), &cells.row(kChunkSide, y)} {}

    SCREE_ALWAYS_INLINE Cell operator[](int x) const {
        return rows_[(x >> kChunkShift) + 1]->get(x & kChunkLast);
    }

private:
    std::array<const CellRow*, 3> rows_;
};

class Face {
public:
    Face(const Survey& survey, const Line& line, int x, int y, Cell cell)
        : survey_(survey),
          cells_(survey.cells),
          line_(line),
          x_(x),
          y_(y),
          cell_(cell),
          down_(cell.kind() == kGas ? -1 : 1),
          spreading_(survey.tick.materials[cell.id()].spreading) {}

    /// `only` is the one side that may be open, or 0 if both may.
    void plan(int only) const {
        if (cell_.packed()) return;
        // A cell that can fall or rise straight does not slide.
        if (cell_.resting() && canEnter(cell_, cells_.get(x_, y_ + down_))) return;

        Rolls rolls = survey_.tick.slide.at(survey_.chunk.cellAt(x_, y_));
        const std::uint32_t roll = rolls.next();
        const int first = only != 0 ? only : static_cast<int>(roll & 1) * 2 - 1;
        const int wanted = static_cast<int>((roll >> 16) * spreading_.reach >> 16) + 1;
        for (int side = first, left = only != 0 ? 1 : 2; left > 0; --left, side = -side) {
            // An open side is needed even to topple, so nothing slips between two corners.
            const Cell opening = line_[x_ + side];
            if (!canEnter(cell_, opening) || opening.moved()) continue;
            const bool slurry = opening.airy() && isSlurry(side);
            // Levelling moves clear liquid, and can lower a surface faster than its cells fall.
            // Any that had slid off it would be left behind as a curtain in the air.
            const bool levelled =
                survey_.tick.liquidsLevel && cell_.kind() == kLiquid && opening.airy() && !slurry;
            if (levelled && sameMass(cell_, cells_.get(x_, y_ + 1))) continue;
            std::optional<Move> move =
                levelled ? std::nullopt : squeeze(side, opening, wanted, slurry);
            if (!move) move = topple(side);
            if (!move) continue;
            stayAwake();
            if (spreading_.chance == kCertain || rolls.succeed(spreading_.chance))
                survey_.plan.slides.add(*move, move->from.inside() && move->to.inside());
            return;
        }
    }

private:
    void stayAwake() const { survey_.chunk.next.motion |= bit(y_); }

    /// Whether cells are sinking through each other just behind the face. Such a mixture flows as
    /// one liquid, whatever it is made of.
    bool isSlurry(int side) const {
        for (int behind = 0; behind < cell_tuning::kSlurryDepth; ++behind) {
            const Cell cell = line_[x_ - side * behind];
            if (!cell.falls()) return false;
            if (cell.moved()) return true;
        }
        return false;
    }

    std::optional<Move> topple(int side) const {
        if (!cell_.resting()) return std::nullopt;
        // A drop on a ledge joins the liquid just below it, or a slope would stay beaded for ever.
        if (cell_.kind() == kLiquid && cells_.get(x_, y_ + 1).kind() != kLiquid &&
            sameMass(cell_, cells_.get(x_ + side, y_ + 1))) {
            return Move{Offset::of(x_, y_), Offset::of(x_ + side, y_), cell_.rank,
                        line_[x_ + side].rank};
        }
        for (int depth = 1; depth <= spreading_.cover[1]; ++depth) {
            if (!canEnter(cell_, cells_.get(x_ + side, y_ + depth * down_))) return std::nullopt;
        }
        return Move{Offset::of(x_, y_), Offset::of(x_ + side, y_ + down_), cell_.rank,
                    cells_.get(x_ + side, y_ + down_).rank};
    }

    /// A resting powder gives only the cell at `wanted`: if every row of a barely too steep pile
    /// gave way at once, the pile would end up too flat.
    /// The face itself may be falling, so a cliff keeps collapsing behind its own debris.
    std::optional<Move> squeeze(int side, Cell opening, int wanted, bool slurry) const {
        // A gap that a column is about to close would only be passed back and forth.
        const Cell overhead = cells_.get(x_ + side, y_ - down_);
        if (overhead.speed() > 0 && overhead.falls() == cell_.falls()) return std::nullopt;

        if (slurry) return ooze(side, opening, wanted);
        const bool choosy = cell_.kind() == kPowder && cell_.resting();
        // The other cells could only keep the row awake, and it is awake already.
        const bool onlyWanted = choosy && hasBit(survey_.chunk.next.motion, y_);
        const int found = findSource(
            wanted, onlyWanted ? wanted : 1, onlyWanted ? wanted : spreading_.reach,
            [&](int k) {
                const Cell source = line_[columnAt(k, side)];
                return sameMass(cell_, source) && !source.packed();
            },
            [&](int k) {
                const Cell source = line_[columnAt(k, side)];
                return source.resting() && canEnter(source, opening) &&
                       covered(columnAt(k, side), source, opening, k);
            });
        if (found == 0) return std::nullopt;
        stayAwake();
        return choosy && found != wanted ? std::nullopt : moveOut(found, side, opening);
    }

    std::optional<Move> ooze(int side, Cell opening, int wanted) const {
        const int found = findSource(
            wanted, 1, kMaxReach,
            [&](int k) {
                const Cell source = line_[columnAt(k, side)];
                return source.falls() && !source.packed();
            },
            [&](int k) {
                const int x = columnAt(k, side);
                return line_[x].resting() && cells_.get(x, y_ - 1).falls();
            });
        return found != 0 ? moveOut(found, side, opening) : std::nullopt;
    }

    /// The column of the cell that is `k` cells from the opening.
    int columnAt(int k, int side) const { return x_ - side * (k - 1); }

    std::optional<Move> moveOut(int k, int side, Cell opening) const {
        const int x = columnAt(k, side);
        return Move{Offset::of(x, y_), Offset::of(x_ + side, y_), line_[x].rank, opening.rank};
    }

    /// Whether enough lies on a cell, all of which will drop into the place that it leaves.
    bool covered(int x, Cell source, Cell opening, int distance) const {
        for (int height = survey_.tick.materials[source.id()].spreading.cover[distance]; height > 0;
             --height) {
            const Cell cover = cells_.get(x, y_ - height * down_);
            if (cover.kind() != source.kind() || !canEnter(cover, opening)) return false;
        }
        return true;
    }

    const Survey& survey_;
    const Vicinity& cells_;
    const Line& line_;
    int x_;
    int y_;
    Cell cell_;
    int down_;
    const Spreading& spreading_;
};

}  // namespace

void planSlidesInRow(const Survey& survey, int y, Faces faces) {
    const Line line(survey.cells, y);
    for (Bits columns = faces.left | faces.right; columns != 0;) {
        const int x = popLowest(columns);
        const Cell cell = line[x];
        const int only =
            static_cast<int>(faces.right >> x & 1) - static_cast<int>(faces.left >> x & 1);
        if (cell.kind() != kFixed) Face(survey, line, x, y, cell).plan(only);
    }
}

void planSlides(Chunk& chunk, const Tick& tick, Plan& plan) {
    const Survey survey(chunk, tick, plan);
    for (Bits rows = chunk.now.motion; rows != 0;)
        planSlidesInRow(survey, popLowest(rows), {kAllBits, kAllBits});
}

}  // namespace scree::rules
