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

enum class Adjacency : std::uint8_t { Sides, SidesAndCorners };

/// Joins adjacent cells that hold the same non-zero byte. Components are numbered in the order in
/// which a scan by rows meets them.
Components findComponents(const Mask& mask, Adjacency adjacency = Adjacency::SidesAndCorners);

}  // namespace scree
