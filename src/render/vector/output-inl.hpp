// Writes vectors of pixels into the caller's buffers.
#if defined(SCREE_OUTPUT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_OUTPUT_INL
#undef SCREE_OUTPUT_INL
#else
#define SCREE_OUTPUT_INL
#endif

#include <hwy/cache_control.h>

#include "render/tile.hpp"
#include "render/vector/shading-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

/// A tile's rows lie too far apart in the buffers for the CPU to fetch them ahead by itself.
constexpr int kRowsAhead = 4;

/// x and y count from the corner of the tile's chunk.
class Output {
public:
    explicit Output(const Tile& tile)
        : left_(tile.rect.x & kChunkLast),
          right_(left_ + tile.rect.width),
          top_(tile.rect.y & kChunkLast),
          bottom_(top_ + tile.rect.height),
          stride_(tile.canvas.stride) {
        const std::size_t corner = tile.canvas.index({tile.rect.x, tile.rect.y});
        colors_ = &tile.canvas.colors[corner];
        if (!tile.canvas.glow.empty()) glow_ = &tile.canvas.glow[corner];
        for (int y = top_; y < top_ + kRowsAhead; ++y) prefetch(y);
    }

    HWY_INLINE void prefetch(int y) const {
        if (y < top_ || y >= bottom_) return;
        const std::size_t last = index(right_ - 1, y);
        for (std::size_t at = index(left_, y); at < last; at += kColorsPerLine)
            hwy::Prefetch(colors_ + at);
        hwy::Prefetch(colors_ + last);
        if (glow_ != nullptr) hwy::Prefetch(glow_ + last);
    }

    /// Only the lanes that lie in the tile.
    HWY_INLINE void write(const Pixels& pixels, int x, int y) const {
        if (HWY_LIKELY(x >= left_ && x + kLanes <= right_)) {
            storeColors(pixels, colors_ + index(x, y));
            if (glow_ != nullptr) hn::StoreU(pixels.glow, kBytes, glow_ + index(x, y));
            return;
        }
        std::array<std::uint8_t, sizeof(Color) * kLanes> colors;
        std::array<std::uint8_t, kLanes> glow;
        storeColors(pixels, colors.data());
        hn::StoreU(pixels.glow, kBytes, glow.data());
        const int first = std::max(x, left_);
        const int count = std::min(x + kLanes, right_) - first;
        std::memmove(static_cast<void*>(colors_ + index(first, y)),
                     &colors[sizeof(Color) * (first - x)], sizeof(Color) * count);
        if (glow_ != nullptr) std::memmove(glow_ + index(first, y), &glow[first - x], count);
    }

private:
    std::size_t index(int x, int y) const { return (y - top_) * stride_ + (x - left_); }

    static HWY_INLINE void storeColors(const Pixels& pixels, void* out) {
        hn::StoreInterleaved4(pixels.red, pixels.green, pixels.blue, pixels.alpha, kBytes,
                              static_cast<std::uint8_t*>(out));
    }

    int left_;
    int right_;
    int top_;
    int bottom_;
    std::size_t stride_;
    Color* colors_ = nullptr;
    std::uint8_t* glow_ = nullptr;
};

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
