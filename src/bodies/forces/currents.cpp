#include "bodies/forces/currents.hpp"

#include "bodies/tuning.hpp"

namespace scree {
namespace {

int depthAt(const Body& body, CellReader& cells) {
    const Rect box = body.stamp.box();
    Point cell{cellUnder(body.motion.position).x, box.y + box.height};
    while (cell.y < box.y + box.height + kDeepestSounding && cells.get(cell).kind() == kLiquid)
        ++cell.y;
    return cell.y - box.y - box.height / 2;
}

/// Counts the cells that passed the body to the right, less those that passed to the left.
int countPassing(std::span<const LiquidMove> moves, const Body& body) {
    const Rect level = grow(body.stamp.box(), kSurfaceSlack);
    const int x = cellUnder(body.motion.position).x;
    int passed = 0;
    for (const auto& [from, to] : moves) {
        if (from.y < level.y || from.y >= level.y + level.height) continue;
        passed += (from.x < x ? 1 : 0) - (to.x < x ? 1 : 0);
    }
    return passed;
}

}  // namespace

void addCurrents(std::span<const LiquidMove> moves, Bodies& bodies, const Grid& grid) {
    Rect stirred;
    for (const auto& [from, to] : moves)
        stirred = unite(stirred, {std::min(from.x, to.x), from.y, std::abs(to.x - from.x) + 1, 1});
    CellReader cells(grid);
    for (Body* body : bodies.near(grow(stirred, kSurfaceSlack))) {
        if (body->support.stiffness == 0 || !body->movable()) continue;
        const int passed = countPassing(moves, *body);
        if (passed == 0) continue;
        const double current =
            std::clamp(passed / (kTickSeconds * std::max(depthAt(*body, cells), 1)),
                       -kFastestCurrent, kFastestCurrent);
        if (std::abs(current) < (body->awake ? kSlowestCurrent : kWakingCurrent)) continue;
        // Drag was found against still liquid, so this adds the part that is due to the current.
        const double grip = std::min(body->support.sideDrag * kTickSeconds, body->massData.mass);
        body->applyImpulse({grip * current, 0}, 0);
        if (!body->awake) bodies.wake(*body);
    }
}

}  // namespace scree
