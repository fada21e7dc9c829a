#include "world/subsystems.hpp"

#include <algorithm>

#include "grid/chunk_records.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

constexpr SectionTag kRunningSection = tagOf("RUNS");
constexpr SectionTag kFillSection = tagOf("FILL");
constexpr SectionTag kChunkSection = tagOf("CHNK");
constexpr SectionTag kEditSection = tagOf("EDIT");
constexpr SectionTag kWakeSection = tagOf("WAKE");

/// Every running chunk is loaded or generated as a store opens, so a file must not list too many.
/// The largest areas, before and after a jump, keep about 90,000 running.
constexpr std::size_t kMaxRunningChunks = 1 << 17;
/// A double holds every tick up to here.
constexpr double kLastTick = 0x1p53 - 1;

void transferWorld(Archive& archive, Simulation& world) {
    archive(world.def, within(world.tick, 0, kLastTick), world.flows.lastId,
            added("world.lastSensor", within(world.sensors.lastId, 0, kMostIds)));
}

// The chunks that run.

void transferRunning(Archive& archive, Simulation& world) {
    Grid& grid = world.grid;
    std::vector running(grid.running().begin(), grid.running().end());
    std::ranges::sort(running, TopDown());
    archive.list(running, [&](Point& chunk) { archive(chunkIn(grid, chunk)); });
    if (!archive.loads()) return;
    require(!grid.streamed() && grid.entries().empty(), "a section is out of order");
    require(running.size() <= kMaxRunningChunks, "more chunks run than any areas could cover");
    grid.startStreaming();
    for (const Point chunk : running) grid.thaw(chunk);
}

void saveRunning(Simulation& world, SectionWriter& write) {
    if (world.grid.streamed())
        write(kRunningSection, [&](Archive& archive) { transferRunning(archive, world); });
}

// The cells. Loading ignores the entry that it is given.

void transferFill(Archive& archive, Grid& grid, ChunkEntry entry = {}) {
    archive(chunkIn(grid, entry.position), materialIn(grid, entry.material));
    if (archive.loads()) grid.fill(entry.position, entry.material);
}

void transferChunk(Archive& archive, Grid& grid, ChunkEntry entry = {}) {
    archive(chunkIn(grid, entry.position));
    archive.require(!grid.frozen(entry.position), "a frozen chunk has cells");
    ChunkImage image = entry.detail != nullptr ? entry.detail->peek() : ChunkImage{};
    transferPlanes(archive, image);
    if (!archive.loads()) return;
    restoreCells(image, grid.materials(), grid.inside(entry.position));
    grid.put(entry.position, image);
}

void saveCells(Simulation& world, SectionWriter& write) {
    for (const ChunkEntry& entry : world.grid.entries()) {
        if (entry.detail != nullptr) {
            write(kChunkSection,
                  [&](Archive& archive) { transferChunk(archive, world.grid, entry); });
        } else {
            write(kFillSection,
                  [&](Archive& archive) { transferFill(archive, world.grid, entry); });
        }
    }
}

void restoreCells(Simulation& world, const Moment& moment) {
    world.awake.clear();
    world.grid.restore(moment.chunks, [&](Point chunk) { forgetCells(world, chunk); });
}

// Bodies, and what is still to be destroyed.

void transferDestruction(Archive& archive, Simulation& world) {
    archive(within(world.bodies.lastBodyId, 0, kMostIds),
            within(world.bodies.lastJointId, 0, kMostIds), world.lostToEdit);
    transfer(archive, world.losses, world.grid);
    world.detonations.transfer(archive, world.grid);
}

void saveBodies(Simulation& world, SectionWriter& write) {
    Bodies& bodies = world.bodies;
    for (const auto& each : bodies.all()) {
        write(kBodySection,
              [&](Archive& archive) { bodies.transferBody(archive, world.grid, each.first); });
        if (each.second.frozen)
            write(kFrozenBodySection,
                  [&](Archive& archive) { bodies.transferFrozen(archive, each.first); });
    }
    for (const auto& each : bodies.joints())
        write(kJointSection, [&](Archive& archive) { bodies.transferJoint(archive, each.first); });
}

void restoreBodies(Simulation& world, const Moment& moment) {
    world.bodies.restore(moment.bodies, [&](Rect cells) { world.awake.dirty.add(cells); });
}

// Scheduled edits, flows and sensors.

void saveEdits(Simulation& world, SectionWriter& write) {
    for (const auto& each : world.schedule.all())
        write(kEditSection, [&](Archive& archive) { archive(each.first, each.second); });
}

