#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <scree/result.hpp>

#include "imaging/image.hpp"
#include "imaging/palette.hpp"

struct st_gif;  // cgif's encoder

namespace scree::imaging {

inline constexpr int kMaxGifSide = 65535;

/// Encodes a looping GIF as its frames arrive, and keeps only the last few in memory.
///
/// A frame repaints only the pixels that look wrong, from a palette fitted to just those. So what
/// lies still never flickers, and closes in on its exact colour however many are on screen.
class GifWriter {
public:
    /// Receives the file's bytes, in order.
    using Sink = std::function<Status(std::span<const std::byte>)>;

    explicit GifWriter(Sink sink);
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;
    ~GifWriter();

    /// Shows a picture for `seconds`, or for 1/50 s if that is longer: players slow shorter frames
    /// down a great deal. Every picture must have the size and the scale of the first.
    Status add(Picture picture, double seconds);

    /// Completes the file, which needs at least one frame.
    Status finish();

private:
    Status open(const Picture& first);
    std::vector<Sample> stalePixels(const Image& wanted) const;
    Plane<std::uint8_t> repaint(std::span<const Swatch> palette);
    std::uint16_t takeDelay(double seconds);
    Status statusOf(int result) const;
    static int write(void* writer, const std::uint8_t* bytes, std::size_t size);

    Sink sink_;
    Status written_;
    st_gif* encoder_ = nullptr;
    std::uint32_t frames_ = 0;
    Picture previous_;
    Image shown_;           ///< What a player has on screen; clear before the first frame.
    double owedDelay_ = 0;  ///< Hundredths of a second that rounding has left over.
};

}  // namespace scree::imaging
