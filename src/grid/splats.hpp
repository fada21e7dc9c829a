// Each byte value, repeated across the widest vector. GCC spends three instructions on every use
// of a constant vector that it can see; one from another file is a free memory operand.
#pragma once

#include <array>
#include <cstdint>

#include "base/compiler.hpp"

namespace scree {

struct alignas(64) Splat {
    std::array<std::uint8_t, 64> lanes;
};

SCREE_HIDDEN extern const std::array<Splat, 256> kSplats;

}  // namespace scree
