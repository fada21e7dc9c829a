#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>

#include <scree/world.hpp>

#include "sandbox/play/history.hpp"

namespace scree::sandbox {

/// The open world, with its past and whether it is saved. A world that does more than step, such as
/// one that is streamed, overrides the virtual members.
class Document {
public:
    /// With a `historyBytes` of 0 there is no undo and no rewind.
    Document(World world, std::size_t historyBytes);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    virtual ~Document() = default;

    /// Hears which cells are on screen, before they are drawn. If that changes the world, touch().
    virtual void lookAt(Rect /*view*/) {}
    void step();
    /// Whether ticks would change nothing.
    bool asleep() const { return asleep_; }

    /// Change it through edit(). To carry on with the last edit, change it and call touch().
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

    /// Redefines materials. That is no edit, so it holds through undo and rewind.
    Status tune(const MaterialSet& materials);
    /// Starts over with another world.
    void reset(World world);

    /// Whether it holds edits that no file does. Merely running is no edit.
    bool modified() const {
        return history_.revision() != savedRevision_ ||
               history_.presentRevision() != savedRevision_;
    }
    Status save(const std::filesystem::path& file);

protected:
    virtual void advance() { world_.step(); }
    virtual Status write(const std::filesystem::path& file);

private:
    Status afterTravel(Status travelled);

    World world_;
    History history_;
    std::optional<MaterialSet> tuned_;
    std::uint64_t savedRevision_ = 0;
    std::uint64_t changes_ = 0;
    bool asleep_ = false;
};

}  // namespace scree::sandbox
