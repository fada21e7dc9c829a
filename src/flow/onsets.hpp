// Finds the sleeping liquid that needs momentum of itself. Bodies, blasts and levelling stir the
// rest.
#pragma once

#include "flow/kernels.hpp"
#include "grid/wake.hpp"

namespace scree::flow {

/// Stirs the liquid that falls as a block, such powder just above liquid, and warm liquid under
/// cold. Drops and threads fall by the cell rules.
void findOnsets(const AwakeList& awake, const MaterialTable& materials, Kernels kernels,
                Field& field);

}  // namespace scree::flow
