#include "sandbox/play/document.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace scree::sandbox {

Document::Document(World world, std::size_t historyBytes)
    : own_(std::move(world)), world_(*own_), history_(world_, historyBytes) {}

Document::Document(Stream stream)
    : stream_(std::move(stream)), world_(stream_->world()), history_(world_, 0) {}

void Document::lookAt(Rect view) {
    if (!stream_ || std::ranges::equal(stream_->areas(), std::span(&view, 1))) return;
    note(stream_->setAreas({&view, 1}));
    touch();
}

void Document::autosave() {
    if (!stream_) return;
    const StreamStatus status = stream_->status();
    if (!std::exchange(writeFailed_, status.writeError.has_value()) && status.writeError)
        fault_ = status.writeError;
    if (status.committing) return;
    if (std::exchange(committedChanges_, changes_) != changes_ || status.writeError)
        stream_->startCommit();
}

Status Document::commit() {
    return stream_ ? stream_->commit() : Status{};
}

bool Document::modified() const {
    if (stream_) return stream_->status().writeError.has_value();
    return history_.revision() != savedRevision_ || history_.presentRevision() != savedRevision_;
}

Status Document::returnToEdits() {
    return history_.presentRevision() != history_.revision() ? rewind(0) : Status{};
}

void Document::note(const Status& status) {
    if (status || std::exchange(lastFault_, status.error().message) == status.error().message)
        return;
    fault_ = status.error();
}

void Document::step() {
    const std::vector<CharacterState> before = world_.characters();
    history_.leaveFuture();
    if (stream_) {
        note(stream_->step());
    } else {
        world_.step();
    }
    // One may have broken in the step.
    for (const JointId joint : std::exchange(passing_, {})) std::ignore = world_.removeJoint(joint);
    history_.afterStep(world_);
    ++changes_;
    asleep_ = world_.atRest() && world_.characters() == before;
}

Status Document::edit(std::string_view label, const std::function<Status(World&)>& change) {
    Still before = history_.beforeEdit(world_);
    if (Status changed = change(world_); !changed) return changed;
    history_.commit(world_, std::move(before), label);
    touch();
    return {};
}

void Document::touch() {
    ++changes_;
    asleep_ = false;
}

Status Document::undo() {
    return afterTravel(history_.undo(world_));
}

Status Document::redo() {
    return afterTravel(history_.redo(world_));
}

Status Document::rewind(std::uint64_t ticks) {
    return afterTravel(history_.rewind(world_, ticks));
}

Status Document::afterTravel(Status travelled) {
    touch();
    if (!travelled || !tuned_ || *tuned_ == world_.materials()) return travelled;
    return world_.setMaterials(*tuned_);
}

Status Document::tune(const MaterialSet& materials) {
    if (Status set = world_.setMaterials(materials); !set) return set;
    tuned_ = world_.materials();
    touch();
    return {};
}

void Document::reset(World world) {
    world_ = std::move(world);
    history_ = History(world_, history_.budget());
    tuned_.reset();
    savedRevision_ = history_.revision();
    touch();
}

Status Document::save(SaveFile& file) {
    if (Status written = file.write(world_); !written) return written;
    history_.leaveFuture();
    savedRevision_ = history_.revision();
    return {};
}

}  // namespace scree::sandbox
