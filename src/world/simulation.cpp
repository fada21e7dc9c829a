#include "world/simulation.hpp"

#include <algorithm>
#include <utility>

#include "bodies/joining.hpp"
#include "destruction/wounds.hpp"
#include "world/pass.hpp"
#include "world/tuning.hpp"

namespace scree {
namespace {

void findBodyTexture(const Bodies& bodies, Rect tile, BodyTexture& texture) {
    const Grain& pattern = grain();
    const recycled::Vector<const Body*> near = bodies.near(tile);
    for (const Body* body : near) body->stamp.fetch();
    texture.hasArt =
        std::ranges::any_of(near, [](const Body* body) { return !body->pixels.art.empty(); });
    for (const Body* body : near) {
        const Point drawnAt = body->pixels.drawnAt;
        body->stamp.forEachRun(tile, [&](Stamp::Run run) {
            run.shift(drawnAt);
            std::generate_n(&texture.grain[run.first.y & kChunkLast][run.first.x & kChunkLast],
                            run.length, [&] { return grainAt(pattern, run.nextPixel()); });
        });
        if (!texture.hasArt) continue;
        body->stamp.forEachShown(tile, [&](Point cell, Point pixel) {
            texture.art[cell.y & kChunkLast][cell.x & kChunkLast] = body->pixels.artAt(pixel);
        });
    }
}

LoadSources sourcesOfStress(Simulation& simulation) {
    return {[&](Rect cells, recycled::Vector<CellLoad>& found) {
                for (const Body* body : std::as_const(simulation.bodies).near(cells)) {
                    std::ranges::copy_if(
                        body->cellLoads, std::back_inserter(found),
                        [&](const CellLoad& load) { return contains(cells, load.cell); });
                }
                simulation.characters.findCellLoads(cells, found);
            },
            {[&](std::span<const Rect> cells) { simulation.liquidRuns.survey(cells); },
             [&](Point cell) { return simulation.liquidRuns.pressureAt(cell); }}};
}

}  // namespace

Rect limitsOf(const WorldDef& def) {
    return def.bounds.value_or(
        Rect{-kMaxCoordinate, -kMaxCoordinate, 2 * kMaxCoordinate, 2 * kMaxCoordinate});
}

Simulation::Simulation(const WorldDef& worldDef, MaterialSet set, Execution how, std::size_t isa)
    : execution(std::move(how)),
      workers(execution),
      def(worldDef),
      materials(std::move(set), fromCelsius(def.ambient)),
      grid(materials, limitsOf(def)),
      awake(grid),
      particles(grid, def.gravity),
      flows(grid, awake, particles),
      characters(def, grid, bodies, events),
      sensors(grid, bodies, characters),
      momentum(grid, awake, workers, isa, def),
      masks(grid, workers, availableMaskKernels().at(isa)),
      liquidRuns(grid, masks),
      levelling(grid, awake, workers, liquidRuns, def),
      stress(def, grid, awake, workers, events, masks, availableLoadKernels().at(isa),
             sourcesOfStress(*this)),
      cells(awake, workers, availableKernels().at(isa)),
      renderer(
          materials,
          [this](Rect tile, BodyTexture& texture) { findBodyTexture(bodies, tile, texture); },
          isa) {
    if (stress.enabled()) levelling.subscribe();
}

bool Simulation::atRest() const {
    return awake.chunks().empty() && schedule.all().empty() && stress.atRest() &&
           levelling.atRest() && momentum.field.empty() && bodies.atRest() && losses.empty() &&
           detonations.empty() && particles.atRest() && characters.atRest() &&
           !flows.pending(tick) && sensors.atRest();
}

void Simulation::collectIncidents() {
    recycled::Vector<Point> hits;
    for (Chunk* chunk : awake.chunks()) {
        if (chunk->reshaped.rows != 0 || !chunk->incidents.empty()) collectIncidents(*chunk, hits);
    }
    if (hits.empty()) return;
    SerialPass pass(*this);
    absorbHits(pass.space, pass.stamper, hits);
}

void Simulation::collectIncidents(Chunk& chunk, recycled::Vector<Point>& hits) {
    if (chunk.reshaped.rows != 0)
        terrainChanged(std::exchange(chunk.reshaped, {}).cellsIn(chunk.position()));
    for (const auto& [cell, kind, material, partner] : std::exchange(chunk.incidents, {})) {
        switch (kind) {
            case Incident::Kind::StampHit:
                hits.push_back(cell);
                break;
            case Incident::Kind::Detonation:
                detonations.add(cell, material, materials);
                break;
            case Incident::Kind::Reaction:
                events.addCell(
                    {.kind = EventKind::Reaction, .material = material, .otherMaterial = partner},
                    cell);
                break;
            case Incident::Kind::TerrainLost:
            case Incident::Kind::SupportLost:
                if (def.detach)
                    losses.push_back({cell, kind == Incident::Kind::SupportLost ? 1 : 0});
                break;
        }
    }
}

void Simulation::terrainChanged(Rect changed) {
    terrainEdges.invalidate(changed);
    breakUntied(changed, bodies, grid, events);
    if (!bodies.anyAsleep()) return;
    for (Body* body : bodies.sleepersNear(changed)) {
        if (overlap(grow(body->stamp.box(), world_tuning::kWakeMargin), changed))
            bodies.wake(*body);
    }
}

void Simulation::stirWaiting() {
    if (particles.waiting.empty()) return;
    CellReader reader(grid);
    for (const auto& [chunk, extent] : awake.stirred)
        particles.waiting.notice(chunk, extent.rows, reader);
}

void Simulation::announceChanges() {
    awake.spread();
    stress.forgetReading();
    stirWaiting();
    for (const auto& [chunk, extent] : awake.stirred) {
        if (bodies.anyAsleep()) bodies.disturbSleepers(chunk, extent.cellsIn(chunk));
        characters.disturb(extent.cellsIn(chunk));
    }
    awake.forgetChanges();
}

void Simulation::finishEdit() {
    flows.unblock();
    announceChanges();
}

void Simulation::finishCut() {
    collectIncidents();
    lostToEdit = !losses.empty();
    finishEdit();
}

bool Simulation::adjustGravity(double gravity) {
    if ((gravity == 0) != (def.gravity == 0)) return false;
    def.gravity = gravity;
    particles.setGravity(gravity);
    momentum.setGravity(gravity);
    levelling.setGravity(gravity);
    return true;
}

const std::shared_ptr<const MaterialSet>& Simulation::sharedMaterials() {
    if (!sharedSet) sharedSet = std::make_shared<const MaterialSet>(materials.set());
    return sharedSet;
}

void Simulation::takeOverFrom(Simulation& other) {
    heard = std::move(other.heard);
    gameData = other.gameData;
    stream = other.stream;
    journal = std::move(other.journal);
    events = std::move(other.events);
}

}  // namespace scree
