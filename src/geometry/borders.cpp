#include "geometry/borders.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "base/assert.hpp"
#include "base/bits.hpp"
#include "geometry/plane.hpp"

namespace scree::geometry {
namespace {

// The flags of a cell.
constexpr std::uint8_t kSolid = 1;
constexpr std::uint8_t kTopTraced = 2;
constexpr std::uint8_t kBeyondX = 4;
constexpr std::uint8_t kBeyondY = 8;
constexpr std::uint8_t kForeign = kBeyondX | kBeyondY;

// A rim, and one more cell so that a step from the rim needs no bounds check.
constexpr int kMargin = 2;

// By direction, which is that of a cell's top, right, bottom and left side.
constexpr std::array<Point, 4> kHeadings{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
constexpr std::array<Point, 4> kFirstCorners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

/// A side of a solid cell that faces the air.
struct Edge {
    int cell = 0;
    int direction = 0;
    bool operator==(const Edge&) const = default;
};

Turn turnBetween(Edge a, Edge b) {
    if (a.direction == b.direction) return Turn::Unknown;
    return a.cell == b.cell ? Turn::Convex : Turn::Concave;
}

class Tracer {
public:
    /// The outermost `rim` cells of the mask belong to its neighbours.
    Tracer(const Mask& mask, int rim)
        : width_(mask.width - 2 * rim),
          height_(mask.height - 2 * rim),
          stride_(width_ + 2 * kMargin),
          steps_{1, stride_, -1, -stride_},
          cells_(stride_ * (height_ + 2 * kMargin) + sizeof(std::uint64_t)) {
        SCREE_ASSERT(rim == 0 || rim == 1);
        const int width = mask.width;
        for (int y = 0; y < mask.height; ++y) {
            const std::uint8_t* from = mask.cells.data() + y * width;
            std::uint8_t* to = &cells_[indexOf(-rim, y - rim)];
            for (int x = 0; x < width; ++x) to[x] = from[x] != 0 ? kSolid : 0;
        }
        if (rim != 0) extendRim();
        borders_.sides.reserve(2 * (width_ + height_));
    }

    void traceOpenPaths() {
        // An open path begins on the rim or on the ring of cells just inside it.
        for (int y = -1; y <= height_; ++y) {
            const bool wholeRow = y <= 0 || y >= height_ - 1;
            for (int x = -1; x <= width_; ++x) {
                if (!wholeRow && x == 1) x = std::max(x, width_ - 1);
                traceOpenPathsFrom(indexOf(x, y));
            }
        }
    }

    /// Every loop has a top side, so these are all that need finding.
    void traceLoops() {
        // The floor of a one-cell hole can be on the rim, though the whole loop is this tile's.
        const int end = indexOf(width_, height_);
        for (int word = indexOf(0, 0); word < end; word += 8) {
            for (Bits tops = untracedTops(word); tops != 0; tops &= untracedTops(word))
                traceLoop({word + popLowest(tops) / 8, 0});
        }
    }

    Borders take() { return std::move(borders_); }

private:
    int indexOf(int x, int y) const { return (y + kMargin) * stride_ + x + kMargin; }
    bool solid(int cell) const { return (cells_[cell] & kSolid) != 0; }
    int outward(int direction) const { return steps_[(direction + 3) & 3]; }

    std::uint64_t eightCells(int first) const {
        std::uint64_t word = 0;
        std::memcpy(&word, &cells_[first], sizeof word);
        return word;
    }

    /// For eight cells, sets the low bit of each byte whose cell has a top side yet to be traced.
    Bits untracedTops(int first) const {
        constexpr Bits kEachByte = 0x0101010101010101;
        const Bits here = eightCells(first);
        return here & ~eightCells(first - stride_) & ~(here >> 1) & kEachByte;
    }

    /// Repeats the rim outwards, so that a side which leaves the tile seems to run straight on.
    void extendRim() {
        for (int y = -1; y <= height_; ++y) {
            cells_[indexOf(-2, y)] = cells_[indexOf(-1, y)] |= kBeyondX;
            cells_[indexOf(width_ + 1, y)] = cells_[indexOf(width_, y)] |= kBeyondX;
        }
        for (int x = -2; x <= width_ + 1; ++x) {
            cells_[indexOf(x, -2)] = cells_[indexOf(x, -1)] |= kBeyondY;
            cells_[indexOf(x, height_ + 1)] = cells_[indexOf(x, height_)] |= kBeyondY;
        }
    }

    Edge next(Edge edge) const {
        const int ahead = edge.cell + steps_[edge.direction];
        const int diagonal = ahead + outward(edge.direction);
        if (solid(diagonal)) return {diagonal, (edge.direction + 3) & 3};
        if (solid(ahead)) return {ahead, edge.direction};
        return {edge.cell, (edge.direction + 1) & 3};
    }

    Edge previous(Edge edge) const {
        const int behind = edge.cell - steps_[edge.direction];
        const int diagonal = behind + outward(edge.direction);
        if (solid(diagonal)) return {diagonal, (edge.direction + 1) & 3};
        if (solid(behind)) return {behind, edge.direction};
        return {edge.cell, (edge.direction + 3) & 3};
    }

    /// Whether this tile draws the way from the middle of `a` to the middle of `b`. Of two tiles, a
    /// turn goes to the one whose edge leads away from their border: only it can tell a wall from
    /// a step.
    bool owns(Edge a, Edge b) const {
        const int foreign = (cells_[a.cell] | cells_[b.cell]) & kForeign;
        if (foreign == 0) return true;
        const bool upright = (a.direction & 1) != 0;
        const bool firstDecides =
            a.direction == b.direction || upright == ((foreign & kBeyondY) != 0);
        return (cells_[firstDecides ? a.cell : b.cell] & kForeign) == 0;
    }

    /// Returns the corner at which an edge begins, in half cells.
    Point startOf(Edge edge) const {
        const Point cell{edge.cell % stride_ - kMargin, edge.cell / stride_ - kMargin};
        return (cell + kFirstCorners[edge.direction]) * 2;
    }

    void traceOpenPathsFrom(int cell) {
        if (!solid(cell)) return;
        for (int direction = 0; direction < 4; ++direction) {
            const Edge edge{cell, direction};
            if (solid(cell + outward(direction))) continue;
            if (!owns(previous(edge), edge) && owns(edge, next(edge))) traceOpenPath(edge);
        }
    }

    void traceOpenPath(Edge first) {
        const int begin = static_cast<int>(borders_.sides.size());
        follow<true>(first);
        // An unknown turn means that the side goes on for at least one more cell.
        Side& head = borders_.sides[begin];
        head.from = head.from + head.heading;
        head.length += head.before == Turn::Unknown ? 1 : 0;
        Side& tail = borders_.sides.back();
        tail.to = tail.to - tail.heading;
        tail.length += tail.after == Turn::Unknown ? 1 : 0;
        borders_.paths.push_back({begin, static_cast<int>(borders_.sides.size()), false});
    }

    /// `first` follows a turn, since the scan meets a top side at its left end.
    void traceLoop(Edge first) {
        // The scan also meets edges that a neighbour draws.
        if (!owns(first, next(first))) return;
        const int begin = static_cast<int>(borders_.sides.size());
        follow<false>(first);
        borders_.paths.push_back({begin, static_cast<int>(borders_.sides.size()), true});
    }

    template <bool Open>
    void follow(Edge first) {
        Point corner = startOf(first);
        Turn before = turnBetween(previous(first), first);
        int length = 0;
        for (Edge edge = first;;) {
            cells_[edge.cell] |= edge.direction == 0 ? kTopTraced : 0;
            ++length;
            const Edge ahead = next(edge);
            const bool last = Open ? !owns(edge, ahead) : ahead == first;
            if (ahead.direction != edge.direction || last) {
                const Point heading = kHeadings[edge.direction];
                const Point end = corner + heading * (2 * length);
                const Turn after = turnBetween(edge, ahead);
                const bool pinched =
                    after == Turn::Concave && !solid(edge.cell + steps_[edge.direction]);
                borders_.sides.push_back({corner, end, heading, length, before, after, pinched});
                if (last) return;
                corner = end;
                before = after;
                length = 0;
            }
            edge = ahead;
        }
    }

    int width_;
    int height_;
    int stride_;
    std::array<int, 4> steps_;
    recycled::Vector<std::uint8_t> cells_;
    Borders borders_;
};

}  // namespace

Borders bordersOfMask(const Mask& mask) {
    Tracer tracer(mask, 0);
    tracer.traceLoops();
    return tracer.take();
}

Borders bordersOfTile(const Mask& tile) {
    if (tile.width <= 2 || tile.height <= 2) return {};
    Tracer tracer(tile, 1);
    tracer.traceOpenPaths();
    tracer.traceLoops();
    return tracer.take();
}

recycled::Vector<Loop> cornersOf(const Borders& borders) {
    recycled::Vector<Loop> loops;
    loops.reserve(borders.paths.size());
    for (const Path& path : borders.paths) {
        Loop& loop = loops.emplace_back(path.end - path.begin);
        for (int i = path.begin; i < path.end; ++i) {
            const Point corner = borders.sides[i].from;
            loop[i - path.begin] = {corner.x / 2, corner.y / 2};
        }
    }
    return loops;
}

}  // namespace scree::geometry
