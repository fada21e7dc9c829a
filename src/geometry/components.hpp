#pragma once

#include <scree/types.hpp>

#include "geometry/mask.hpp"

namespace scree {

struct Components {
    recycled::Vector<int> ofCell;  ///< -1 where the mask is 0.
    recycled::Vector<int> sizes;   ///< In cells.
    recycled::Vector<Rect> boxes;
};

enum class Adjacency : std::uint8_t { Sides, SidesAndCorners };

/// Joins adjacent cells that hold the same non-zero byte. Components are numbered in the order in
/// which a scan by rows meets them.
Components findComponents(const Mask& mask, Adjacency adjacency = Adjacency::SidesAndCorners);

}  // namespace scree
