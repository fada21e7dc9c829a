#include "sandbox/play/viewport.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "sandbox/play/rects.hpp"

namespace scree::sandbox {
namespace {

/// Whole numbers from 1 up, so that all cells are the same size on screen.
constexpr std::array<double, 18> kLadder{0.125, 0.25, 0.5, 1,  2,  3,  4,  5,  6,
                                         8,     10,   12,  16, 20, 24, 32, 48, 64};
/// Bounds the time of a full redraw.
constexpr double kMostCellsInView = 1 << 24;
/// The share of its size that a fitted world may lose to reach a whole-number zoom.
constexpr double kSnap = 0.12;
constexpr double kEndlessRows = 300;
constexpr double kFollowMargin = 0.25;  ///< of the view
constexpr Rect kEverywhere{-kMaxCoordinate, -kMaxCoordinate, 2 * kMaxCoordinate,
                           2 * kMaxCoordinate};

}  // namespace

void Viewport::frame(int width, int height, std::optional<Rect> bounds) {
    const Vec2 size{std::max(1.0, 1.0 * width), std::max(1.0, 1.0 * height)};
    if (size == size_ && bounds == bounds_) return;
    fitted_ = fitted_ || bounds != bounds_;
    const Vec2 middle = toWorld(middlePixel());
    size_ = size;
    bounds_ = bounds;
    if (fitted_) {
        fit();
        return;
    }
    zoom_ = std::max(zoom_, leastZoom());
    corner_ = {middle.x * zoom_ - size_.x / 2, middle.y * zoom_ - size_.y / 2};
    keepInSight();
}

double Viewport::fittingZoom() const {
    if (!bounds_) return std::max(1.0, std::round(size_.y / kEndlessRows));
    const double exact = std::min(size_.x / bounds_->width, size_.y / bounds_->height);
    const double whole = std::min(std::floor(exact), kLadder.back());
    return whole >= exact * (1 - kSnap) || whole == kLadder.back() ? whole : exact;
}

double Viewport::leastZoom() const {
    const double affordable = std::sqrt(size_.x * size_.y / kMostCellsInView);
    return std::max({kLadder.front(), affordable, bounds_ ? std::min(fittingZoom(), 1.0) : 0.0});
}

void Viewport::fit() {
    const Rect all = bounds_.value_or(Rect{});
    zoom_ = std::max(fittingZoom(), leastZoom());
    corner_ = {(all.x + all.width / 2.0) * zoom_ - size_.x / 2,
               (all.y + all.height / 2.0) * zoom_ - size_.y / 2};
    fitted_ = true;
}

void Viewport::pan(Vec2 pixels) {
    if (pixels == Vec2{}) return;
    corner_ = {corner_.x - pixels.x, corner_.y - pixels.y};
    fitted_ = false;
    keepInSight();
}

void Viewport::zoomAbout(Vec2 pixel, int rungs) {
    const Vec2 anchor{(corner_.x + pixel.x) / zoom_, (corner_.y + pixel.y) / zoom_};
    for (; rungs > 0 && zoom_ < kLadder.back(); --rungs) {
        zoom_ = *std::ranges::upper_bound(kLadder, zoom_);
    }
    for (; rungs < 0 && zoom_ > kLadder.front(); ++rungs) {
        zoom_ = *(std::ranges::lower_bound(kLadder, zoom_) - 1);
    }
    zoom_ = std::max(zoom_, leastZoom());
    corner_ = {anchor.x * zoom_ - pixel.x, anchor.y * zoom_ - pixel.y};
    fitted_ = false;
    keepInSight();
}

void Viewport::centreOn(Vec2 point) {
    const Vec2 at = toPixel(point);
    pan({size_.x / 2 - at.x, size_.y / 2 - at.y});
}

void Viewport::follow(Vec2 point) {
    const Rect all = bounds_.value_or(kEverywhere);
    const Vec2 first = toPixel({1.0 * all.x, 1.0 * all.y});
    const Vec2 last = toPixel({1.0 * all.x + all.width, 1.0 * all.y + all.height});
    // It never pans past the world's edge, so a world that is all in view stays still.
    const auto shift = [](double at, double size, double from, double to) {
        const double wanted = std::clamp(at, size * kFollowMargin, size * (1 - kFollowMargin)) - at;
        return std::clamp(wanted, std::min(0.0, size - to), std::max(0.0, -from));
    };
    const Vec2 at = toPixel(point);
    pan({shift(at.x, size_.x, first.x, last.x), shift(at.y, size_.y, first.y, last.y)});
}

void Viewport::keepInSight() {
    const Rect all = bounds_.value_or(grow(kEverywhere, -(1 << 16)));
    const auto keep = [this](double corner, double size, double first, double cells) {
        const double kept = std::min(size / 8, cells * zoom_);
        return std::clamp(corner, first * zoom_ + kept - size, (first + cells) * zoom_ - kept);
    };
    corner_ = {keep(corner_.x, size_.x, all.x, all.width),
               keep(corner_.y, size_.y, all.y, all.height)};
}

// The corner is rounded, so that the edges of cells fall between pixels.
Vec2 Viewport::toWorld(Vec2 pixel) const {
    return {(pixel.x + std::round(corner_.x)) / zoom_, (pixel.y + std::round(corner_.y)) / zoom_};
}

Vec2 Viewport::toPixel(Vec2 point) const {
    return {point.x * zoom_ - std::round(corner_.x), point.y * zoom_ - std::round(corner_.y)};
}

Rect Viewport::visible() const {
    const Vec2 last{size_.x - 0.01, size_.y - 0.01};
    return intersect(spanning(cellOf(toWorld({})), cellOf(toWorld(last))),
                     bounds_.value_or(kEverywhere));
}

}  // namespace scree::sandbox
