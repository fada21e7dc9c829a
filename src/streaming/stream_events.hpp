// The events that a stream gathers between two steps.
#pragma once

#include <span>
#include <vector>

#include <scree/streaming.hpp>

namespace scree {

/// The chunks that are said to be generated.
std::vector<Point> generatedIn(std::span<const StreamEvent> events);
/// Removes the events of whatever has both come and gone, and so is as the game last knew it.
void dropRoundTrips(std::vector<StreamEvent>& events);

}  // namespace scree
