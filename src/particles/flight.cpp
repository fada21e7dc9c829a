#include "particles/flight.hpp"

#include <algorithm>
#include <cstdlib>

#include "particles/tuning.hpp"

namespace scree {
namespace {

/// A particle's way along one axis.
struct Leg {
    Leg(int within, int velocity)
        : step(velocity < 0 ? -1 : 1),
          speed(std::abs(velocity)),
          toBorder(velocity < 0 ? within + 1 : kFlightUnit - within) {}

    bool crosses() const { return toBorder <= speed; }

    int step;
    std::int64_t speed;
    std::int64_t toBorder;
};

bool isClear(Point from, Point to, CellReader& cells) {
    const Rect box{std::min(from.x, to.x), std::min(from.y, to.y), std::abs(to.x - from.x) + 1,
                   std::abs(to.y - from.y) + 1};
    return contains(cells.limits(), to) && cells.surelyAiry(box);
}

/// Bounces a particle off an obstacle, or returns true if it lands instead.
bool strike(Particle& particle, Cell obstacle, bool sideways) {
    Point& velocity = particle.velocity;
    particle.within = {kFlightUnit / 2, kFlightUnit / 2};
    if (obstacle.kind() == kLiquid) return true;
    if (sideways) {
        velocity.x /= -4;
        return false;
    }
    const bool skips = particle.matter.cell.kind() == kPowder && velocity.y > kSlowestBounce;
    if (velocity.y > 0 && !skips) return true;
    velocity = {velocity.x * 3 / 4, velocity.y / -4};
    return false;
}

}  // namespace

bool fly(Particle& particle, int pull, CellReader& cells) {
    Point& velocity = particle.velocity;
    velocity = {velocity.x - velocity.x / kAirDragDivisor,
                std::min(velocity.y - velocity.y / kAirDragDivisor + pull, kTopFlightSpeed)};
    if (pull == 0 && std::abs(velocity.x) + std::abs(velocity.y) < kSlowestDrift) return true;
    const Point end = particle.within + velocity;
    const Point within{end.x & (kFlightUnit - 1), end.y & (kFlightUnit - 1)};
    const Point target = particle.cell + Point{end.x >> kFlightShift, end.y >> kFlightShift};
    if (isClear(particle.cell, target, cells)) {
        particle.cell = target;
        particle.within = within;
        return false;
    }
    if (cells.rank(particle.cell) == kSolidRank) return true;

    // One axis at a time, so that nothing slips between two cells that touch at a corner.
    Leg across(particle.within.x, velocity.x);
    Leg down(particle.within.y, velocity.y);
    while (across.crosses() || down.crosses()) {
        const bool sideways = across.toBorder * down.speed < down.toBorder * across.speed;
        const Point next = particle.cell + (sideways ? Point{across.step, 0} : Point{0, down.step});
        if (cells.rank(next) > kLastGasRank) {
            // If falling cells stopped it, the first of a spray to land would bring down the rest.
            const Cell obstacle = cells.get(next);
            if (obstacle.speed() == 0) return strike(particle, obstacle, sideways);
        }
        particle.cell = next;
        (sideways ? across : down).toBorder += kFlightUnit;
    }
    particle.within = within;
    return false;
}

}  // namespace scree
