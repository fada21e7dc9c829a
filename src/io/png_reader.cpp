#include "io/png_reader.hpp"

#include <png.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdint>
#include <cstring>
#include <new>
#include <utility>

#include <fmt/format.h>

namespace scree {
namespace {

static_assert(sizeof(Color) == 4, "libpng writes RGBA straight into the pixels");

/// libpng reports an error with longjmp, which runs no destructors. So whatever needs one lives in
/// this object or its owner, and never in a function that libpng can jump out of.
class PngDecoder {
public:
    explicit PngDecoder(std::string_view bytes)
        : rest_(bytes),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, onError, onWarning)),
          info_(png_create_info_struct(png_)) {
        if (info_ != nullptr) return;
        png_destroy_read_struct(&png_, nullptr, nullptr);
        throw std::bad_alloc();
    }
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    bool readHeader() {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        png_set_read_fn(png_, this, onRead);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // Skips every chunk that does not define pixels, so that none is inflated or judged.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        // By default a damaged tRNS is dropped, which would make transparent pixels opaque.
        png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
        png_read_info(png_, info_);
        return true;
    }

    bool readPixels(Picture& picture) {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int pass = 0; pass < passes; ++pass) {
            for (std::size_t start = 0; start < picture.pixels.size(); start += picture.width)
                png_read_row(png_, reinterpret_cast<png_bytep>(&picture.pixels[start]), nullptr);
        }
        png_read_end(png_, nullptr);
        return true;
    }

    std::int64_t width() const { return png_get_image_width(png_, info_); }
    std::int64_t height() const { return png_get_image_height(png_, info_); }
    Error error() const { return {fmt::format("is a damaged PNG: {}", cause_.data())}; }

private:
    static void onRead(png_structp png, png_bytep out, std::size_t count) {
        std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) png_error(png, "the file is cut short");
        std::memcpy(out, rest.data(), count);
        rest.remove_prefix(count);
    }

    [[noreturn]] static void onError(png_structp png, png_const_charp message) {
        auto& cause = static_cast<PngDecoder*>(png_get_error_ptr(png))->cause_;
        std::string_view(message).copy(cause.data(), cause.size() - 1);
        png_longjmp(png, 1);
    }

    static void onWarning(png_structp /*png*/, png_const_charp /*message*/) {}

    std::string_view rest_;
    std::array<char, 128> cause_{};
    png_structp png_;
    png_infop info_;
};

Error notPng(std::string_view bytes) {
    if (bytes.empty()) return {"is empty, not a PNG"};
    if (const Status status = refuseOtherPictures(bytes); !status) return status.error();
    return {"is not a PNG"};
}

Result<PictureSize> readSize(PngDecoder& decoder, std::string_view bytes) {
    if (!bytes.starts_with(kPngSignature)) return notPng(bytes);
    if (!decoder.readHeader()) return decoder.error();
    const std::int64_t width = decoder.width();
    const std::int64_t height = decoder.height();
    if (width > kMaxSide || height > kMaxSide || width * height > kMaxStencilCells) {
        return Error{fmt::format("is too large at {} x {}: the limit is {} pixels, and {} a side",
                                 width, height, kMaxStencilCells, kMaxSide)};
    }
    return PictureSize{static_cast<int>(width), static_cast<int>(height)};
}

}  // namespace

Status refuseOtherPictures(std::string_view start) {
    using namespace std::string_view_literals;
    // A question mark stands for any byte.
    constexpr std::array<std::pair<std::string_view, std::string_view>, 10> kSignatures{
        {{"\xff\xd8\xff", "a JPEG"},
         {"BM????\0\0\0\0"sv, "a BMP"},
         {"GIF8?a", "a GIF"},
         {"RIFF????WEBP", "a WebP picture"},
         {"II?\0"sv, "a TIFF"},
         {"MM\0"sv, "a TIFF"},
         {"????ftypavi", "an AVIF picture"},
         {"????ftyphei", "a HEIC picture"},
         {"8BPS\0"sv, "a Photoshop file"},
         {"gimp xcf ", "a GIMP file"}}};
    const auto fits = [](char wanted, char found) { return wanted == '?' || wanted == found; };
    for (const auto& [signature, format] : kSignatures) {
        if (std::ranges::equal(signature, start.substr(0, signature.size()), fits))
            return Error{fmt::format("is {}; save the picture as a PNG", format)};
    }
    return {};
}

Result<PictureSize> measurePng(std::string_view bytes) {
    PngDecoder decoder(bytes);
    return readSize(decoder, bytes);
}

Result<Picture> decodePng(std::string_view bytes) {
    PngDecoder decoder(bytes);
    const Result<PictureSize> size = readSize(decoder, bytes);
    if (!size) return size.error();
    // Deflate packs at most 1,032 bytes into one, and a byte holds at most 8 pixels.
    if (std::int64_t{size->width} * size->height > std::ssize(bytes) * 1032 * 8)
        return Error{"is a damaged PNG: the file is cut short"};
    Picture picture{size->width, size->height};
    picture.pixels.resize(static_cast<std::size_t>(size->width) * size->height);
    if (!decoder.readPixels(picture)) return decoder.error();
    return picture;
}

}  // namespace scree
