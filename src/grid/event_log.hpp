#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include <scree/events.hpp>

namespace scree {

/// Gathers events from serial passes and from edits. The simulation never reads them.
class EventLog {
public:
    void add(const Event& event);
    /// Adds an event of one cell, merged with any of the same kind and materials in that chunk.
    void addCell(Event event, Point cell);

    /// Makes what has been gathered the step's events, and starts afresh.
    void publish();
    std::span<const Event> published() const { return published_; }
    std::size_t dropped() const { return dropped_; }

private:
    static constexpr std::size_t kKinds = static_cast<std::size_t>(EventKind::Creak) + 1;

    std::array<std::vector<Event>, kKinds> gathered_;
    std::size_t overflow_ = 0;
    std::vector<Event> published_;
    std::size_t dropped_ = 0;
};

}  // namespace scree
