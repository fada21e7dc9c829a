#include "imaging/legend.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "imaging/font.hpp"

namespace scree::imaging {
namespace {

// Lengths are in dots of the font.
constexpr int kMargin = 2;
constexpr int kPadding = 3;
constexpr int kStopSpacing = 17;
constexpr int kBarTop = kTextHeight + 2;
constexpr int kBarHeight = 4;
constexpr int kLabelTop = kBarTop + kBarHeight + 2;
constexpr int kPanelHeight = kLabelTop + kTextHeight + 2 * kPadding;
constexpr int kSwatchSide = 3;
constexpr int kSwatchAdvance = kSwatchSide + 2;
constexpr int kEntryGap = 5;

constexpr Color kPanel{4, 5, 10, 215};
constexpr Color kInk{226, 230, 240};

std::u32string labelOf(const ColorStop& stop) {
    const std::string digits = std::to_string(stop.value);
    return {digits.begin(), digits.end()};
}

/// Draws an empty panel and returns a font dot's size in pixels, or nothing if it does not fit.
std::optional<int> drawPanel(Image& image, int width, int height, int widthsAcross) {
    if (image.width < width + kMargin || image.height < height + kMargin) return {};
    // As large as keeps it within its share of the width, and a fifth of the height.
    const int dot = std::max(
        1, std::min(image.width / (widthsAcross * width), image.height / (5 * kPanelHeight)));
    paint(image, {kMargin * dot, kMargin * dot, width * dot, height * dot}, kPanel);
    return dot;
}

void drawBar(Image& image, Point corner, std::span<const ColorStop> stops, int dot) {
    const int spacing = kStopSpacing * dot;
    const int last = static_cast<int>(stops.size()) - 1;
    for (int x = 0; x < last * spacing + dot; ++x) {
        const int stop = x / spacing;
        const Color color = mix(stops[stop].color, stops[std::min(stop + 1, last)].color,
                                x % spacing * 255 / spacing);
        paint(image, {corner.x + x, corner.y + kBarTop * dot, 1, kBarHeight * dot}, color);
    }
}

void drawLabels(Image& image, Point corner, std::span<const ColorStop> stops, int dot) {
    for (const ColorStop& stop : stops) {
        const std::u32string label = labelOf(stop);
        paint(image, {corner.x, corner.y + (kBarTop + kBarHeight) * dot, dot, dot}, kInk);
        drawText(image, {corner.x - textWidth(label) / 2 * dot, corner.y + kLabelTop * dot}, label,
                 dot, kInk);
        corner.x += kStopSpacing * dot;
    }
}

}  // namespace

Color ColorScale::colorOf(float field) const {
    const float value = field * factor;
    if (value <= static_cast<float>(stops.front().value)) return stops.front().color;
    for (std::size_t i = 1; i < stops.size(); ++i) {
        const auto low = static_cast<float>(stops[i - 1].value);
        const auto high = static_cast<float>(stops[i].value);
        if (value >= high) continue;
        const auto share = static_cast<int>(std::lround(255 * (value - low) / (high - low)));
        return mix(stops[i - 1].color, stops[i].color, share);
    }
    return stops.back().color;
}

void drawLegend(Image& image, const ColorScale& scale) {
    const int barLeft = kPadding + textWidth(labelOf(scale.stops.front())) / 2;
    const int barWidth = static_cast<int>(scale.stops.size() - 1) * kStopSpacing + 1;
    const int labelsRight = barLeft + barWidth + textWidth(labelOf(scale.stops.back())) / 2;
    const int panelWidth = std::max(labelsRight, kPadding + textWidth(scale.title)) + kPadding;
    const std::optional<int> dot = drawPanel(image, panelWidth, kPanelHeight, 3);
    if (!dot) return;
    const int inset = (kMargin + kPadding) * *dot;
    const Point bar{(kMargin + barLeft) * *dot, inset};
    drawText(image, {inset, inset}, scale.title, *dot, kInk);
    drawBar(image, bar, scale.stops, *dot);
    drawLabels(image, bar, scale.stops, *dot);
}

void drawLegend(Image& image, std::span<const KeyEntry> entries) {
    const auto advance = [](const KeyEntry& entry) {
        return kSwatchAdvance + textWidth(entry.label) + kEntryGap;
    };
    int panelWidth = 2 * kPadding - kEntryGap;
    for (const KeyEntry& entry : entries) panelWidth += advance(entry);
    const std::optional<int> dot = drawPanel(image, panelWidth, kTextHeight + 2 * kPadding, 2);
    if (!dot) return;
    const int top = (kMargin + kPadding) * *dot;
    int left = top;
    for (const KeyEntry& entry : entries) {
        paint(image, {left, top + *dot, kSwatchSide * *dot, kSwatchSide * *dot}, entry.color);
        drawText(image, {left + kSwatchAdvance * *dot, top}, entry.label, *dot, kInk);
        left += advance(entry) * *dot;
    }
}

}  // namespace scree::imaging
