#include "stress/rubble.hpp"

#include "base/sorting.hpp"
#include "stress/tuning.hpp"

namespace scree {
namespace {

/// Rubble left in place would go on holding the water back while it slumped.
void scatter(const Crack& crack, Rolls rolls, CellEditor& cells) {
    if (crack.throwX == 0 || !cells.get(crack.cell).falls()) return;
    const int side = crack.throwX > 0 ? 1 : -1;
    const auto distance = static_cast<int>(rolls.below(std::abs(crack.throwX))) + 1;
    std::optional<Point> landing;
    for (int step = 1;
         step <= stress_tuning::kThickestMember + distance && !(landing && step > distance);
         ++step) {
        const Point at{crack.cell.x + side * step, crack.cell.y};
        if (cells.get(at).solid()) break;
        if (cells.get(at).airy()) landing = at;
    }
    if (!landing) return;
    cells.exchange(crack.cell, *landing);
    cells.site(*landing).setMotion(stress_tuning::kRubbleSpeed);
}

}  // namespace

void crumble(recycled::Vector<Crack> cracks, CellEditor& cells, const Dice& dice,
             EventLog& events) {
    // A cell can lie in several cracks, but breaks once.
    stableSort(cracks, TopDown(), &Crack::cell);
    const auto same = [](const Crack& a, const Crack& b) { return a.cell == b.cell; };
    cracks.erase(std::unique(cracks.begin(), cracks.end(), same), cracks.end());
    for (const Crack& crack : cracks) {
        const Cell cell = cells.get(crack.cell);
        events.addCell({.kind = EventKind::Break, .material = cell.id()}, crack.cell);
        cells.turn(crack.cell, cells.limitsOf(cell).breaksInto);
    }
    for (const Crack& crack : cracks) scatter(crack, dice.at(crack.cell), cells);
}

}  // namespace scree
