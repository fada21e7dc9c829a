#include "flow/momentum.hpp"

#include "base/mix.hpp"
#include "base/vec2.hpp"
#include "flow/advection.hpp"
#include "flow/failures.hpp"
#include "flow/friction.hpp"
#include "flow/interior.hpp"
#include "flow/landing.hpp"
#include "flow/loosening.hpp"
#include "flow/onsets.hpp"
#include "flow/projection.hpp"
#include "flow/slots.hpp"
#include "flow/tuning.hpp"
#include "flow/waking.hpp"
#include "flow/write_back.hpp"

namespace scree::flow {

Momentum::Momentum(Grid& grid, AwakeList& awake, Workers& workers, std::size_t isa,
                   const WorldDef& def)
    : grid_(grid),
      awake_(awake),
      patches_(grid, workers, isa),
      solver_(patches_.planeKernels().solver),
      phase_(mix64(def.seed)),
      enabled_(def.momentum && def.pressure && def.gravity > 0) {
    setGravity(def.gravity);
}

void Momentum::setGravity(double gravity) {
    gravity_ =
        static_cast<float>(std::max(gravity, kLeastGravity) / (kTicksPerSecond * kTicksPerSecond));
}

void Momentum::stir(Rect cells, Vec2 drag, Stir::Way way) {
    const auto stored = [](double speed) {
        return static_cast<std::int16_t>(
            std::clamp<double>(speed * kTickSeconds, -kTopSpeed, kTopSpeed) * kVelocityUnit);
    };
    cells = intersect(cells, grid_.limits());
    if (enabled_ && area(cells) > 0)
        field.stirred.push_back({cells, {stored(drag.x), stored(drag.y)}, way});
}

void Momentum::findOnsets() {
    flow::findOnsets(awake_, grid_.materials(), patches_.kernels(), field);
    failing_ = findFailures(awake_, grid_.materials(), patches_.kernels(), field);
    for (const Rect cells : failing_) stir(cells);
}

void Momentum::step(std::uint64_t tick, int launch, const FindFloater& floaters) {
    // The seed shifts the phases of rounding.
    tick += phase_;
    patches_.begin(field);
    field.chunks.clear();
    loosen(patches_, std::exchange(failing_, {}), gravity_, tick);
    wakeNodes(patches_, std::exchange(field.stirred, {}), gravity_);
    const recycled::Vector<Substance> substances = substancesOf(grid_.materials());
    patches_.forEachAwake([&](Patch& patch) { gatherSlots(patch, substances, launch); });
    applyFriction(patches_, gravity_);
    project(patches_, solver_, gravity_, floaters, drained_);
    patches_.forEachAwake(addFrictionToGains);
    drained_.clear();
    findInterior(patches_, gravity_);
    advect(patches_, {gravity_, launch, tick});
    landAll(patches_, solver_, tick);
    CellEditor cells(grid_, awake_);
    writeBack(patches_, cells, gravity_, field);
    patches_.end();
    trim();
}

void Momentum::trim() {
    if (!field.empty() || patches_.all().empty()) return;
    patches_.clear();
    solver_ = Multigrid(patches_.planeKernels().solver);
}

std::optional<Vec2> Momentum::velocityAt(Point cell) const {
    const std::optional<Velocity> found = field.velocityAt(cell);
    if (!found) return std::nullopt;
    return Vec2{static_cast<double>(found->x), static_cast<double>(found->y)} *
           (double{kTicksPerSecond} / kVelocityUnit);
}

}  // namespace scree::flow
