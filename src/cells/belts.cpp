// Only a column with room ahead of it starts a move, and those behind follow it, even out of
// sleeping chunks. So the result does not depend on what is awake, and a jammed belt sleeps.
#include "cells/belts.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "cells/tuning.hpp"

namespace scree {
namespace {

/// The grains that stand on one cell of a belt.
struct Column {
    Point foot;  ///< The lowest grain.
    Point step;  ///< To one side, and up or down where the belt is.
    double speed;
};

class Belts {
public:
    Belts(Grid& grid, AwakeList& awake, std::uint64_t tick, const ThrowGrain& throwGrain)
        : throwGrain_(throwGrain),
          awake_(awake),
          cells_(grid, awake),
          tick_(static_cast<double>(tick)) {}

    /// Moves the columns of the belts that go more than `done` cells in this tick. Returns whether
    /// there were any.
    bool advance(int done) {
        recycled::Vector<Column> leaders = findLeaders();
        std::erase_if(leaders, [&](const Column& each) { return stepsAt(each.speed) <= done; });
        // The foremost first, or one could close up to another and then follow it too.
        std::ranges::sort(leaders, {}, [](const Column& each) {
            return std::tuple(-each.step.x * each.foot.x, each.foot.y, each.step.x);
        });
        for (const Column& leader : leaders) {
            std::optional<Column> next = columnAt(leader.foot);
            while (next && stepsAt(next->speed) > done && hasRoom(*next)) {
                shift(*next);
                next = behind(*next);
            }
        }
        awake_.spread();
        return !leaders.empty();
    }

private:
    double stepsAt(double speed) const {
        const double pace = std::abs(speed) / kTicksPerSecond;
        return std::floor(pace * (tick_ + 1)) - std::floor(pace * tick_);
    }

    double speedOf(Cell cell) const {
        return cell.solid() ? cells_.materials()[cell.id()].mechanics.surfaceSpeed : 0;
    }

    bool isGrain(Point cell) {
        const Cell found = cells_.get(cell);
        return found.kind() == kPowder && found.speed() == 0;
    }

    std::optional<Column> columnAt(Point foot) {
        const double speed = speedOf(cells_.get({foot.x, foot.y + 1}));
        if (speed == 0 || !isGrain(foot)) return std::nullopt;
        const int side = speed > 0 ? 1 : -1;
        const auto goesOn = [&](int down) {
            return speedOf(cells_.get(foot + Point{side, down + 1})) * side > 0;
        };
        const bool sinks = goesOn(1) && !cells_.get(foot + Point{side, 1}).solid();
        return Column{foot, {side, goesOn(-1) ? -1 : sinks ? 1 : 0}, speed};
    }

    /// A grain goes round a step by the open side, so it passes no corner of a wall.
    bool canStep(Point grain, Point step) {
        const Point via = step.y < 0 ? Point{0, -1} : Point{step.x, 0};
        return cells_.get(grain + step).airy() && !cells_.get(grain + via).solid();
    }
    /// Whether nothing lies at a cell. Grains that fall there stop none that is thrown.
    bool isOpen(Point cell) { return cells_.get(cell).airy() || !cells_.get(cell).resting(); }
    bool isAtEnd(const Column& column) {
        return column.step.y == 0 && isOpen(column.foot + column.step) &&
               isOpen(column.foot + column.step + Point{0, 1});
    }
    bool hasRoom(const Column& column) {
        return canStep(column.foot, column.step) || isAtEnd(column);
    }

    /// The column that steps to where this one stood.
    std::optional<Column> behind(const Column& column) {
        for (const int down : {0, 1, -1}) {
            const std::optional<Column> found = columnAt(column.foot + Point{-column.step.x, down});
            if (found && found->foot + found->step == column.foot) return found;
        }
        return std::nullopt;
    }

    void shift(const Column& column) {
        Point grain = column.foot;
        // A grain that only began to fall there would be in the way of the next.
        const bool ends = isAtEnd(column);
        for (int height = 0; height < cell_tuning::kTallestOnBelt; ++height, --grain.y) {
            if (!isGrain(grain) ||
                !(ends ? isOpen(grain + column.step) : canStep(grain, column.step)))
                break;
            if (ends) {
                throwGrain_(cells_.take(grain), grain, column.speed);
            } else {
                cells_.exchange(grain, grain + column.step);
            }
        }
    }

    recycled::Vector<Column> findLeaders() {
        recycled::Vector<Column> leaders;
        for (Chunk* chunk : awake_.chunks()) {
            if (chunk->allFixed()) continue;
            for (Bits rows = chunk->now.motion; rows != 0;) {
                const int y = popLowest(rows);
                Bits lying = solidBits(cells_.row(chunk->cellAt(0, y + 1)));
                if (lying != 0) lying &= ~solidBits(chunk->row(y)) & ~airyBits(chunk->row(y));
                while (lying != 0) {
                    const std::optional<Column> found =
                        columnAt(chunk->cellAt(popLowest(lying), y));
                    if (!found || !hasRoom(*found)) continue;
                    leaders.push_back(*found);
                    // A slow belt does not move in every tick.
                    chunk->next.motion |= bit(y);
                }
            }
        }
        return leaders;
    }

    const ThrowGrain& throwGrain_;
    AwakeList& awake_;
    CellEditor cells_;
    double tick_;
};

}  // namespace

void runBelts(Grid& grid, AwakeList& awake, std::uint64_t tick, const ThrowGrain& throwGrain) {
    // Spreading the wake makes chunks, which an editor from before it would not see.
    for (int done = 0; Belts(grid, awake, tick, throwGrain).advance(done);) ++done;
}

}  // namespace scree
