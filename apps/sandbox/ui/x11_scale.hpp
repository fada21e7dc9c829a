#pragma once

namespace scree::sandbox {

/// How much the X11 desktop asks programs to enlarge themselves, from 1 to 4 in quarters. SDL knows
/// only the monitor's size, and not this choice of the user's.
float x11Scale();

}  // namespace scree::sandbox
