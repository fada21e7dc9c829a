// Reads back the files that Scree writes. Each of these throws on a malformed one.
#pragma once

#include <string>
#include <vector>

#include "imaging/image.hpp"

namespace scree::cli {

imaging::Image decodePng(const std::string& bytes);

struct GifFrame {
    imaging::Image screen;  ///< What a player shows; a pixel that was never painted is clear.
    int delay = 0;          ///< hundredths of a second
    int paintedPixels = 0;
};

struct Gif {
    bool loops = false;
    std::vector<GifFrame> frames;
};

/// Only for GIFs whose frames each have a colour table, and lie over the frame before.
Gif decodeGif(const std::string& bytes);

}  // namespace scree::cli
