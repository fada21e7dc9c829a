#pragma once

#include <vector>

#include <scree/types.hpp>

#include "geometry/mask.hpp"

namespace scree {

struct Components {
    std::vector<int> ofCell;  ///< -1 where the mask is 0.
    std::vector<int> sizes;   ///< In cells.
    std::vector<Rect> boxes;
};

/// Joins cells that hold the same non-zero byte and share a side or a corner. Components are
/// numbered in the order in which a scan by rows meets them.
Components findComponents(const Mask& mask);

}  // namespace scree
