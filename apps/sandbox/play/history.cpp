#include "sandbox/play/history.hpp"

#include <algorithm>
#include <utility>

namespace scree::sandbox {
namespace {

/// Short of memory, frames thin out to this many ticks apart before the oldest go.
constexpr std::uint64_t kWidestGap = 30;
/// An undo snapshot grows as the world drifts from it. Measuring is slow, so it is done seldom.
constexpr std::uint64_t kTicksPerMeasure = 15;
constexpr std::size_t kMostUndos = 1000;
constexpr std::string_view kRewindLabel = "rewind";

/// The memory that it takes to hold snapshots of this many bytes. Dropping them out of order leaves
/// holes in the heap, measured at up to 18% with many small bodies. The engine also keeps up to
/// 4 MB of each size of block that they free, of which those of cells, heat and flow fill up.
std::size_t withWaste(std::size_t bytes) {
    constexpr std::size_t kKeptBlocks = std::size_t{15} << 20;
    return bytes + bytes / 5 + std::min(bytes * 2 / 3, kKeptBlocks);
}

}  // namespace

void Trail::measure(Still& still, const Snapshot& next) {
    bytes_ -= still.bytes;
    still.bytes = still.snapshot.bytesApartFrom(next);
    bytes_ += still.bytes;
}

void Trail::measureLast(const Snapshot& present) {
    if (!empty()) measure(stills_.back(), present);
}

void Trail::push(Still still) {
    measureLast(still.snapshot);
    still.bytes = 0;
    stills_.push_back(std::move(still));
}

Still Trail::pop() {
    Still last = std::move(stills_.back());
    stills_.pop_back();
    bytes_ -= last.bytes;
    return last;
}

void Trail::erase(std::size_t index) {
    bytes_ -= stills_[index].bytes;
    stills_.erase(stills_.begin() + static_cast<std::ptrdiff_t>(index));
    if (index > 0 && index < stills_.size()) measure(stills_[index - 1], stills_[index].snapshot);
}

History::History(World& world, std::size_t budget) : budget_(budget) {
    addFrame(world);
}

Still History::take(World& world) {
    return {budget_ > 0 ? world.snapshot() : Snapshot{}, world.tick(), ++serial_, revision_};
}

void History::addFrame(World& world) {
    if (budget_ == 0) return;
    Still now = take(world);
    while (!frames_.empty() && frames_.stills().back().tick >= now.tick) frames_.pop();
    while (!frames_.empty() && frames_.stills().front().tick + kRewindTicks < now.tick) {
        frames_.erase(0);
    }
    frames_.push(std::move(now));
}

void History::afterStep(World& world) {
    addFrame(world);
    if (world.tick() % kTicksPerMeasure == 0 && !frames_.empty()) {
        undos_.measureLast(frames_.stills().back().snapshot);
        redos_.measureLast(frames_.stills().back().snapshot);
    }
    fitBudget();
}

Still History::beforeEdit(World& world) {
    return take(world);
}

void History::commit(World& world, Still before, std::string_view label) {
    leaveFuture();
    revision_ = ++lastRevision_;
    if (budget_ == 0) return;
    before.label = label;
    undos_.push(std::move(before));
    undos_.measureLast(world.snapshot());
    redos_ = {};
    fitBudget();
}

bool History::futureHoldsEdits() const {
    return presentRevision() != revision_;
}

void History::leaveFuture() {
    if (!shown_) return;
    // Playing on from the past would lose the edits made since, so that can be undone too.
    if (futureHoldsEdits()) {
        Still present = frames_.stills().back();
        present.label = kRewindLabel;
        undos_.push(std::move(present));
    }
    while (frames_.stills().size() > *shown_ + 1) frames_.pop();
    shown_.reset();
}

Status History::travel(World& world, Trail& from, Trail& to) {
    Still here = take(world);
    here.label = from.stills().back().label;
    if (Status restored = world.restore(from.stills().back().snapshot); !restored) return restored;
    to.push(std::move(here));
    const Still there = from.pop();
    revision_ = there.revision;
    while (!frames_.empty() && frames_.stills().back().serial > there.serial) frames_.pop();
    addFrame(world);
    from.measureLast(there.snapshot);
    to.measureLast(there.snapshot);
    fitBudget();
    return {};
}

Status History::undo(World& world) {
    if (undoLabel().empty()) return {};
    leaveFuture();
    return travel(world, undos_, redos_);
}

Status History::redo(World& world) {
    if (redos_.empty()) return {};
    leaveFuture();
    return travel(world, redos_, undos_);
}

std::string_view History::undoLabel() const {
    if (futureHoldsEdits()) return kRewindLabel;
    return undos_.empty() ? std::string_view{} : undos_.stills().back().label;
}

std::string_view History::redoLabel() const {
    return redos_.empty() ? std::string_view{} : redos_.stills().back().label;
}

Status History::rewind(World& world, std::uint64_t ticks) {
    if (!shown_) {
        addFrame(world);
        fitBudget();
    }
    const std::deque<Still>& frames = frames_.stills();
    if (frames.empty()) return {};
    std::size_t index = frames.size() - 1;
    while (index > 0 && frames.back().tick - frames[index].tick < ticks) --index;
    if (Status restored = world.restore(frames[index].snapshot); !restored) return restored;
    shown_ = index;
    revision_ = frames[index].revision;
    return {};
}

std::uint64_t History::ticksBack() const {
    return shown_ ? frames_.stills().back().tick - frames_.stills()[*shown_].tick : 0;
}

std::uint64_t History::ticksKept() const {
    return frames_.empty() ? 0 : frames_.stills().back().tick - frames_.stills().front().tick;
}

std::size_t History::bytes() const {
    return withWaste(frames_.bytes() + undos_.bytes() + redos_.bytes());
}

/// Drops the frame that is missed least.
void History::dropFrame() {
    const std::deque<Still>& frames = frames_.stills();
    std::size_t dropped = 0;
    std::uint64_t narrowest = kWidestGap + 1;
    for (std::size_t i = 1; i + 1 < frames.size(); ++i) {
        const std::uint64_t gap = frames[i + 1].tick - frames[i - 1].tick;
        if (gap >= narrowest) continue;
        narrowest = gap;
        dropped = i;
    }
    frames_.erase(dropped);
}

void History::fitBudget() {
    if (undos_.stills().size() > kMostUndos) undos_.erase(0);
    while (bytes() > budget_) {
        // Edits are guaranteed half of the budget, and the latest edit may use all of it.
        const bool editsCrowd = withWaste(undos_.bytes() + redos_.bytes()) > budget_ / 2 &&
                                undos_.stills().size() + redos_.stills().size() > 1;
        if (!editsCrowd && !frames_.empty()) {
            dropFrame();
        } else {
            (undos_.stills().size() >= redos_.stills().size() ? undos_ : redos_).erase(0);
        }
    }
}

}  // namespace scree::sandbox
