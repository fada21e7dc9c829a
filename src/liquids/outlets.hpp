// Where liquid leaves its body: the bare sides of runs, and how fast it comes out.
#pragma once

#include <optional>

#include "base/dice.hpp"
#include "base/recycled.hpp"
#include "liquids/runs.hpp"

namespace scree {

/// Speeds and flows are in 1/256 cell a tick.
inline constexpr int kFlowUnit = 256;

/// What a liquid does under a world's gravity.
class Outflow {
public:
    /// `gravity` is in cells/s².
    explicit Outflow(double gravity);

    /// Through an opening, under a head of `pressure` / `weight` cells of the liquid itself.
    int speed(std::int64_t pressure, Load weight, Chance fluidity) const;

private:
    double gravity_;  ///< cells/tick²
};

/// Cells of a run that have no run of the same body beside them, on the left (-1) or right (1).
struct Bank {
    int run;
    int side;
    int first;
    int end;
};

void findBanks(const LiquidRuns& liquid, recycled::Vector<Bank>& banks);

inline bool isFallingLiquid(Cell cell) {
    return cell.kind() == kLiquid && cell.speed() > 0 && !cell.flowing();
}

inline bool isFloored(CellReader& cells, Point cell) {
    const Cell below = cells.get({cell.x, cell.y + 1});
    return !below.airy() && below.speed() == 0;
}

/// Gets a cell that has no floor out of the way of the next.
void launch(CellEditor& cells, Point cell);

}  // namespace scree
