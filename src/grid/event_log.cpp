#include "grid/event_log.hpp"

#include <algorithm>
#include <utility>

#include "base/vec2.hpp"
#include "grid/chunk.hpp"

namespace scree {

void EventLog::add(const Event& event) {
    std::vector<Event>& events = gathered_[static_cast<std::size_t>(event.kind)];
    if (events.size() < kMaxEventsPerKind) {
        events.push_back(event);
    } else {
        ++overflow_;
    }
}

void EventLog::addCell(Event event, Point cell) {
    std::vector<Event>& events = gathered_[static_cast<std::size_t>(event.kind)];
    // Cells come a chunk at a time, so the match is usually the last.
    const auto same = std::find_if(events.rbegin(), events.rend(), [&](const Event& other) {
        return other.material == event.material && other.otherMaterial == event.otherMaterial &&
               other.body == BodyId{} && other.character == CharacterId{} &&
               chunkOf(cellUnder(other.at)) == chunkOf(cell);
    });
    if (same == events.rend()) {
        event.at = centreOf(cell);
        event.size = 1;
        return add(event);
    }
    same->at += (centreOf(cell) - same->at) * (1 / ++same->size);
    same->speed = std::max(same->speed, event.speed);
}

void EventLog::publish() {
    published_.clear();
    for (std::vector<Event>& events : gathered_) {
        published_.insert(published_.end(), events.begin(), events.end());
        events.clear();
    }
    dropped_ = std::exchange(overflow_, 0);
}

}  // namespace scree
