// A smooth function, sampled sparsely over a chunk and interpolated bilinearly.
#pragma once

#include <array>

#include "streaming/cave/column.hpp"

namespace scree::cave {

/// Cells between samples. Neighbouring chunks share those on their border, so there is no seam.
inline constexpr int kStep = 8;

template <int Height>
struct Lattice {
    using Samples = std::array<int, Height / kStep + 1>;
    std::array<Samples, kChunkSide / kStep + 1> columns{};

    /// `function` takes offsets from the corner, in cells.
    template <class Function>
    void sample(const Function& function) {
        for (int x = 0; x <= kChunkSide; x += kStep) {
            for (int y = 0; y <= Height; y += kStep) columns[x / kStep][y / kStep] = function(x, y);
        }
    }

    std::array<int, Height> column(int offset) const {
        const Samples& left = columns[offset / kStep];
        const Samples& right = columns[offset / kStep + 1];
        const int share = offset % kStep;
        const auto across = [&](int row) {
            return left[row] * (kStep - share) + right[row] * share;
        };
        std::array<int, Height> values;
        for (int row = 0; row < Height / kStep; ++row) {
            const int upper = across(row);
            const int rise = across(row + 1) - upper;
            for (int y = 0; y < kStep; ++y)
                values[row * kStep + y] = (upper * kStep + rise * y) >> 6;
        }
        return values;
    }
    static_assert(kStep * kStep == 1 << 6);
};

}  // namespace scree::cave
