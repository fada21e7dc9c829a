#include "sandbox/play/document.hpp"

#include <utility>

#include <scree/files.hpp>

namespace scree::sandbox {

Document::Document(World world, std::size_t historyBytes)
    : world_(std::move(world)), history_(world_, historyBytes) {}

void Document::step() {
    const std::vector<CharacterState> before = world_.characters();
    history_.leaveFuture();
    advance();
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

Status Document::write(const std::filesystem::path& file) {
    return saveWorld(world_, file);
}

Status Document::save(const std::filesystem::path& file) {
    if (Status written = write(file); !written) return written;
    history_.leaveFuture();
    savedRevision_ = history_.revision();
    return {};
}

}  // namespace scree::sandbox
