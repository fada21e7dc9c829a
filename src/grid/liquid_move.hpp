#pragma once

#include <scree/types.hpp>

namespace scree {

/// A cell of liquid that levelling has moved. It stands for a small flow of all the liquid between
/// the two places, which should carry along what floats there.
struct LiquidMove {
    Point from;
    Point to;
};

}  // namespace scree
