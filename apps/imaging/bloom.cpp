#include "imaging/bloom.hpp"

#include <algorithm>
#include <vector>

namespace scree::imaging {
namespace {

/// From 0 to 1 a channel.
struct Light {
    float r = 0;
    float g = 0;
    float b = 0;

    Light operator+(Light other) const { return {r + other.r, g + other.g, b + other.b}; }
    Light operator*(float factor) const { return {r * factor, g * factor, b * factor}; }
    float peak() const { return std::max({r, g, b}); }
};

/// A blurred copy of the emitted light. It is smooth, so one value for a block of pixels will do.
struct Halo {
    int block;   ///< pixels a side
    int passes;  ///< Each spreads light by two blocks.
    float strength;
};

constexpr Halo kTight{2, 1, 0.9F};
constexpr Halo kWide{4, 5, 1.6F};
static_assert(kWide.block * (2 * kWide.passes + 2) <= kBloomReach);

/// The limit of a halo's brightness, so that a lava lake does not wash out its banks.
constexpr float kBrightestHalo = 0.8F;
/// The share of the halo that a glowing pixel is spared, so that it keeps its own texture.
constexpr float kSelfShade = 0.75F;

Plane<Light> gatherLight(const Image& image, const Plane<std::uint8_t>& glow, const Halo& halo) {
    const int block = halo.block;
    Plane<Light> light((image.width + block - 1) / block, (image.height + block - 1) / block);
    const float unit = halo.strength / static_cast<float>(255 * 255 * 255 * block * block);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (glow.at(x, y) == 0) continue;
            const Color color = image.at(x, y);
            // Squaring deepens the hue: dimmed as it is, orange would read as brown.
            const Light own{static_cast<float>(color.r * color.r),
                            static_cast<float>(color.g * color.g),
                            static_cast<float>(color.b * color.b)};
            Light& sum = light.at(x / block, y / block);
            sum = sum + own * (static_cast<float>(glow.at(x, y)) * unit);
        }
    }
    return light;
}

/// Blurs each row with a binomial kernel, and transposes: two calls blur both ways.
Plane<Light> blurAndTranspose(const Plane<Light>& light) {
    Plane<Light> blurred(light.height, light.width);
    for (int y = 0; y < light.height; ++y) {
        const auto at = [&](int x) { return light.at(std::clamp(x, 0, light.width - 1), y); };
        for (int x = 0; x < light.width; ++x) {
            const Light sum = at(x - 2) + at(x + 2) + (at(x - 1) + at(x + 1)) * 4 + at(x) * 6;
            blurred.at(y, x) = sum * (1.0F / 16);
        }
    }
    return blurred;
}

/// The two blocks between whose centres a pixel lies, along one axis.
struct Between {
    int first;
    int second;
    float share;  ///< of the second
};

Between locate(int pixel, int block, int blocks) {
    const float position =
        std::max((static_cast<float>(pixel) + 0.5F) / static_cast<float>(block) - 0.5F, 0.0F);
    const int first = static_cast<int>(position);
    return {first, std::min(first + 1, blocks - 1), position - static_cast<float>(first)};
}

class BlurredLight {
public:
    BlurredLight(const Image& image, const Plane<std::uint8_t>& glow, const Halo& halo)
        : block_(halo.block), light_(gatherLight(image, glow, halo)), row_(light_.width) {
        for (int pass = 0; pass < 2 * halo.passes; ++pass) light_ = blurAndTranspose(light_);
        for (int x = 0; x < image.width; ++x) columns_.push_back(locate(x, block_, light_.width));
    }

    void selectRow(int y) {
        const auto [above, below, share] = locate(y, block_, light_.height);
        for (int x = 0; x < light_.width; ++x) {
            row_[x] = light_.at(x, above) * (1 - share) + light_.at(x, below) * share;
        }
    }

    Light at(int x) const {
        const auto [left, right, share] = columns_[x];
        return row_[left] * (1 - share) + row_[right] * share;
    }

private:
    int block_;
    Plane<Light> light_;
    std::vector<Light> row_;
    std::vector<Between> columns_;
};

/// Adds light in proportion to the room that each channel has left, so that none clips.
Color brighten(Color color, Light light) {
    const auto channel = [](std::uint8_t value, float added) {
        return static_cast<std::uint8_t>(value +
                                         static_cast<int>(static_cast<float>(255 - value) * added));
    };
    return {channel(color.r, light.r), channel(color.g, light.g), channel(color.b, light.b), 255};
}

}  // namespace

void addBloom(Image& image, const Plane<std::uint8_t>& glow) {
    if (std::ranges::all_of(glow.pixels, [](std::uint8_t value) { return value == 0; })) return;

    BlurredLight tight(image, glow, kTight);
    BlurredLight wide(image, glow, kWide);
    for (int y = 0; y < image.height; ++y) {
        tight.selectRow(y);
        wide.selectRow(y);
        for (int x = 0; x < image.width; ++x) {
            const Light light = tight.at(x) + wide.at(x);
            if (light.peak() < 1.0F / 255) continue;
            // One factor for all three channels keeps the hue.
            const float softened = kBrightestHalo / (kBrightestHalo + light.peak());
            const float shade = 1 - kSelfShade / 255 * static_cast<float>(glow.at(x, y));
            image.at(x, y) = brighten(image.at(x, y), light * (softened * shade));
        }
    }
}

}  // namespace scree::imaging
