// The cells of the grid that show a body. Each cell is mapped back to a pixel, so a turned body has
// no holes; the price is that some pixels show twice, and others not at all. Where two pixels touch
// only at a corner, a fillet round that corner keeps the wall tight at any angle.
#pragma once

#include <utility>

#include "base/compiler.hpp"
#include "base/prefetch.hpp"
#include "base/recycled.hpp"
#include "bodies/pixels.hpp"

namespace scree {

class Stamp {
    /// Mapping is in fixed point, so that a cell's pixel does not depend on how it is asked for.
    static constexpr int kShift = 24;
    using Fixed = std::array<std::int64_t, 2>;

public:
    /// Cells that show side by side in one chunk.
    struct Run {
        /// Offsets every pixel that nextPixel() returns.
        void shift(Point by) {
            at = {at[0] + (std::int64_t{by.x} << kShift), at[1] + (std::int64_t{by.y} << kShift)};
        }
        Point nextPixel() { return whole(std::exchange(at, {at[0] + axis[0], at[1] - axis[1]})); }

        Point first;
        int length;
        Fixed at;
        Fixed axis;
    };

    /// Places the stamp at `frame`, showing nothing yet. Cells outside `limits` never show.
    void reset(const Frame& frame, Vec2 size, Rect limits);
    /// Shows every cell that lies on a pixel or a fillet.
    void cover(const Pixels& pixels);

    const Frame& frame() const { return frame_; }
    Rect box() const { return box_; }

    /// The pixel under a cell's centre, which may be empty or outside the body's box.
    Point pixelUnder(Point cell) const { return whole(local(cell)); }
    /// Like pixelUnder(), but on a fillet it returns the nearer of the two pixels that it joins.
    Point pixelAt(Point cell, const Pixels& pixels) const {
        const Point under = pixelUnder(cell);
        return pixels.at(under) != kEmpty ? under : filletAt(cell, pixels);
    }
    /// The cavity that a cell lies in, or Topology::kOutside.
    int cavityAt(Point cell, const Pixels& pixels) const {
        return pixels.hasCavities() && contains(box_, cell)
                   ? pixels.topology().cavityAt(pixelUnder(cell))
                   : Topology::kOutside;
    }
    /// The cell under a pixel's centre, which may show one of its neighbours.
    Point cellOf(Point pixel) const { return cellUnder(frame_.toWorld(centreOf(pixel))); }

    /// The cells that show in the chunk's row which holds `cell`.
    Bits row(Point cell) const {
        const auto word = static_cast<unsigned>((cell.x >> kChunkShift) - firstChunk_);
        const auto line = static_cast<unsigned>(cell.y - box_.y);
        return word < words_ && line < static_cast<unsigned>(box_.height)
                   ? rows[line * words_ + word]
                   : 0;
    }
    bool shows(Point cell) const { return hasBit(row(cell), cell.x & kChunkLast); }
    /// Prefetches the first rows.
    SCREE_ALWAYS_INLINE void fetch() const {
        const std::size_t end = std::min<std::size_t>(rows.size(), kChunkSide);
        for (std::size_t word = 0; word < end; word += 64 / sizeof(Bits)) fetchAhead(&rows[word]);
    }
    /// Toggles whether a cell shows.
    void flip(Point cell) {
        SCREE_ASSERT(contains(box_, cell));
        rows[(cell.y - box_.y) * words_ + ((cell.x >> kChunkShift) - firstChunk_)] ^=
            bit(cell.x & kChunkLast);
    }

    /// Calls `visit(run)` for each run of cells that show within a rectangle.
    template <class Visit>
    void forEachRun(Rect within, const Visit& visit) const;
    /// Calls `visit(cell, pixel)` for each cell that shows within a rectangle.
    template <class Visit>
    void forEachShown(Rect within, const Visit& visit) const {
        forEachRun(within, [&](Run run) {
            for (int x = 0; x < run.length; ++x) visit(run.first + Point{x, 0}, run.nextPixel());
        });
    }
    template <class Visit>
    void forEachCell(Rect within, const Visit& visit) const {
        forEachShown(within, [&](Point cell, Point /*pixel*/) { visit(cell); });
    }

    /// Calls `visit(cell)` for each cell that shows, where the cell above it does not.
    template <class Visit>
    void forEachTop(const Visit& visit) const;

    /// For each row of the box, a word per chunk that it crosses.
    recycled::Vector<Bits> rows;
    /// Cells that would show, but for a solid that was there first.
    recycled::Vector<Point> hidden;

private:
    static Point whole(Fixed point) {
        return {static_cast<int>(point[0] >> kShift), static_cast<int>(point[1] >> kShift)};
    }

    Point filletAt(Point cell, const Pixels& pixels) const;
    void coverFillets(const Pixels& pixels);

    Fixed local(Point cell) const {
        const std::int64_t dx = cell.x - anchor_.x;
        const std::int64_t dy = cell.y - anchor_.y;
        return {start_[0] + dx * axis_[0] + dy * axis_[1],
                start_[1] - dx * axis_[1] + dy * axis_[0]};
    }

    Frame frame_;
    Rect box_;
    int firstChunk_ = 0;
    unsigned words_ = 0;
    Point anchor_;
    Fixed start_{};
    Fixed axis_{};
};

/// By how many whole cells a body's stamp shifts between two frames, going by its point `local`.
Point shiftBetween(const Frame& from, const Frame& to, Vec2 local);

/// Calls `visit(first)` with the first cell of each chunk's row under a rectangle, from the top.
template <class Visit>
void forEachRowIn(Rect rect, const Visit& visit) {
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
        for (int x = rect.x & ~kChunkLast; x < rect.x + rect.width; x += kChunkSide)
            visit(Point{x, y});
    }
}

template <class Visit>
void Stamp::forEachTop(const Visit& visit) const {
    forEachRowIn(box_, [&](Point first) {
        for (Bits tops = row(first) & ~row({first.x, first.y - 1}); tops != 0;)
            visit(first + Point{popLowest(tops), 0});
    });
}

template <class Visit>
void Stamp::forEachRun(Rect within, const Visit& visit) const {
    const Rect part = intersect(within, box_);
    forEachRowIn(part, [&](Point first) {
        const Bits wanted = bitRange(std::max(part.x - first.x, 0),
                                     std::min(part.x + part.width - first.x, kChunkSide));
        const Fixed start = local(first);
        const Fixed axis = axis_;
        for (Bits bits = row(first) & wanted; bits != 0;) {
            const int x = std::countr_zero(bits);
            const int end = x + std::countr_one(bits >> x);
            bits &= ~bitRange(x, end);
            visit(Run{first + Point{x, 0},
                      end - x,
                      {start[0] + x * axis[0], start[1] - x * axis[1]},
                      axis});
        }
    });
}

}  // namespace scree
