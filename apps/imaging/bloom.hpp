// The halo round hot and luminous cells.
#pragma once

#include <cstdint>

#include "imaging/image.hpp"

namespace scree::imaging {

/// No pixel farther than this from a glowing one, along either axis, is changed.
inline constexpr int kBloomReach = 48;

/// Spreads the light of each pixel, its colour × `glow` / 255, over its surroundings.
void addBloom(Image& image, const Plane<std::uint8_t>& glow);

}  // namespace scree::imaging
