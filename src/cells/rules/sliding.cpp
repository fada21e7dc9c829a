// Spreading sideways. It starts at a face: a cell with an opening beside it. Either the face
// topples into the drop there, or a covered cell behind it is squeezed out into the opening.
// Both lower the pile, so spreading always ends. A gas does the same upside down.
#include <optional>

#include "cells/rules/rules.hpp"

namespace scree::rules {
namespace {

bool canEnter(Cell mover, Cell target) {
    if (mover.kind() == kGas) return target.empty() || target.kind() == kLiquid;
    return target.rank < mover.rank && target.kind() != kPowder;
}

/// Powders pass pressure to each other; a fluid passes it only through itself.
bool sameBulk(Cell a, Cell b) {
    return a.kind() == b.kind() && (a.kind() == kPowder || a.rank == b.rank);
}

class Face {
public:
    Face(const Survey& survey, int x, int y, Cell cell)
        : survey_(survey),
          cells_(survey.cells),
          x_(x),
          y_(y),
          cell_(cell),
          down_(cell.kind() == kGas ? -1 : 1),
          spreading_(survey.tick.materials[cell.id()].spreading) {}

    void plan() const {
        if (cell_.packed()) return;
        // Going straight comes first.
        if (cell_.resting() && canEnter(cell_, cells_.get(x_, y_ + down_))) return;

        Rolls rolls = survey_.tick.slide.at(survey_.chunk.cellAt(x_, y_));
        const std::uint32_t roll = rolls.next();
        const int first = (roll & 1) != 0 ? 1 : -1;
        const int wanted = static_cast<int>((roll >> 16) * spreading_.reach >> 16) + 1;
        for (const int side : {first, -first}) {
            // An open side is needed even to topple, so nothing slips between two corners.
            const Cell opening = cells_.get(x_ + side, y_);
            if (!canEnter(cell_, opening) || opening.moved()) continue;
            const bool slurry = opening.airy() && isSlurry(side);
            // Pressure moves clear liquid, and can lower a surface faster than its cells fall. Any
            // that had slid off it would be left behind as a curtain in the air.
            const bool pressed =
                survey_.tick.liquidsLevel && cell_.kind() == kLiquid && opening.airy() && !slurry;
            if (pressed && sameBulk(cell_, cells_.get(x_, y_ + 1))) continue;
            std::optional<Move> move =
                pressed ? std::nullopt : squeeze(side, opening, wanted, slurry);
            if (!move) move = topple(side);
            if (!move) continue;
            stayAwake();
            if (spreading_.chance == kCertain || rolls.succeed(spreading_.chance)) {
                survey_.plan.slides.add(*move, move->from.inside() && move->to.inside());
            }
            return;
        }
    }

private:
    void stayAwake() const { survey_.chunk.next.motion |= bit(y_); }

    /// Whether cells are sinking through each other just behind the face. Such a mixture flows as
    /// one liquid, whatever it is made of.
    bool isSlurry(int side) const {
        for (int behind = 0; behind < kSlurryDepth; ++behind) {
            const Cell cell = cells_.get(x_ - side * behind, y_);
            if (!cell.falls()) return false;
            if (cell.moved()) return true;
        }
        return false;
    }

    std::optional<Move> topple(int side) const {
        if (!cell_.resting()) return std::nullopt;
        // A drop on a ledge joins the liquid just below it, or a slope would stay beaded for ever.
        if (cell_.kind() == kLiquid && cells_.get(x_, y_ + 1).kind() != kLiquid &&
            sameBulk(cell_, cells_.get(x_ + side, y_ + 1))) {
            return Move{Offset::of(x_, y_), Offset::of(x_ + side, y_), cell_.rank,
                        cells_.get(x_ + side, y_).rank};
        }
        for (int depth = 1; depth <= spreading_.cover[1]; ++depth) {
            if (!canEnter(cell_, cells_.get(x_ + side, y_ + depth * down_))) return std::nullopt;
        }
        return Move{Offset::of(x_, y_), Offset::of(x_ + side, y_ + down_), cell_.rank,
                    cells_.get(x_ + side, y_ + down_).rank};
    }

    /// A fluid gives the first cell that can go at `wanted` or beyond, or else the last before it.
    /// A resting powder gives only the one at `wanted`: if every row of a barely too steep pile
    /// gave way at once, the pile would end up too flat.
    /// The face itself may be falling, so a cliff keeps collapsing behind its own debris.
    std::optional<Move> squeeze(int side, Cell opening, int wanted, bool slurry) const {
        // A gap that a column is about to close would only be passed back and forth.
        const Cell overhead = cells_.get(x_ + side, y_ - down_);
        if (overhead.speed() > 0 && overhead.falls() == cell_.falls()) return std::nullopt;

        if (slurry) return ooze(side, opening, wanted);
        std::optional<Move> move;
        for (int k = 1; k <= spreading_.reach && !(move && k > wanted); ++k) {
            const int x = x_ - side * (k - 1);
            const Cell source = cells_.get(x, y_);
            if (!sameBulk(cell_, source) || source.packed()) break;
            if (!source.resting() || !canEnter(source, opening) || !covered(x, source, opening, k))
                continue;
            stayAwake();
            if (k == wanted || cell_.kind() != kPowder || !cell_.resting()) {
                move =
                    Move{Offset::of(x, y_), Offset::of(x_ + side, y_), source.rank, opening.rank};
            }
        }
        return move;
    }

    std::optional<Move> ooze(int side, Cell opening, int wanted) const {
        std::optional<Move> move;
        for (int k = 1; k <= kMaxReach && !(move && k > wanted); ++k) {
            const int x = x_ - side * (k - 1);
            const Cell source = cells_.get(x, y_);
            if (!source.falls() || source.packed()) break;
            if (source.resting() && cells_.get(x, y_ - 1).falls()) {
                move =
                    Move{Offset::of(x, y_), Offset::of(x_ + side, y_), source.rank, opening.rank};
            }
        }
        return move;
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
    int x_;
    int y_;
    Cell cell_;
    int down_;
    const Spreading& spreading_;
};

}  // namespace

void planSlidesInRow(const Survey& survey, int y, Bits columns) {
    const CellRow& row = survey.chunk.row(y);
    while (columns != 0) {
        const int x = popLowest(columns);
        const Cell cell = row.get(x);
        if (cell.kind() != kFixed) Face(survey, x, y, cell).plan();
    }
}

void planSlides(Chunk& chunk, const Tick& tick, Plan& plan) {
    const Survey survey(chunk, tick, plan);
    for (Bits rows = chunk.now.motion; rows != 0;) {
        planSlidesInRow(survey, popLowest(rows), kAllBits);
    }
}

}  // namespace scree::rules
