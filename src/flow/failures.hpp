// Finds the powder that gives way in depth. The cell rules only trickle from a face, which is right
// for one that is barely too steep.
#pragma once

#include "flow/kernels.hpp"
#include "grid/wake.hpp"

namespace scree::flow {

/// Returns each full tile of grains that has begun to crumble, and that stands well
/// above its slope, sinks past its neighbours into a drop, or is about to land.
recycled::Vector<Rect> findFailures(const AwakeList& awake, const MaterialTable& materials,
                                    Kernels kernels, const Field& field);

}  // namespace scree::flow
