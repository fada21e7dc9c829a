// The rules for whole planes are each written once, in the -inl files, for `Reals`: as many floats
// as a vector holds. Here that is one, which gives the rules' plain meaning and runs as `--isa
// scalar`. reals-inl.hpp has the same words for each instruction set, and all give the same result.
#pragma once

#include <cmath>
#include <cstdint>

#include "base/bits.hpp"

namespace scree::flow::scalar {

using Reals = float;
using Truths = bool;
inline constexpr int kWidth = 1;

template <class Number>
Reals read(const Number* from) {
    return static_cast<float>(*from);
}

/// Whole numbers are rounded towards 0, and must be in range.
template <class Number>
void write(Reals value, Number* to) {
    *to = static_cast<Number>(value);
}

inline Reals choose(Truths condition, Reals yes, Reals no) {
    return condition ? yes : no;
}

inline Truths both(Truths a, Truths b) {
    return a && b;
}

inline Truths either(Truths a, Truths b) {
    return a || b;
}

/// Returns `a` if `b` is NaN.
inline Reals lesser(Reals a, Reals b) {
    return b < a ? b : a;
}

/// The same.
inline Reals greater(Reals a, Reals b) {
    return b > a ? b : a;
}

inline Reals sizeOf(Reals value) {
    return std::abs(value);
}

inline Reals rootOf(Reals value) {
    return std::sqrt(value);
}

inline Reals wholePart(Reals value) {
    return static_cast<float>(static_cast<int>(value));
}

/// A bit for each lane.
inline Bits bitsOf(Truths truths) {
    return truths ? 1 : 0;
}

inline Truths truthsOf(Bits bits) {
    return hasBit(bits, 0);
}

}  // namespace scree::flow::scalar
