// The order of a tick. docs/architecture.md gives the reasons for it.
#include <array>

#include "bodies/dynamics.hpp"
#include "bodies/forces/floaters.hpp"
#include "cells/belts.hpp"
#include "world/pass.hpp"
#include "world/tuning.hpp"

namespace scree {
namespace {

Currents currentsOf(const Simulation& world) {
    return [&](Point cell) { return world.momentum.velocityAt(cell); };
}

void dropTerrain(Simulation& world, const Tick& /*tick*/) {
    world.lostToEdit = false;
    SerialPass pass(world);
    world.dropLooseTerrain(pass);
}

/// Loads the terrain that bodies have struck. One that breaks it keeps the speed that was not
/// needed.
void strikeTerrain(Simulation& world, const Tick& /*tick*/) {
    const recycled::Vector<Dynamics::TerrainBlow> blows = std::exchange(world.blows, {});
    recycled::Vector<CellLoad> loads;
    for (const Dynamics::TerrainBlow& blow : blows) loads.push_back(blow.load);
    const recycled::Vector<double> overloads = world.stress.strike(loads, world.tick);
    for (std::size_t index = 0; index < blows.size(); ++index) {
        if (overloads[index] == 0) continue;
        // The pieces must be loose before the body meets them again.
        world.lostToEdit = world.def.detach;
        Body* body = world.bodies.find(blows[index].body);
        if (body == nullptr || !body->awake) continue;
        const Vec2 kept = blows[index].velocity * (1 - 1 / overloads[index]);
        const Vec2 along = unit(kept);
        body->motion.velocity +=
            along * std::max(length(kept) - dot(body->motion.velocity, along), 0.0);
    }
}

void moveBodies(Simulation& world, const Tick& /*tick*/) {
    SerialPass pass(world);
    pass.splitter.splitDamaged();
    Dynamics::FindProps findProps;
    if (world.characters.anySolid())
        findProps = [&](Rect cells, recycled::Vector<Prop>& found) {
            world.characters.findProps(cells, found);
        };
    Dynamics dynamics(pass.space, world.terrainEdges, pass.stamper, currentsOf(world), findProps);
    dynamics.mendSleepers();
    if (world.tick % world_tuning::kTicksPerSleeperCheck == 0) dynamics.checkSleepers();
    const Dynamics::Outcome outcome = dynamics.step();
    for (const auto& [id, velocity, mass] : outcome.blows)
        world.characters.strike(id, velocity, mass);
    for (const BodyId id : outcome.brittle) pass.splitter.shatterIfStruck(*world.bodies.find(id));
    pass.finish();
    for (const Rect cells : findStirring(world.bodies)) world.momentum.stir(cells);
    if (world.momentum.enabled()) {
        CellReader cells(world.grid);
        for (const Jolt& jolt : Vessels(world.bodies, cells).findJolts(world.bodies))
            world.momentum.stir(jolt.cells, jolt.change, flow::Stir::Way::Adds);
    }
    world.blows = outcome.terrainBlows;
}

void noteLoads(Simulation& world, const Tick& /*tick*/) {
    recycled::Vector<Point> trodden;
    world.characters.takeChangedLoads(trodden);
    for (const Point cell : trodden) world.stress.noteLoad(cell);
    if (world.tick % world_tuning::kTicksPerBodyLoads != 0) return;
    for (const auto& [id, body] : world.bodies.awake()) {
        for (const CellLoad& load : body->cellLoads) world.stress.noteLoad(load.cell);
    }
}

void runFlows(Simulation& world, const Tick& /*tick*/) {
    const Dice dice(world.def.seed, world.tick, Purpose::Flow);
    for (const Rect cells : world.flows.run(world.tick, dice)) world.momentum.drain(cells);
}

void levelLiquids(Simulation& world, const Tick& /*tick*/) {
    world.levelling.step(world.def.seed, world.tick, world.stress.unjudged);
    for (const Rect cells : std::exchange(world.levelling.handover.stirred, {}))
        world.momentum.stir(cells);
}

void moveLiquids(Simulation& world, const Tick& tick) {
    Floaters floaters(world.bodies, world.grid, world.tick);
    world.momentum.step(world.tick, tick.launch,
                        [&](Point wall, Point beside) { return floaters.find(wall, beside); });
    floaters.finish();
}

void carryOnBelts(Simulation& world, const Tick& /*tick*/) {
    runBelts(world.grid, world.awake, world.tick, [&](Matter grain, Point cell, double speed) {
        world.particles.launch(grain, centreOf(cell), {speed, 0});
    });
}

void detonate(Simulation& world, const Tick& /*tick*/) {
    for (const ExplosionDef& def : world.detonations.take(world.materials)) world.explode(def);
}

void flyParticles(Simulation& world, const Tick& /*tick*/) {
    CellEditor cells(world.grid, world.awake);
    world.particles.step(cells, world.events);
}

void admitWaiting(Simulation& world, const Tick& /*tick*/) {
    world.stirWaiting();
    CellEditor cells(world.grid, world.awake);
    world.particles.waiting.admitStirred(cells);
}

void moveCharacters(Simulation& world, const Tick& /*tick*/) {
    world.characters.step(currentsOf(world));
    for (const Character* each : world.characters.fastSwimmers())
        world.momentum.stir(each->box(), each->velocity);
}

bool always(const Simulation& /*world*/) {
    return true;
}

bool terrainIsCut(const Simulation& world) {
    return world.lostToEdit ||
           (!world.losses.empty() && world.tick % world_tuning::kTicksPerLooseSearch == 0);
}

bool cellsAreAwake(const Simulation& world) {
    return !world.awake.chunks().empty();
}

bool cellsCanMove(const Simulation& world) {
    return cellsAreAwake(world) && world.def.gravity != 0;
}

bool onsetsAreDue(const Simulation& world) {
    return world.tick % world_tuning::kTicksPerOnsetSearch == 0 && world.momentum.enabled() &&
           cellsAreAwake(world);
}

struct Stage {
    StageClock::Timer timer;
    bool (*isDue)(const Simulation& world);
    void (*run)(Simulation& world, const Tick& tick);
};

using S = Simulation;
// clang-format off
constexpr auto kStages = std::to_array<Stage>({
    {StageClock::Bodies, terrainIsCut, dropTerrain},
    {StageClock::Bodies, [](const S& world) { return !world.bodies.atRest(); }, moveBodies},
    {StageClock::Pressure, [](const S& world) { return !world.blows.empty(); }, strikeTerrain},
    {StageClock::Bodies, always, noteLoads},
    {StageClock::Upkeep, [](const S& world) { return !world.flows.all.empty(); }, runFlows},
    {StageClock::Heat, cellsAreAwake, [](S& world, const Tick& tick) { world.cells.heatAndReact(tick); }},
    {StageClock::Falling, cellsCanMove, [](S& world, const Tick& tick) { world.cells.fall(tick); }},
    {StageClock::Falling, cellsCanMove, [](S& world, const Tick& tick) { world.cells.rise(tick); }},
    {StageClock::Flow, onsetsAreDue, [](S& world, const Tick&) { world.momentum.findOnsets(); }},
    {StageClock::Flow, [](const S& world) { return !world.momentum.field.empty(); }, moveLiquids},
    {StageClock::Pressure, [](const S& world) { return world.stress.weighsIn(world.tick); },
        [](S& world, const Tick&) { world.stress.weigh(); }},
    {StageClock::Pressure, [](const S& world) { return world.stress.judgesIn(world.tick); },
        [](S& world, const Tick&) { world.stress.judge(world.tick); }},
    {StageClock::Pressure, [](const S& world) { return world.stress.enabled(); }, levelLiquids},
    {StageClock::Sliding, cellsCanMove, [](S& world, const Tick& tick) { world.cells.slideAndDrift(tick); }},
    {StageClock::Sliding, [](const S& world) { return world.materials.hasBelts() && cellsCanMove(world); }, carryOnBelts},
    {StageClock::Particles, [](const S& world) { return !world.detonations.empty(); }, detonate},
    {StageClock::Particles, [](const S& world) { return !world.particles.flying().empty(); }, flyParticles},
    {StageClock::Particles, [](const S& world) { return !world.particles.waiting.empty(); }, admitWaiting},
    {StageClock::Particles, always, [](S& world, const Tick&) { world.announceChanges(); }},
    {StageClock::Characters, [](const S& world) { return !world.characters.atRest(); }, moveCharacters},
    {StageClock::Characters, [](const S& world) { return !world.sensors.all.empty(); },
        [](S& world, const Tick&) { world.sensors.look(world.events); }},
});
// clang-format on

/// Brings everything up to date with the cells that have changed, so that no stage need know what
/// the one before it has done.
void propagateChanges(Simulation& world) {
    if (!world.awake.pending()) return;
    world.awake.spread();
    world.collectIncidents();
    // A pixel that shows in two cells may have been changed in only one.
    world.awake.spread();
}

}  // namespace

void Simulation::step() {
    clock.start();
    const Workers::StayAwake stayAwake(workers);
    Tick current(materials, def, tick);
    if (!heard.empty()) current.heard = &heard;
    propagateChanges(*this);
    for (const Stage& stage : kStages) {
        if (!stage.isDue(*this)) continue;
        clock.switchTo(stage.timer);
        stage.run(*this, current);
        propagateChanges(*this);
    }

    clock.switchTo(StageClock::Upkeep);
    awake.endTick();
    if (++tick % world_tuning::kTicksPerTidy == 0) {
        grid.tidy();
        masks.trim();
        momentum.trim();
        terrainEdges.trim();
    }
    if (!schedule.all().empty()) applyDueEdits();
    events.publish();
    clock.stop();
}

}  // namespace scree
