#pragma once

#include <scree/types.hpp>

namespace scree {

/// Levelling has moved a cell of liquid. In truth all the liquid between the two places has flowed
/// along a little, and what floats there should go with it.
struct LiquidMove {
    Point from;
    Point to;
};

}  // namespace scree
