#include "world/simulation.hpp"

#include <algorithm>
#include <utility>

#include "grid/paint.hpp"

namespace scree {
namespace {

/// Chunks often wake again soon, so their memory is given back only now and then.
constexpr std::uint64_t kTicksPerTidy = 64;
/// Beams are judged half as often, and a body stays awake for much longer.
constexpr std::uint64_t kTicksPerPress = 8;
/// A jet is faster than the mean flow through its hole, since it is narrower.
constexpr double kJetSpeedUp = 1.8;

void findVeneers(const Bodies& bodies, Rect tile, VeneerBlock& veneers) {
    const Grain& texture = grain();
    const recycled::Vector<const Body*> near = bodies.near(tile);
    for (const Body* body : near) body->stamp.fetch();
    veneers.hasArt =
        std::ranges::any_of(near, [](const Body* body) { return !body->pixels.art.empty(); });
    for (const Body* body : near) {
        const Point drawnAt = body->pixels.drawnAt;
        body->stamp.forEachRun(tile, [&](Stamp::Run run) {
            run.shift(drawnAt);
            std::generate_n(&veneers.grain[run.first.y & kChunkLast][run.first.x & kChunkLast],
                            run.length, [&] { return grainAt(texture, run.nextPixel()); });
        });
        if (!veneers.hasArt) continue;
        body->stamp.forEachShown(tile, [&](Point cell, Point pixel) {
            veneers.art[cell.y & kChunkLast][cell.x & kChunkLast] = body->pixels.artAt(pixel);
        });
    }
}

}  // namespace

Rect limitsOf(const WorldDef& def) {
    return def.bounds.value_or(
        Rect{-kMaxCoordinate, -kMaxCoordinate, 2 * kMaxCoordinate, 2 * kMaxCoordinate});
}

Simulation::Simulation(const WorldDef& worldDef, MaterialSet set, Execution how, std::size_t isa)
    : def(worldDef),
      materials(std::move(set), fromCelsius(def.ambient)),
      grid(materials, limitsOf(def)),
      awake(grid),
      flows(grid, awake),
      execution(std::move(how)),
      workers(execution),
      cells(awake, workers, availableKernels().at(isa)),
      coupling(def, tick, grid, awake),
      characters(def, tick, grid, awake, coupling),
      pressure(def, grid, awake, workers, coupling.events, availablePressureKernels().at(isa),
               [this](Rect rect, recycled::Vector<Press>& found) {
                   coupling.findPresses(rect, found);
                   characters.findPresses(rect, found);
               }),
      renderer(
          materials,
          [this](Rect tile, VeneerBlock& veneers) { findVeneers(coupling.bodies, tile, veneers); },
          isa) {}

void Simulation::step() {
    clock.start();
    const Workers::Shift shift(workers);
    Tick current(materials, def, tick);
    if (!heard.empty()) current.heard = &heard;
    coupling.moveBodies();
    passOnLoads();
    clock.charge(StageClock::Bodies);
    flows.run(tick, Dice(def.seed, tick, Purpose::Flow));
    awake.spread();
    clock.charge(StageClock::Upkeep);
    // Reacting comes first, so that a flame touches what it was placed on before it rises.
    cells.heatAndReact(current);
    coupling.collectIncidents();
    awake.spread();
    clock.charge(StageClock::Heat);
    cells.fallAndRise(current);
    clock.charge(StageClock::Falling);
    pressure.step(tick);
    passOnFlow();
    clock.charge(StageClock::Pressure);
    cells.slideAndDrift(current);
    coupling.collectIncidents();
    clock.charge(StageClock::Sliding);
    coupling.moveParticles();
    forgetChanges();
    clock.charge(StageClock::Particles);
    if (!characters.atRest()) {
        characters.step();
        forgetChanges();
        clock.charge(StageClock::Characters);
    }
    awake.endTick();

    ++tick;
    if (tick % kTicksPerTidy == 0) {
        grid.tidy();
        pressure.tidy();
        coupling.tidy();
    }
    applyDueEdits();
    coupling.events.publish();
    clock.charge(StageClock::Upkeep);
}

void Simulation::applyDueEdits() {
    // Those that wait keep their order, ahead of any that are due later.
    const auto later = scheduled.upper_bound(tick);
    while (!scheduled.empty() && scheduled.begin()->first <= tick) {
        Edit due = std::move(scheduled.extract(scheduled.begin()).mapped());
        if (grid.streamed() && waitsForThaw(due)) {
            schedule(later, tick + 1, std::move(due));
        } else {
            edit(tick, std::move(due));
        }
    }
}

void Simulation::schedule(Schedule::iterator before, std::uint64_t when, Edit change) {
    const auto added = scheduled.emplace_hint(before, when, std::move(change));
    if (const auto* body = std::get_if<NewBody>(&added->second)) unmadeBodies[body->id] = added;
    if (const auto* joint = std::get_if<NewJoint>(&added->second)) unmadeJoints[joint->id] = added;
}

bool Simulation::waitsForThaw(const Edit& change) const {
    const auto around = [](Vec2 point, double reach) {
        const Point cell = cellUnder(point);
        return grow({cell.x, cell.y, 1, 1}, static_cast<int>(reach));
    };
    if (const auto* placement = std::get_if<PlaceDef>(&change))
        return !grid.runsAll(boundsOf(placement->shape));
    if (const auto* body = std::get_if<NewBody>(&change))
        return !grid.runsAll(boundsOf(body->def.shape));
    if (const auto* blast = std::get_if<ExplosionDef>(&change))
        return !grid.runsAll(around(blast->at, blast->radius));
    const JointDef& joint = std::get<NewJoint>(change).def;
    return !grid.runsAll(around(joint.at, 0)) || unmadeBodies.contains(joint.first) ||
           unmadeBodies.contains(joint.second.value_or(kNoBody));
}

const std::shared_ptr<const MaterialSet>& Simulation::sharedMaterials() {
    if (!sharedSet) sharedSet = std::make_shared<const MaterialSet>(materials.set());
    return sharedSet;
}

void Simulation::passOnLoads() {
    recycled::Vector<Point> trodden;
    characters.takeChangedPresses(trodden);
    for (const Point cell : trodden) pressure.press(cell);
    if (tick % kTicksPerPress != 0) return;
    for (const auto& [id, body] : coupling.bodies.awake()) {
        for (const Press& press : body->presses) pressure.press(press.cell);
    }
}

void Simulation::passOnFlow() {
    auto& [jets, shifts] = pressure.outfall();
    coupling.drift(shifts);
    shifts.clear();
    if (jets.empty()) return;
    const Dice dice(def.seed, tick, Purpose::Splash);
    for (const Jet& jet : jets) {
        Rolls rolls = dice.at(jet.cell);
        const double speed = kJetSpeedUp * jet.speed * kTicksPerSecond / kFlowUnit;
        coupling.launch(jet.cell,
                        {speed * rolls.between(0.94, 1.06), speed * rolls.between(-0.03, 0.03)});
    }
    jets.clear();
    awake.spread();
}

void Simulation::forgetChanges() {
    awake.spread();
    pressure.endTick();
    coupling.collectChanges();
    for (const auto& [chunk, extent] : awake.stirred) characters.disturb(extent.cellsIn(chunk));
    awake.stirred.clear();
}

void Simulation::edit(std::uint64_t when, Edit change) {
    if (when > tick) {
        schedule(scheduled.upper_bound(when), when, std::move(change));
    } else if (const auto* placement = std::get_if<PlaceDef>(&change)) {
        const Rect rect = intersect(boundsOf(placement->shape), grid.limits());
        const bool nearBodies = !std::as_const(coupling.bodies).near(rect).empty();
        coupling.place(*placement);
        awake.dirty.add(rect);
        flows.unblock();
        pressure.edited(rect);
        characters.disturb(rect);
        if (nearBodies) finishEdit();
    } else if (const auto* joint = std::get_if<NewJoint>(&change)) {
        unmadeJoints.erase(joint->id);
        coupling.addJoint(joint->id, joint->def);
    } else if (const auto* body = std::get_if<NewBody>(&change)) {
        unmadeBodies.erase(body->id);
        coupling.addBody(body->id, body->def);
        finishEdit();
    } else {
        coupling.explode(std::get<ExplosionDef>(change));
        finishEdit();
    }
}

void Simulation::finishEdit() {
    flows.unblock();
    forgetChanges();
}

void Simulation::takeOverFrom(Simulation& other) {
    heard = std::move(other.heard);
    journal = std::move(other.journal);
    coupling.events = std::move(other.coupling.events);
}

bool Simulation::atRest() const {
    return awake.chunks().empty() && scheduled.empty() && pressure.atRest() && coupling.atRest() &&
           characters.atRest() && !flows.pending(tick);
}

}  // namespace scree
