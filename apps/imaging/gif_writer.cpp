#include "imaging/gif_writer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <cgif.h>

namespace scree::imaging {
namespace {

/// The palette index that leaves a pixel as it was. The other 255 are colours.
constexpr std::uint8_t kUnchanged = 0;
constexpr int kColorsPerFrame = 255;

/// A squared colour distance too small to notice in something that moves, such as a halo's rim.
constexpr int kUnnoticed = 20;

int squaredDistance(Color a, Color b) {
    const int red = a.r - b.r;
    const int green = a.g - b.g;
    const int blue = a.b - b.b;
    return red * red + green * green + blue * blue;
}

/// Whether still pixels of this colour are touched up in a frame. The same pixels would get the
/// same palette and never improve, so odd frames spend theirs on a random eighth of the colours.
bool hasTurn(Color color, std::uint32_t frame) {
    constexpr std::uint32_t kGoldenRatio = 0x9e3779b1;
    const std::uint32_t rgb = color.r << 16 | color.g << 8 | color.b;
    return frame % 2 == 0 || (rgb ^ frame * kGoldenRatio) * kGoldenRatio >> 29 == 0;
}

std::vector<std::uint8_t> colorTable(std::span<const Swatch> palette) {
    std::vector<std::uint8_t> table(3);  // for kUnchanged
    for (const Swatch& swatch : palette) {
        table.insert(table.end(), {swatch.color.r, swatch.color.g, swatch.color.b});
    }
    return table;
}

}  // namespace

GifWriter::GifWriter(Sink sink) : sink_(std::move(sink)) {}

GifWriter::~GifWriter() {
    if (!encoder_) return;
    // cgif frees its memory only by closing, which would write the rest of an abandoned file.
    sink_ = nullptr;
    cgif_close(encoder_);
}

Status GifWriter::add(Picture picture, double seconds) {
    const bool first = encoder_ == nullptr;
    if (first) {
        if (Status opened = open(picture); !opened) return opened;
    } else if (picture.scale != previous_.scale || picture.width() != previous_.width() ||
               picture.height() != previous_.height()) {
        return Error{"the frames of a GIF must all have one size"};
    }

    std::vector<Sample> stale = stalePixels(picture.image);
    const std::vector<Swatch> palette = fitPalette(stale, kColorsPerFrame);
    Plane<std::uint8_t> indices = enlarge(repaint(palette), picture.scale);
    std::vector<std::uint8_t> table = colorTable(palette);
    previous_ = std::move(picture);
    ++frames_;

    CGIF_FrameConfig frame{};
    frame.pImageData = indices.pixels.data();
    frame.pLocalPalette = table.data();
    frame.numLocalPaletteEntries = static_cast<std::uint16_t>(table.size() / 3);
    frame.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
    if (!first) frame.attrFlags |= CGIF_FRAME_ATTR_HAS_SET_TRANS;
    frame.transIndex = kUnchanged;
    frame.genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    frame.delay = takeDelay(seconds);
    return statusOf(cgif_addframe(encoder_, &frame));
}

Status GifWriter::finish() {
    if (!encoder_) return Error{"a GIF needs at least one frame"};
    return statusOf(cgif_close(std::exchange(encoder_, nullptr)));
}

Status GifWriter::open(const Picture& first) {
    if (std::max(first.width(), first.height()) > kMaxGifSide) {
        return Error{"the picture is too large for a GIF"};
    }
    previous_ = first;
    shown_ = Image(first.image.width, first.image.height, Color{.a = 0});

    CGIF_Config config{};
    config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
    config.width = static_cast<std::uint16_t>(first.width());
    config.height = static_cast<std::uint16_t>(first.height());
    config.numLoops = CGIF_INFINITE_LOOP;
    config.pWriteFn = &GifWriter::write;
    config.pContext = this;
    encoder_ = cgif_newgif(&config);
    return statusOf(encoder_ ? CGIF_OK : CGIF_EALLOC);
}

std::vector<Sample> GifWriter::stalePixels(const Image& wanted) const {
    std::vector<Sample> stale;
    for (std::uint32_t i = 0; i < wanted.pixels.size(); ++i) {
        const Color color = wanted.pixels[i];
        if (color == shown_.pixels[i]) continue;
        // Once a pixel holds still even a slight error matters: it would stay as a trail.
        const bool due = color == previous_.image.pixels[i]
                             ? hasTurn(color, frames_)
                             : squaredDistance(color, shown_.pixels[i]) > kUnnoticed;
        if (due) stale.push_back({color, i});
    }
    return stale;
}

Plane<std::uint8_t> GifWriter::repaint(std::span<const Swatch> palette) {
    Plane<std::uint8_t> indices(shown_.width, shown_.height, kUnchanged);
    std::uint8_t index = kUnchanged;
    for (const Swatch& swatch : palette) {
        ++index;
        for (const Sample& sample : swatch.samples) {
            Color& shown = shown_.pixels[sample.pixel];
            // A small gain is not worth the bytes, and would make the pixel shimmer.
            const bool muchCloser = 2 * squaredDistance(swatch.color, sample.color) <
                                    squaredDistance(shown, sample.color);
            if (!muchCloser && shown.a != 0) continue;
            shown = swatch.color;
            indices.pixels[sample.pixel] = index;
        }
    }
    return indices;
}

std::uint16_t GifWriter::takeDelay(double seconds) {
    const double exact = seconds * 100 + owedDelay_;
    const double whole = std::round(exact);
    owedDelay_ = exact - whole;
    return static_cast<std::uint16_t>(std::clamp(whole, 2.0, 65535.0));
}

Status GifWriter::statusOf(int result) const {
    if (!written_ || result == CGIF_OK) return written_;
    return Error{result == CGIF_EALLOC ? "out of memory" : "cannot encode the GIF"};
}

int GifWriter::write(void* writer, const std::uint8_t* bytes, std::size_t size) {
    auto& self = *static_cast<GifWriter*>(writer);
    if (self.sink_ && self.written_)
        self.written_ = self.sink_(std::as_bytes(std::span(bytes, size)));
    // A failure is reported through written_, which keeps its cause.
    return 0;
}

}  // namespace scree::imaging
