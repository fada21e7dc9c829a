// Decodes PNG files.
#pragma once

#include <string_view>
#include <vector>

#include <scree/result.hpp>
#include <scree/types.hpp>

namespace scree {

inline constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";

struct PictureSize {
    int width = 0;
    int height = 0;
};

struct Picture {
    int width = 0;
    int height = 0;
    std::vector<Color> pixels;  ///< Row by row.
};

/// Fails if the first 16 bytes of a file are those of a picture in another format, and names that.
Status refuseOtherPictures(std::string_view start);

/// Reads only the header. Fails if the picture is larger than a stencil may be.
Result<PictureSize> measurePng(std::string_view bytes);

/// The stored samples of any valid PNG, scaled to 8 bits. Gamma and colour profiles are ignored,
/// since a colour names a material and must come out as it was typed into the paint program.
Result<Picture> decodePng(std::string_view bytes);

}  // namespace scree