void loadEdit(Archive& archive, Simulation& world) {
    std::uint64_t tick = 0;
    Edit edit;
    archive(tick, edit);
    require(tick > world.tick, "an edit is scheduled in the past");
    requireValid(world.validateLoaded(edit));
    world.schedule.add(tick, std::move(edit));
}

void saveFlows(Simulation& world, SectionWriter& write) {
    for (const Flow& flow : world.flows.all)
        write(kFlowSection, [&](Archive& archive) { archive(flow); });
}

void loadFlow(Archive& archive, Simulation& world) {
    Flow flow;
    archive(flow);
    flow.def.rect = intersect(flow.def.rect, world.grid.limits());
    requireValid(validate(flow.def, flow.drains, world.grid));
    if (flow.outlet) requireValid(validateOutlet(*flow.outlet, world.grid));
    require(!flow.outlet ||
                (flow.drains && intersect(*flow.outlet, world.grid.limits()) == flow.outlet),
            kOutOfRange);
    std::vector<Flow>& all = world.flows.all;
    all.insert(std::ranges::upper_bound(all, flow.id, {}, &Flow::id), flow);
}

void saveSensors(Simulation& world, SectionWriter& write) {
    for (const Sensor& sensor : world.sensors.all)
        write(kSensorSection, [&](Archive& archive) { archive(sensor); });
}

void loadSensor(Archive& archive, Simulation& world) {
    Sensor sensor;
    archive(sensor);
    requireValid(validate(*sensor.def, world.grid));
    std::vector<Sensor>& all = world.sensors.all;
    const auto place = std::ranges::lower_bound(all, sensor.id, {}, &Sensor::id);
    require(sensor.id <= SensorId{world.sensors.lastId} &&
                (place == all.end() || place->id != sensor.id),
            "a sensor has a wrong id");
    require(std::ranges::adjacent_find(sensor.inside, std::greater_equal()) == sensor.inside.end(),
            kOutOfRange);
    all.insert(place, std::move(sensor));
}

// Stress and levelling.

void transferStressAndLevelling(Archive& archive, Simulation& world) {
    world.stress.transfer(archive);
    world.levelling.transfer(archive, world.tick);
}

void saveLoads(Simulation& world, SectionWriter& write) {
    Loads& loads = world.stress.loads;
    for (const auto& each : loads.bottoms())
        write(kLoadSection, [&](Archive& archive) { loads.transferRow(archive, each.first); });
}

// The rows that are awake.

Moment::Wake wakeOf(const Chunk& chunk) {
    return {chunk.position(), chunk.now, chunk.next, chunk.changed, chunk.warmed};
}

void applyWake(Simulation& world, const Moment::Wake& wake) {
    Chunk& chunk = world.grid.require(wake.chunk);
    chunk.now = wake.now;
    chunk.next = wake.next;
    chunk.changed = wake.changed;
    chunk.warmed = wake.warmed;
    world.awake.add(chunk);
}

void transferWake(Archive& archive, Simulation& world, Moment::Wake wake = {}) {
    // Any row that could act in the tick after next keeps itself awake.
    archive.fields<Moment::Wake>(chunkIn(world.grid, wake.chunk), wake.now, derived(wake.next),
                                 wake.changed, wake.warmed);
    if (!archive.loads()) return;
    for (Extent* extent : {&wake.changed, &wake.warmed}) {
        if (extent->rows != 0 && extent->columns == 0) extent->columns = kAllBits;
    }
    applyWake(world, wake);
}

void saveWakes(Simulation& world, SectionWriter& write) {
    for (const Chunk* chunk : world.awake.chunks())
        write(kWakeSection,
              [&](Archive& archive) { transferWake(archive, world, wakeOf(*chunk)); });
}

void captureWakes(Simulation& world, Moment& moment) {
    for (const Chunk* chunk : world.awake.chunks()) {
        moment.wakes.push_back(wakeOf(*chunk));
        // It is listed already, so nothing else will note its next change.
        world.grid.noteChange(chunk->position());
    }
}

void restoreWakes(Simulation& world, const Moment& moment) {
    for (const Moment::Wake& wake : moment.wakes) applyWake(world, wake);
}

using enum SectionKind::Use;
using A = Archive;
using S = Simulation;

