// The members of World for snapshots, recordings and the game's data.
#include <scree/world.hpp>

#include <fmt/format.h>

#include "base/float_mode.hpp"
#include "world/moment.hpp"
#include "world/validation.hpp"

namespace scree {

Snapshot World::snapshot() {
    const StandardFloats floats;
    Simulation& simulation = *simulation_;
    const auto moment = std::make_shared<Moment>();
    moment->def = simulation.def;
    moment->materials = simulation.sharedMaterials();
    moment->era = simulation.grid.era();
    if (const auto stream = simulation.stream.lock()) moment->streamMark = stream->mark();
    moment->events = simulation.events;
    captureState(simulation, *moment);
    if (const std::shared_ptr<Journal>& journal = simulation.journal) {
        moment->mark = {journal, journal->calls.bytes.size(), journal->materialSets.size(),
                        journal->cuts};
    }
    Snapshot snapshot;
    snapshot.moment_ = moment;
    return snapshot;
}

Status World::restore(const Snapshot& snapshot) {
    const StandardFloats floats;
    // Keep a reference, since restarting a recording may drop the snapshot that was passed.
    const std::shared_ptr<const Moment> moment = snapshot.moment_;
    if (!moment) return Error{"the snapshot is empty"};
    if (const auto stream = simulation_->stream.lock()) {
        if (Status status = stream->rewind(*simulation_, moment->era, moment->streamMark.get());
            !status)
            return status;
    } else if (moment->era != simulation_->grid.era()) {
        return Error{"a streamed world goes back only to its own snapshots"};
    }
    simulation_->adjustGravity(moment->def.gravity);
    const bool sameMaterials = moment->materials == simulation_->sharedSet ||
                               *moment->materials == simulation_->materials.set();
    if (!sameMaterials || moment->def != simulation_->def) {
        Result<World> other = create(moment->def, *moment->materials, simulation_->execution);
        if (!other) return other.error();
        other->simulation_->grid.streamLike(simulation_->grid);
        other->simulation_->takeOverFrom(*simulation_);
        *this = *std::move(other);
    }
    simulation_->sharedSet = moment->materials;
    simulation_->events = moment->events;
    restoreState(*simulation_, *moment);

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

Status World::setGameData(std::span<const std::byte> bytes) {
    if (bytes.size() > kMaxGameData)
        return Error{fmt::format("the game's data is {} bytes, but the limit is {}", bytes.size(),
                                 kMaxGameData)};
    simulation_->gameData = std::make_shared<std::vector<std::byte>>(bytes.begin(), bytes.end());
    return {};
}

std::span<const std::byte> World::gameData() const {
    return *simulation_->gameData;
}

}  // namespace scree
