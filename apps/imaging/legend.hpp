// Colours for the values of a field, and the panels that explain colours.
#pragma once

#include <span>
#include <string_view>

#include "imaging/image.hpp"

namespace scree::imaging {

struct ColorStop {
    int value = 0;
    Color color;
};

/// Fixed, so that a colour means the same in every frame. The stops are evenly spaced on the
/// legend whatever their values, which lets one scale tell frost from warmth and fire from lava.
struct ColorScale {
    std::u32string_view title;         ///< In the characters of font.hpp.
    std::span<const ColorStop> stops;  ///< Two or more, by rising value.
    float factor = 1;                  ///< From a field to the unit of the stops.

    /// Values beyond the first and the last stop take their colours.
    Color colorOf(float field) const;
};

/// Draws a labelled colour bar in the top left corner, at a size that suits the image. An image
/// that is too small to hold it is left as it is.
void drawLegend(Image& image, const ColorScale& scale);

struct KeyEntry {
    std::u32string_view label;  ///< In the characters of font.hpp.
    Color color;
};

/// Like the other drawLegend(), for a row of named colours.
void drawLegend(Image& image, std::span<const KeyEntry> entries);

}  // namespace scree::imaging
