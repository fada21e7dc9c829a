// Making and stepping a world, and its flows. Its other members are in the files beside this one.
#include <scree/world.hpp>

#include <algorithm>

#include "base/execution.hpp"
#include "base/float_mode.hpp"
#include "materials/check.hpp"
#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

Result<FlowId> addFlow(Simulation& simulation, FlowDef def, bool drains,
                       std::optional<Rect> outlet = {}) {
    if (const Status status = validate(def, drains, simulation.grid); !status)
        return status.error();
    def.tick = std::max(def.tick, simulation.tick);
    return simulation.flows.add(def, drains, outlet);
}

Error noSuchFlow(const Simulation& simulation) {
    return Error{std::string("that source, drain or pump ").append(simulation.whyGone())};
}

}  // namespace

Result<World> World::create(const WorldDef& def, MaterialSet materials,
                            const Execution& execution) {
    const StandardFloats floats;
    if (const Status status = validate(def); !status) return status.error();
    if (const auto fault = findFault(materials)) return Error{fault->message};
    const Result<std::size_t> isa = chooseIsa(execution);
    if (!isa) return isa.error();
    return World(std::make_unique<Simulation>(def, std::move(materials), execution, *isa));
}

World::World(std::unique_ptr<Simulation> simulation) : simulation_(std::move(simulation)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;

World::~World() {
    if (!simulation_) return;
    simulation_.reset();
    recycled::release();
}

void World::step() {
    const Call<&World::step> call(*this);
    simulation_->step();
    Journal* journal = simulation_->journal.get();
    if (journal != nullptr && tick() % journal->ticksPerHash == 0)
        journal->add<&CallPlayer::check>(hash());
}

Placed World::place(PlaceDef def) {
    const Call<&World::place> call(*this, def);
    if (const Status status = validate(def, simulation_->grid); !status) return status.error();
    const std::uint64_t when = def.tick;
    if (when <= tick()) return Placed(simulation_->place(def));
    simulation_->edit(when, std::move(def));
    return Placed(0);
}

Result<FlowId> World::addSource(const FlowDef& def) {
    const Call<&World::addSource> call(*this, def);
    return addFlow(*simulation_, def, false);
}

Result<FlowId> World::addDrain(const FlowDef& def) {
    const Call<&World::addDrain> call(*this, def);
    return addFlow(*simulation_, def, true);
}

Result<FlowId> World::addPump(const FlowDef& intake, Rect outlet) {
    const Call<&World::addPump> call(*this, intake, outlet);
    if (const Status status = validateOutlet(outlet, simulation_->grid); !status)
        return status.error();
    return addFlow(*simulation_, intake, true, outlet);
}

Status World::moveFlow(FlowId id, Rect rect) {
    const Call<&World::moveFlow> call(*this, id, rect);
    std::vector<Flow>& flows = simulation_->flows.all;
    const auto flow = std::ranges::find(flows, id, &Flow::id);
    if (flow == flows.end()) return noSuchFlow(*simulation_);
    FlowDef moved = flow->def;
    moved.rect = rect;
    if (Status status = validate(moved, flow->drains, simulation_->grid); !status) return status;
    flow->def.rect = intersect(rect, simulation_->grid.limits());
    flow->blocked = false;
    return {};
}

Status World::removeFlow(FlowId id) {
    const Call<&World::removeFlow> call(*this, id);
    if (simulation_->flows.remove(id)) return {};
    return noSuchFlow(*simulation_);
}

std::string_view version() {
    return SCREE_VERSION_TEXT;
}

}  // namespace scree
