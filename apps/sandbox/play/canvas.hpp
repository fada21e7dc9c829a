#pragma once

#include <cstdint>
#include <vector>

#include <scree/world.hpp>

#include "imaging/image.hpp"
#include "imaging/view.hpp"

namespace scree::sandbox {

enum class Lens : std::uint8_t { Normal, Heat, Pressure, Chunks, Meshes, Stress };

/// The view that gives a lens its pixels. Chunks and meshes are drawn over them.
const imaging::View& viewOf(Lens lens);

/// A finished picture of the cells in view and a margin round them. Its size follows the view, and
/// never the world. It is one picture, so there are no seams at any zoom.
class Canvas {
public:
    /// Redraws what has changed, and returns the parts of image() that now differ.
    Result<std::vector<Rect>> update(World& world, Rect view, double zoom, Lens lens);
    /// Makes the next update draw everything.
    void invalidate() { region_ = {}; }

    const imaging::Image& image() const { return shown_; }
    /// The cells that image() shows.
    Rect region() const { return region_; }
    /// Cells to a pixel's side: a power of two, and 1 unless it is zoomed far out.
    int step() const { return step_; }

private:
    bool reframe(const World& world, Rect view, double zoom, const imaging::View& look);
    Status drawBase(const World& world, Rect pixels);
    Status drawCells(const World& world, Rect cells);
    void shrinkInto(Rect pixels);
    void markStale(Rect pixels);
    bool anyLit(Rect pixels) const;
    std::vector<Rect> staleClusters() const;
    void finish(Rect pixels, std::vector<Rect>& changed);

    Rect region_;
    int step_ = 1;
    const imaging::View* look_ = nullptr;
    imaging::Image base_;  ///< Over the sky, before the bloom.
    imaging::Plane<std::uint8_t> glow_;
    imaging::Image shown_;
    imaging::Plane<std::uint8_t> lit_;    ///< For each block, whether a pixel of it glows.
    imaging::Plane<std::uint8_t> stale_;  ///< For each block, whether shown_ may be out of date.
    imaging::Image cells_;                ///< The piece being drawn, a pixel to a cell.
    imaging::Plane<std::uint8_t> cellGlow_;
};

}  // namespace scree::sandbox
