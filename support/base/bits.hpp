// Sets of up to 64 rows or columns, one bit each.
#pragma once

#include <bit>
#include <cstdint>

namespace scree {

using Bits = std::uint64_t;
inline constexpr Bits kAllBits = ~Bits{0};

constexpr Bits bit(int index) {
    return Bits{1} << index;
}

/// Returns bit(index) if `set` and otherwise 0, without a branch.
constexpr Bits bitIf(bool set, int index) {
    return static_cast<Bits>(set) << index;
}

constexpr Bits allBitsIf(bool set) {
    return Bits{0} - static_cast<Bits>(set);
}

constexpr bool hasBit(Bits bits, int index) {
    return (bits >> index & 1) != 0;
}

/// The bits from `first` up to, but without, `last`; first < last.
constexpr Bits bitRange(int first, int last) {
    return kAllBits >> (64 - (last - first)) << first;
}

/// Removes the lowest bit of a set that is not empty, and returns its index.
constexpr int popLowest(Bits& bits) {
    const int index = std::countr_zero(bits);
    bits &= bits - 1;
    return index;
}

constexpr int popHighest(Bits& bits) {
    const int index = 63 - std::countl_zero(bits);
    bits ^= bit(index);
    return index;
}

/// Adds both neighbours of each bit.
constexpr Bits widen(Bits bits) {
    return bits | bits << 1 | bits >> 1;
}

}  // namespace scree
