#include "streaming/stream_events.hpp"

#include <map>
#include <tuple>

#include "grid/grid.hpp"

namespace scree {

std::vector<Point> generatedIn(std::span<const StreamEvent> events) {
    std::vector<Point> chunks;
    for (const StreamEvent& event : events) {
        if (event.kind == StreamEvent::Kind::Generated)
            chunks.push_back(chunkOf({event.chunk.x, event.chunk.y}));
    }
    return chunks;
}

void dropRoundTrips(std::vector<StreamEvent>& events) {
    using enum StreamEvent::Kind;
    const auto subjectOf = [](const StreamEvent& event) {
        return std::tuple(event.chunk.x, event.chunk.y, event.body, event.joint, event.character,
                          event.flow, event.sensor);
    };
    std::map<decltype(subjectOf({})), int> arrivals;
    for (const StreamEvent& event : events) {
        if (event.kind != Generated)
            arrivals[subjectOf(event)] += event.kind == Thawed || event.kind == Loaded ? 1 : -1;
    }
    std::erase_if(events,
                  [&](const StreamEvent& event) { return arrivals[subjectOf(event)] == 0; });
}

}  // namespace scree
