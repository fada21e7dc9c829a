// A 3×5 bitmap font for labels: digits, capitals, and "-+./°".
#pragma once

#include <string_view>

#include "imaging/image.hpp"

namespace scree::imaging {

inline constexpr int kTextHeight = 5;  ///< dots

/// In dots.
int textWidth(std::u32string_view text);

/// Draws from a top left corner, with `dot` pixels to a dot. Other characters are left blank.
void drawText(Image& image, Point corner, std::u32string_view text, int dot, Color color);

}  // namespace scree::imaging
