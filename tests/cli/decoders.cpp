#include "cli/decoders.hpp"

#include <cstdint>
#include <stdexcept>
#include <string_view>

#include <png.h>

namespace scree::cli {
namespace {

void require(bool holds, const char* otherwise) {
    if (!holds) throw std::runtime_error(otherwise);
}

struct Reader {
    std::string_view rest;

    std::string_view take(std::size_t count) {
        require(count <= rest.size(), "the GIF is cut short");
        const std::string_view taken = rest.substr(0, count);
        rest.remove_prefix(count);
        return taken;
    }
    std::uint8_t byte() { return take(1)[0]; }
    int word() {
        const int low = byte();
        return low | byte() << 8;
    }
    std::string blocks() {
        std::string joined;
        while (const std::uint8_t size = byte()) joined += take(size);
        return joined;
    }
};

std::string decompress(int rootBits, const std::string& packed) {
    const std::size_t clear = std::size_t{1} << rootBits;
    std::vector<std::string> table(clear + 2);
    for (std::size_t i = 0; i < clear; ++i) table[i].assign(1, static_cast<char>(i));

    std::string indices;
    std::string last;
    int width = rootBits + 1;
    for (std::size_t bit = 0;;) {
        std::size_t code = 0;
        for (int i = 0; i < width; ++i, ++bit) code |= (packed.at(bit / 8) >> bit % 8 & 1) << i;
        if (code == clear + 1) return indices;
        if (code == clear) {
            table.resize(clear + 2);
            width = rootBits + 1;
            last.clear();
            continue;
        }
        const std::string next = code == table.size() ? last + last.at(0) : table.at(code);
        if (!last.empty() && table.size() < 4096) table.push_back(last + next[0]);
        if (table.size() == std::size_t{1} << width && width < 12) ++width;
        indices += next;
        last = next;
    }
}

/// `transparent` is a palette index, or -1.
void paintFrame(Reader& in, int transparent, GifFrame& frame) {
    const Rect window{in.word(), in.word(), in.word(), in.word()};
    require(window.x + window.width <= frame.screen.width &&
                window.y + window.height <= frame.screen.height,
            "a frame is off the screen");
    const int flags = in.byte();
    require((flags & 0xc0) == 0x80, "a frame is interlaced, or lacks a colour table");
    std::vector<Color> palette(std::size_t{2} << (flags & 7));
    for (Color& color : palette) color = {in.byte(), in.byte(), in.byte()};

    const int rootBits = in.byte();
    const std::string indices = decompress(rootBits, in.blocks());
    require(std::ssize(indices) == std::ptrdiff_t{window.width} * window.height,
            "a frame has the wrong number of pixels");
    frame.paintedPixels = 0;
    for (int i = 0; i < std::ssize(indices); ++i) {
        const int index = static_cast<std::uint8_t>(indices[i]);
        if (index == transparent) continue;
        frame.screen.at(window.x + i % window.width, window.y + i / window.width) =
            palette.at(index);
        ++frame.paintedPixels;
    }
}

}  // namespace

imaging::Image decodePng(const std::string& bytes) {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    require(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()), png.message);
    png.format = PNG_FORMAT_RGBA;
    imaging::Image image(static_cast<int>(png.width), static_cast<int>(png.height));
    require(png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr), png.message);
    return image;
}

Gif decodeGif(const std::string& bytes) {
    constexpr int kGraphicControl = 0xf9;
    Reader in{bytes};
    require(in.take(6) == "GIF89a", "not a GIF");
    GifFrame frame{{in.word(), in.word(), Color{.a = 0}}};
    require((in.take(3)[0] & 0x80) == 0, "there is a global colour table");

    Gif gif;
    int transparent = -1;
    for (int block = in.byte(); block != ';'; block = in.byte()) {
        if (block == ',') {
            paintFrame(in, transparent, frame);
            gif.frames.push_back(frame);
            continue;
        }
        require(block == '!', "an unknown block");
        const int label = in.byte();
        const std::string body = in.blocks();
        gif.loops |= body == std::string_view("NETSCAPE2.0\1\0\0", 14);
        if (label != kGraphicControl) continue;
        Reader control{body};
        const int flags = control.byte();
        require((flags >> 2 & 7) == 1, "a frame does not stay under the next");
        frame.delay = control.word();
        transparent = (flags & 1) != 0 ? control.byte() : -1;
    }
    require(in.rest.empty(), "bytes follow the end");
    return gif;
}

}  // namespace scree::cli
