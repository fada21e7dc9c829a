// Makes a coarse level from a fine one, and moves values between the two.
#pragma once

#include "flow/multigrid.hpp"

namespace scree::flow {

/// Gives the joined unknowns of each 2×2 block one parent, and sums their weights. The fine level
/// must have its diagonal.
void aggregate(Level& fine, Level& coarse);

/// Gives each coarse unknown the sum of its children's values.
void sumChildren(const Level& fine, const float* values, const Level& coarse, Level::Values& sums);
/// Adds `scale` times the correction of each unknown's parent to its own.
void addCorrections(const Level& coarse, float scale, Level& fine);

}  // namespace scree::flow
