#include "bodies/stamps/shore.hpp"

#include <cstdlib>
#include <utility>

#include "bodies/tuning.hpp"

namespace scree {

bool Shore::give(Matter matter) {
    const int reach = matter.cell.kind() == kLiquid ? kLiquidReach : kGrainReach;
    seek(reach, 1);
    const std::optional<Point> room =
        advance(reach, [&](Point cell) { return cell.x == start_.x || cell.y >= start_.y - 1; });
    if (room) putInAir(*space_, *room, matter);
    return room.has_value();
}

std::optional<Matter> Shore::takeAbove(int y) {
    seek(kLiquidReach, -1);
    const std::optional<Point> over = advance(kLiquidReach, [&](Point cell) {
        const Cell top = space_->cells.get({cell.x, cell.y + 1});
        return cell.y + 1 < y && top.stillLiquid();
    });
    if (!over) return std::nullopt;
    return space_->cells.take({over->x, over->y + 1});
}

template <class Suits>
std::optional<Point> Shore::advance(int reach, const Suits& suits) {
    for (int tries = 0; tries < kWidestOverhang; ++tries) {
        const bool first = at_.x == start_.x;
        const std::optional<Point> found = surfaceNear(at_);
        if (found && std::abs(at_.x - start_.x) < reach && suits(*found)) {
            if (first) start_ = *found;
            at_ = {found->x + side_, found->y};
            return found;
        }
        if (first && (found || !space_->cells.get(start_).falls())) break;
        if (first) start_.x += side_;
        at_ = start_;
    }
    return std::nullopt;
}

void Shore::seek(int reach, int down) {
    SCREE_ASSERT(std::abs(side_) == 1 && std::abs(down) == 1);
    if (std::exchange(begun_, true)) return;
    std::optional<Point> cell = surfaceNear(start_);
    if (cell) at_ = start_ = *cell;
    level_ = start_.y;
    for (int step = 1; cell && step < std::min(reach, kWidestSeek); ++step) {
        if (cell->y * down > at_.y * down) at_ = *cell;
        const bool onSurface = space_->cells.get({cell->x, cell->y + 1}).falls();
        cell = onSurface ? surfaceNear({cell->x + side_, cell->y}) : std::nullopt;
    }
}

std::optional<Point> Shore::surfaceNear(Point cell) {
    CellEditor& cells = space_->cells;
    const int from = cell.y;
    while (cell.y > from - kSteepestStep && cells.get(cell).falls()) --cell.y;
    if (!cells.get(cell).airy()) return std::nullopt;
    while (cell.y < from + kSteepestStep && cells.get({cell.x, cell.y + 1}).airy()) ++cell.y;
    return cell;
}

void putInAir(Workspace& space, Point cell, Matter matter) {
    if (!space.cells.get(cell).empty()) space.particles.bury(space.cells.take(cell), cell);
    matter.cell.motion = 0;
    space.cells.put(cell, matter);
}

}  // namespace scree
