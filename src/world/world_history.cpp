// The members of World for snapshots and recordings.
#include <scree/world.hpp>

#include "base/float_mode.hpp"
#include "world/moment.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

/// The simulation must have the moment's def and materials.
void restoreInto(Simulation& simulation, const Moment& moment) {
    Coupling& coupling = simulation.coupling;
    DirtyMap& dirty = simulation.awake.dirty;
    simulation.sharedSet = moment.materials;
    simulation.tick = moment.tick;

    simulation.awake.clear();
    simulation.grid.restore(moment.chunks, [&](Point chunk) {
        coupling.forgetTerrain(cellsOf(chunk));
        dirty.add(cellsOf(chunk));
    });
    for (const Moment::Wake& wake : moment.wakes) {
        Chunk& chunk = simulation.grid.require(wake.chunk);
        chunk.now = wake.now;
        chunk.next = wake.next;
        chunk.changed = wake.changed;
        chunk.warmed = wake.warmed;
        simulation.awake.add(chunk);
    }
    simulation.pressure.loads().restore(moment.loads);
    coupling.bodies.restore(moment.bodies, [&](Rect cells) { dirty.add(cells); });
    coupling.particles.restore(moment.particles);
    coupling.events = moment.events;

    ByteReader in(moment.records.bytes());
    coupling.read(in);
    simulation.characters.read(in);
    simulation.pressure.read(in, moment.tick);

    simulation.flows.all = moment.flows;
    simulation.flows.lastId = moment.lastFlowId;
    simulation.scheduled.clear();
    simulation.unmadeBodies.clear();
    simulation.unmadeJoints.clear();
    for (const auto& [tick, edit] : moment.scheduled) simulation.edit(tick, edit);
}

}  // namespace

Snapshot World::snapshot() {
    const StandardFloats floats;
    Simulation& simulation = *simulation_;
    Coupling& coupling = simulation.coupling;
    const auto moment =
        std::make_shared<Moment>(Moment{.def = simulation.def,
                                        .materials = simulation.sharedMaterials(),
                                        .tick = simulation.tick,
                                        .era = simulation.grid.era(),
                                        .chunks = simulation.grid.capture(),
                                        .loads = simulation.pressure.loads().capture(),
                                        .bodies = coupling.bodies.capture(),
                                        .particles = coupling.particles.records(),
                                        .flows = simulation.flows.all,
                                        .lastFlowId = simulation.flows.lastId,
                                        .scheduled = simulation.scheduled,
                                        .events = coupling.events});
    for (const Chunk* chunk : simulation.awake.chunks()) {
        moment->wakes.push_back(
            {chunk->position(), chunk->now, chunk->next, chunk->changed, chunk->warmed});
        // It is listed already, so nothing else will note its next change.
        simulation.grid.noteChange(chunk->position());
    }
    coupling.write(moment->records);
    simulation.characters.write(moment->records);
    simulation.pressure.write(moment->records);
    if (const std::shared_ptr<Journal>& journal = simulation.journal) {
        moment->mark = {journal, journal->calls.bytes().size(), journal->materialSets.size(),
                        journal->cuts};
    }
    Snapshot snapshot;
    snapshot.moment_ = moment;
    return snapshot;
}

Status World::restore(const Snapshot& snapshot) {
    const StandardFloats floats;
    // Held here, since restarting a recording may drop the snapshot that was passed.
    const std::shared_ptr<const Moment> moment = snapshot.moment_;
    if (!moment) return Error{"the snapshot is empty"};
    if (moment->era != simulation_->grid.era()) {
        return Error{
            "a streamed world goes back only to its own snapshots, and only until something "
            "freezes "
            "or thaws"};
    }
    const bool sameMaterials = moment->materials == simulation_->sharedSet ||
                               *moment->materials == simulation_->materials.set();
    if (!sameMaterials || moment->def != simulation_->def) {
        Result<World> other = create(moment->def, *moment->materials, simulation_->execution);
        if (!other) return other.error();
        other->simulation_->grid.streamLike(simulation_->grid);
        other->simulation_->takeOverFrom(*simulation_);
        *this = *std::move(other);
    }
    restoreInto(*simulation_, *moment);

    const std::shared_ptr<Journal> journal = simulation_->journal;
    if (!journal || (moment->mark.journal.lock() == journal && journal->rewind(moment->mark)))
        return {};
    return startRecording(journal->ticksPerHash);
}

Status World::startRecording(int ticksPerHash) {
    const StandardFloats floats;
    Status status = validateRange("ticksPerHash", ticksPerHash, 1, 1 << 30);
    if (!status) return status;
    if (simulation_->grid.streamed())
        return Error{"a streamed world, or a save of one, cannot be recorded"};
    simulation_->journal = std::make_shared<Journal>();
    simulation_->journal->ticksPerHash = ticksPerHash;
    simulation_->journal->start = snapshot();
    return {};
}

void World::stopRecording() {
    simulation_->journal.reset();
}

}  // namespace scree