// clang-format off
constexpr auto kSubsystems = std::to_array<Subsystem>({
    {.sections = {{{kWorldSection, transferWorld}}}, .group = kWorldState},
    // A stream takes these back itself, so no snapshot holds them.
    {.sections = {{{kRunningSection, transferRunning}}}, .group = kRunningState, .save = saveRunning},
    {.sections = {{{kFillSection, [](A& archive, S& world) { transferFill(archive, world.grid); }, Repeated},
                   {kChunkSection, [](A& archive, S& world) { transferChunk(archive, world.grid); }, Repeated, 2}}},
     .group = kCellState,
     .save = saveCells,
     .capture = [](S& world, Moment& moment) { moment.chunks = world.grid.capture(); },
     .restore = restoreCells},
    {.sections = {{{tagOf("CPLG"), transferDestruction}, {kLooseEndsSection, loadLooseEnds, Parked}}},
     .group = kBodyState,
     .park = parkLooseEnds},
    {.sections = {{{kBodySection, [](A& archive, S& world) { world.bodies.transferBody(archive, world.grid); }, RepeatedOrParked, 16},
                   {kFrozenBodySection, [](A& archive, S& world) { world.bodies.transferFrozen(archive); }, RepeatedOrParked},
                   {kJointSection, [](A& archive, S& world) { world.bodies.transferJoint(archive); }, RepeatedOrParked}}},
     .group = kBodyState,
     .save = saveBodies,
     .capture = [](S& world, Moment& moment) { moment.bodies = world.bodies.capture(); },
     .restore = restoreBodies,
     .park = parkBodies},
    {.sections = {{{tagOf("PART"), [](A& archive, S& world) { world.particles.transfer(archive); }}}},
     .capture = [](S& world, Moment& moment) { moment.particles = world.particles.records(); },
     .restore = [](S& world, const Moment& moment) { world.particles.restore(moment.particles); }},
    {.sections = {{{tagOf("CHAR"), [](A& archive, S& world) { world.characters.transfer(archive); }},
                   {kParkedCharacterSection, [](A& archive, S& world) { world.characters.transferOne(archive); }, Parked}}},
     .park = parkCharacters},
    {.sections = {{{kEditSection, loadEdit, Repeated, 2}}},
     .save = saveEdits,
     .capture = [](S& world, Moment& moment) { moment.scheduled = world.schedule.all(); },
     .restore = [](S& world, const Moment& moment) { world.schedule.replaceAll(moment.scheduled); }},
    {.sections = {{{kFlowSection, loadFlow, RepeatedOrParked}}},
     .save = saveFlows,
     .capture = [](S& world, Moment& moment) { moment.flows = world.flows.all; },
     .restore = [](S& world, const Moment& moment) { world.flows.all = moment.flows; },
     .park = parkFlows},
    {.sections = {{{kSensorSection, loadSensor, RepeatedOrParked}}},
     .save = saveSensors,
     .capture = [](S& world, Moment& moment) { moment.sensors = world.sensors.all; },
     .restore = [](S& world, const Moment& moment) { world.sensors.all = moment.sensors; },
     .park = parkSensors},
    {.sections = {{{kPressureSection, transferStressAndLevelling}}}},
    {.sections = {{{kMomentumSection, [](A& archive, S& world) { transfer(archive, world.momentum.field, world.grid); }, Once, 36}}},
     .capture = [](S& world, Moment& moment) { moment.field = world.momentum.field; },
     .restore = [](S& world, const Moment& moment) { world.momentum.field = moment.field; }},
    {.sections = {{{kLoadSection, [](A& archive, S& world) { world.stress.loads.transferRow(archive); }, Repeated}}},
     .group = kLoadState,
     .save = saveLoads,
     .capture = [](S& world, Moment& moment) { moment.loads = world.stress.loads.capture(); },
     .restore = [](S& world, const Moment& moment) { world.stress.loads.restore(moment.loads); }},
    {.sections = {{{kWakeSection, [](A& archive, S& world) { transferWake(archive, world); }, Repeated, 4, 4096}}},
     .group = kWakeState,
     .save = saveWakes,
     .capture = captureWakes,
     .restore = restoreWakes},
});
// clang-format on

static_assert(std::ranges::all_of(kSubsystems,
                                  [](const Subsystem& each) {
                                      return each.save == nullptr || each.capture != nullptr ||
                                             each.group == kRunningState;
                                  }),
              "a collection must say how a snapshot holds it");

}  // namespace

void transfer(Archive& archive, WorldDef& def) {
    archive.fields<WorldDef>(def.bounds, def.seed, def.gravity, def.ambient, def.pressure,
                             def.breakage, def.detach, added("world.momentum", def.momentum));
}

std::span<const Subsystem> subsystems() {
    return kSubsystems;
}

}  // namespace scree
