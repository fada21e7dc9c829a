#pragma once

#include <cstdint>

#include "base/recycled.hpp"

namespace scree {

/// A rectangle of cells, up to 1024 a side. x runs right and y down.
struct Mask {
    int width = 0;
    int height = 0;
    recycled::Vector<std::uint8_t> cells;  ///< Row by row; 0 is nothing.
};

}  // namespace scree
