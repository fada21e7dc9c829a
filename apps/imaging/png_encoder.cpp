#include "imaging/png_encoder.hpp"

#include <array>
#include <string>

#include <png.h>

namespace scree::imaging {
namespace {

using Rgb = std::array<std::uint8_t, 3>;

Plane<Rgb> withoutAlpha(const Image& image) {
    Plane<Rgb> rgb(image.width, image.height);
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        const Color color = image.pixels[i];
        rgb.pixels[i] = {color.r, color.g, color.b};
    }
    return rgb;
}

}  // namespace

Result<std::vector<std::byte>> encodePng(const Picture& picture) {
    const Plane<Rgb> rgb = enlarge(withoutAlpha(picture.image), picture.scale);
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png.width = rgb.width;
    png.height = rgb.height;
    png.format = PNG_FORMAT_RGB;

    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::vector<std::byte> bytes(size);
    if (!png_image_write_to_memory(&png, bytes.data(), &size, 0, rgb.pixels.data(), 0, nullptr)) {
        return Error{std::string("cannot encode the PNG: ") + png.message};
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace scree::imaging
