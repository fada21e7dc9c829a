#pragma once

#include <cstring>

namespace scree {

/// How many values equal the first, of `count` that begin with it. There must be at least one.
template <class Value>
int runLength(const Value* values, int count) {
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
