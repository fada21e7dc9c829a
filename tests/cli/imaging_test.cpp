// The imaging library by itself, on pictures that no small scene would give.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>

#include <gtest/gtest.h>

#include "cli/decoders.hpp"
#include "imaging/bloom.hpp"
#include "imaging/gif_writer.hpp"
#include "imaging/legend.hpp"

namespace scree::imaging {
namespace {

cli::Gif roundTrip(const std::vector<Image>& frames, double seconds = 0.05) {
    std::string bytes;
    GifWriter writer([&](std::span<const std::byte> more) {
        bytes.append(reinterpret_cast<const char*>(more.data()), more.size());
        return Status{};
    });
    for (const Image& frame : frames) EXPECT_TRUE(writer.add({frame}, seconds));
    EXPECT_TRUE(writer.finish());
    return cli::decodeGif(bytes);
}

/// 4096 different colours, shuffled.
Image confetti() {
    Image image(64, 64);
    for (int i = 0; i < 4096; ++i) {
        image.pixels[i] = {static_cast<std::uint8_t>(i % 64 * 4),
                           static_cast<std::uint8_t>(i / 64 * 2), 90};
    }
    std::shuffle(image.pixels.begin(), image.pixels.end(), std::minstd_rand(1));
    return image;
}

int worstError(const Image& a, const Image& b) {
    int worst = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        const Color x = a.pixels[i];
        const Color y = b.pixels.at(i);
        worst = std::max({worst, std::abs(x.r - y.r), std::abs(x.g - y.g), std::abs(x.b - y.b),
                          std::abs(x.a - y.a)});
    }
    return worst;
}

TEST(GifWriter, FitsThousandsOfColoursClosely) {
    EXPECT_LE(worstError(roundTrip({confetti()}).frames.at(0).screen, confetti()), 8);
}

TEST(GifWriter, AStillPictureBecomesExactAndIsThenLeftAlone) {
    const cli::Gif gif = roundTrip(std::vector(120, confetti()));
    EXPECT_EQ(gif.frames.at(117).screen.pixels, confetti().pixels);
    EXPECT_EQ(gif.frames.at(118).paintedPixels + gif.frames.at(119).paintedPixels, 0);
}

TEST(GifWriter, RepaintsOnlyWhatMovesAndLeavesNoTrail) {
    const Image dark(32, 32, {20, 20, 30});
    Image lit = dark;
    paint(lit, {5, 5, 2, 3}, {255, 200, 0});
    Image faint = dark;
    paint(faint, {5, 5, 2, 3}, {21, 20, 30});
    const cli::Gif gif = roundTrip({dark, lit, faint, dark, dark});
    EXPECT_EQ(gif.frames.at(1).paintedPixels, 6);
    EXPECT_EQ(gif.frames.at(1).screen.pixels, lit.pixels);
    EXPECT_EQ(gif.frames.at(4).screen.pixels, dark.pixels);
}

TEST(GifWriter, RoundedDelaysAddUpToTrueTime) {
    int total = 0;
    for (const cli::GifFrame& frame : roundTrip(std::vector(30, Image(1, 1)), 1.0 / 30).frames)
        total += frame.delay;
    EXPECT_EQ(total, 100);
    EXPECT_EQ(roundTrip({Image(1, 1)}, 0.001).frames.at(0).delay, 2);
}

TEST(GifWriter, RefusesWhatAGifCannotHold) {
    GifWriter writer([](std::span<const std::byte>) { return Status{}; });
    EXPECT_FALSE(writer.finish());
    EXPECT_FALSE(writer.add({Image(kMaxGifSide + 1, 1)}, 1));
    EXPECT_TRUE(writer.add({Image(4, 4)}, 1));
    EXPECT_FALSE(writer.add({Image(4, 5)}, 1));
}

TEST(Backdrop, ShowsThroughByAlpha) {
    Image image(3, 1);
    image.pixels = {{200, 100, 7, 255}, {200, 100, 7, 128}, {200, 100, 7, 0}};
    addBackdrop(image);
    const Color sky = image.pixels[2];
    EXPECT_EQ(image.pixels[0], (Color{200, 100, 7}));
    EXPECT_NEAR(image.pixels[1].r, (200 + sky.r) / 2.0, 1);
    EXPECT_GT(sky.b, sky.r);
    EXPECT_EQ(sky.a, 255);
}

TEST(Lines, AreThinUnbrokenAndClipped) {
    constexpr Color kWhite{255, 255, 255};
    const auto pixelsOf = [&](Vec2 from, Vec2 to) {
        Image image(20, 10);
        drawLine(image, from, to, kWhite);
        return std::ranges::count(image.pixels, kWhite);
    };
    EXPECT_EQ(pixelsOf({2.5, 1.5}, {11.5, 4.5}), 10);
    EXPECT_EQ(pixelsOf({4.5, 8.5}, {2.5, 1.5}), 8);
    EXPECT_EQ(pixelsOf({3, 3}, {3, 3}), 1);
    EXPECT_EQ(pixelsOf({-1e12, 5}, {1e12, 6}), 20);
    EXPECT_EQ(pixelsOf({-0.5, -99}, {-0.5, 99}), 0);
    EXPECT_EQ(pixelsOf({-9, 5}, {-0.5, 5}), 0);
}

TEST(Bloom, SpreadsItsColourEvenlyAndNoFartherThanItsReach) {
    constexpr Color kGrey{40, 40, 40};
    Image image(160, 160, kGrey);
    Plane<std::uint8_t> glow(160, 160);
    paint(image, {72, 72, 16, 16}, {255, 120, 0});
    for (int i = 0; i < 256; ++i) glow.at(72 + i % 16, 72 + i / 16) = 255;
    addBloom(image, glow);

    const Color near = image.at(70, 80);
    EXPECT_GT(near.r, near.g);
    EXPECT_EQ(near.b, kGrey.b);
    EXPECT_GT(near.r, image.at(60, 80).r);
    EXPECT_GT(image.at(60, 80).r, kGrey.r);
    EXPECT_NEAR(near.r, image.at(89, 80).r, 1);
    EXPECT_NEAR(near.r, image.at(80, 70).r, 1);
    EXPECT_EQ(image.at(71 - kBloomReach, 80), kGrey);
}

constexpr std::array kStops{ColorStop{-10, {0, 0, 200}}, ColorStop{0, {0, 0, 0}},
                            ColorStop{1000, {200, 0, 0}}};
constexpr ColorScale kScale{U"LOAD", kStops};

TEST(Legend, ColoursBlendBetweenStopsAndHoldBeyondThem) {
    EXPECT_EQ(kScale.colorOf(-99), kStops[0].color);
    EXPECT_EQ(kScale.colorOf(0), kStops[1].color);
    EXPECT_EQ(kScale.colorOf(250), (Color{50, 0, 0}));
    EXPECT_EQ(kScale.colorOf(1e9F), kStops[2].color);
}

TEST(Legend, ShowsBothEndsOrNothing) {
    const Image blank(40, 100, {90, 90, 90});
    Image narrow = blank;
    drawLegend(narrow, kScale);
    EXPECT_EQ(narrow.pixels, blank.pixels);

    Image wide(100, 100, {90, 90, 90});
    drawLegend(wide, kScale);
    EXPECT_GT(std::ranges::count(wide.pixels, kStops.front().color), 0);
    EXPECT_GT(std::ranges::count(wide.pixels, kStops.back().color), 0);
}

}  // namespace
}  // namespace scree::imaging
