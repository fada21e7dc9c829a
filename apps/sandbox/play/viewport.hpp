#pragma once

#include <optional>

#include <scree/types.hpp>

namespace scree::sandbox {

/// Which part of a world is on screen. Pixels count from the top left corner of the view.
class Viewport {
public:
    /// Keeps the middle where it is, or stays fitted if it has not been moved since fit().
    void frame(int width, int height, std::optional<Rect> bounds);

    /// Shows all of the world that it can, at a whole number of pixels a cell if one is near.
    void fit();
    /// Moves the world by so many pixels. Some of it always stays in view.
    void pan(Vec2 pixels);
    /// Goes up or down the ladder of zooms, and keeps the cell under `pixel` where it is.
    void zoomAbout(Vec2 pixel, int rungs);
    void centreOn(Vec2 point);
    /// Pans no farther than it must to have `point` well inside the view.
    void follow(Vec2 point);

    double zoom() const { return zoom_; }  ///< Pixels a cell.
    Vec2 middlePixel() const { return {size_.x / 2, size_.y / 2}; }
    Vec2 toWorld(Vec2 pixel) const;
    Vec2 toPixel(Vec2 point) const;
    /// The cells of the world that show, even in part.
    Rect visible() const;

private:
    double leastZoom() const;
    double fittingZoom() const;
    void keepInSight();

    Vec2 size_{1, 1};
    std::optional<Rect> bounds_;
    Vec2 corner_;  ///< The view's top left, in pixels from the world's origin.
    double zoom_ = 1;
    bool fitted_ = true;
};

}  // namespace scree::sandbox
