#pragma once

#include "sandbox/weather/emitter_edit.hpp"

namespace scree::sandbox {

/// Adds an emitter's widgets to the current window, and tells whether one changed it. Its position
/// may go `reach` metres each way from where it began.
bool drawEmitterPanel(EmitterEdit& edit, double reach);

}  // namespace scree::sandbox
