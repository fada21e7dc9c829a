// Fits a small palette to many colours, by splitting clusters at the mean of their widest channel.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <scree/types.hpp>

namespace scree::imaging {

struct Sample {
    Color color;
    std::uint32_t pixel = 0;  ///< The caller's own tag for the sample.
};

/// One colour of a palette, and the samples that it stands for.
struct Swatch {
    Color color;
    std::span<Sample> samples;
};

/// Reorders `samples` into at most `size` groups of like colour. If they have no more than `size`
/// colours, each is kept exactly.
std::vector<Swatch> fitPalette(std::span<Sample> samples, int size);

}  // namespace scree::imaging
