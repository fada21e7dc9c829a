// The parts of the interface that keep no state of their own. They change the desk, or queue
// commands on it.
#pragma once

#include <optional>
#include <string>

#include "sandbox/ui/workspace.hpp"

namespace scree::sandbox {

Layout layOut(bool withRail);

/// `document` is null in a 3D scene. `recorded` is the seconds of a GIF that is being made.
void drawTopBar(Desk& desk, Area area, const Document* document, std::optional<double> recorded);

/// Pause, step and speed, and for a document with a past, undo and the scrubber. Returns how many
/// ticks back the scrubber was dragged to.
std::optional<std::uint64_t> drawTransport(Desk& desk, Area area, const Document* document);

/// How the clock stands: paused, asleep, lagging or its rate.
std::string describeClock(const Desk& desk, bool asleep);

void drawToolRail(ToolSettings& settings, Area area);
/// Into the current window, at a height that is the same for every tool.
void drawToolOptions(ToolSettings& settings, const World& world);

}  // namespace scree::sandbox
