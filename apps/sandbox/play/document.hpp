#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>

#include <scree/streaming.hpp>

#include "sandbox/play/history.hpp"
#include "sandbox/play/save_file.hpp"

namespace scree::sandbox {

/// The open world, with its past and whether it is saved.
class Document {
public:
    /// With a `historyBytes` of 0 there is no undo and no rewind.
    Document(World world, std::size_t historyBytes);
    /// A streamed world has no undo or rewind, and saves itself.
    explicit Document(Stream stream);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    bool streamed() const { return stream_.has_value(); }
    /// Tells it which cells are on screen. Call this before they are drawn.
    void lookAt(Rect view);
    /// Commits a stream if it has changed, without waiting.
    void autosave();
    /// Commits a stream, and so leaves it unmodified. Any other world is left alone.
    Status commit();
    /// Returns a stream's latest error, once.
    std::optional<Error> takeFault() { return std::exchange(fault_, std::nullopt); }

    void step();
    /// A hand's joint must be in no snapshot or save, or it would come back without the hand.
    void removeAfterStep(JointId joint) { passing_.push_back(joint); }
    /// Whether ticks would change nothing.
    bool asleep() const { return asleep_; }

    /// Change it through edit(). To extend the last edit, change it directly and call touch().
    World& world() { return world_; }
    const World& world() const { return world_; }
    /// Makes one step of undo, unless `change` fails.
    Status edit(std::string_view label, const std::function<Status(World&)>& change);
    void touch();
    /// Goes up whenever the world may have changed.
    std::uint64_t changes() const { return changes_; }

    const History& history() const { return history_; }
    Status undo();
    Status redo();
    Status rewind(std::uint64_t ticks);

    /// Redefines materials. That does not count as an edit, so it survives undo and rewind.
    Status tune(const MaterialSet& materials);
    /// Starts over with another world.
    void reset(World world);

    /// Whether it has unsaved edits. Merely running is not an edit, and a stream saves its own
    /// edits unless a write has failed.
    bool modified() const;
    /// If a rewind has gone to before the last edit, returns from it, so that a save has that edit.
    Status returnToEdits();
    Status save(SaveFile& file);

private:
    Status afterTravel(Status travelled);
    void note(const Status& status);

    /// Exactly one of these is set.
    std::optional<World> own_;
    std::optional<Stream> stream_;
    World& world_;
    History history_;
    std::optional<MaterialSet> tuned_;
    std::vector<JointId> passing_;
    std::uint64_t savedRevision_ = 0;
    std::uint64_t changes_ = 0;
    bool asleep_ = false;
    std::uint64_t committedChanges_ = 0;
    std::optional<Error> fault_;
    std::string lastFault_;  ///< A damaged chunk fails in every tick, but is reported once.
    bool writeFailed_ = false;
};

}  // namespace scree::sandbox
