// Draws a world into tiles, so that only those which have changed are uploaded.
#pragma once

#include "common.hpp"

namespace scree::gd {

class Picture {
public:
    /// `parent` is the RID of a canvas item. Cells lie under its children, and light over them.
    explicit Picture(const Variant& parent);
    Picture(const Picture&) = delete;
    Picture& operator=(const Picture&) = delete;
    ~Picture();

    /// Shows at least `view`, and nothing outside `bounds`. Returns how many tiles it has uploaded.
    /// `glow` is the strength of the light.
    int update(scree_world world, Rect view, Rect bounds, double glow);
    /// Must follow a change to another world.
    void clear();

private:
    struct Tile {
        Variant image;
        Variant texture;
        /// What each block of cells gives off, with its mean glow as alpha. Empty if that is none.
        std::vector<scree_color> light;
        std::vector<Rect> stale;
    };

    /// Returns whether the tile's light may have changed.
    bool redraw(scree_world world, Rect part, Tile& tile, bool glows);
    void layOut();
    void showLight(Rect bounds);

    Variant server_;
    Variant cells_;
    Variant light_;
    Variant lightMaterial_;
    Variant lightTexture_;
    std::map<Point, Tile, TopDown> tiles_;
    std::vector<std::uint8_t> glow_;
    Rect shown_;  ///< In tiles.
    double strength_ = 0;
};

}  // namespace scree::gd
