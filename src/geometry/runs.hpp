#pragma once

#include <cstring>

#include "base/assert.hpp"

namespace scree {

/// Returns how many of the `count` values at `values` equal the first, without a break.
template <class Value>
int runLength(const Value* values, int count) {
    SCREE_ASSERT(count > 0);
    constexpr int kStride = 16 / sizeof(Value);
    int length = 1;
    // Values that each equal the one before are all the same.
    while (length + kStride <= count &&
           std::memcmp(values + length, values + length - 1, kStride * sizeof(Value)) == 0) {
        length += kStride;
    }
    while (length < count && values[length] == values[0]) ++length;
    return length;
}

}  // namespace scree
