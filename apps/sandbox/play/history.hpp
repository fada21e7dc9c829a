// Undo, redo and rewind, within one budget of memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include <scree/world.hpp>

namespace scree::sandbox {

inline constexpr std::uint64_t kRewindTicks = 10 * kTicksPerSecond;

/// The world at one moment.
struct Still {
    Snapshot snapshot;
    std::uint64_t tick = 0;
    std::uint64_t serial = 0;    ///< The order in which stills were taken.
    std::uint64_t revision = 0;  ///< See History::revision().
    std::string label;           ///< Of the edit that it undoes or redoes.
    std::size_t bytes = 0;       ///< The memory that it does not share with the next in its trail.
};

/// Stills in a row, and the memory that they hold.
class Trail {
public:
    const std::deque<Still>& stills() const { return stills_; }
    bool empty() const { return stills_.empty(); }
    std::size_t bytes() const { return bytes_; }

    void push(Still still);
    Still pop();
    void erase(std::size_t index);
    /// Measures the last still against the present world, since no still follows it.
    void measureLast(const Snapshot& present);

private:
    void measure(Still& still, const Snapshot& next);

    std::deque<Still> stills_;
    std::size_t bytes_ = 0;
};

/// Every call must be given the same world.
class History {
public:
    /// With a budget of 0 bytes it takes no snapshot, and only counts revisions.
    History(World& world, std::size_t budget);

    /// Makes a rewound moment the present. Call it before each tick, and afterStep() after.
    void leaveFuture();
    void afterStep(World& world);
    /// Call this before an edit, and pass its result to commit() if the edit succeeds.
    Still beforeEdit(World& world);
    void commit(World& world, Still before, std::string_view label);

    /// These go back or forward to the tick of an edit. They do nothing if there is none.
    Status undo(World& world);
    Status redo(World& world);
    /// Empty if there is nothing to undo, or to redo.
    std::string_view undoLabel() const;
    std::string_view redoLabel() const;

    /// Goes to the latest kept moment that is at least `ticks` before the present. What came after
    /// it stays until the next tick or edit.
    Status rewind(World& world, std::uint64_t ticks);
    std::uint64_t ticksBack() const;
    std::uint64_t ticksKept() const;

    /// Identifies the edits in the world: undoing an edit brings the earlier number back.
    std::uint64_t revision() const { return revision_; }
    /// The revision from before any rewind().
    std::uint64_t presentRevision() const {
        return shown_ ? frames_.stills().back().revision : revision_;
    }
    /// The memory that the process needs for it, with the heap's waste.
    std::size_t bytes() const;
    std::size_t budget() const { return budget_; }

private:
    Still take(World& world);
    void addFrame(World& world);
    bool futureHoldsEdits() const;
    Status travel(World& world, Trail& from, Trail& to);
    void fitBudget();
    void dropFrame();

    std::size_t budget_;
    Trail frames_;
    Trail undos_;
    Trail redos_;
    std::optional<std::size_t> shown_;  ///< The frame that rewind() went to.
    std::uint64_t serial_ = 0;
    std::uint64_t revision_ = 0;
    std::uint64_t lastRevision_ = 0;
};

}  // namespace scree::sandbox
