// Polygons are filled by the edge flag algorithm: a scanline fill by the even-odd rule.

#include "io/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "base/assert.hpp"
#include "base/rect.hpp"

namespace scree {
namespace {

using Corner = PolygonShape::Corner;

/// The first cell whose centre is at or past a coordinate.
int firstCellFrom(double coordinate) {
    return static_cast<int>(std::ceil(coordinate - 0.5));
}

/// In each row that the edge crosses, flips the first cell to its right.
void markCrossings(Corner top, Corner bottom, Rect window, std::vector<bool>& crossings) {
    // From the top, so that two polygons round a shared edge alike and leave no gap along it.
    if (top.y > bottom.y) std::swap(top, bottom);
    const int end = std::min(firstCellFrom(bottom.y), window.y + window.height);
    for (int y = std::max(firstCellFrom(top.y), window.y); y < end; ++y) {
        const double x = top.x + (y + 0.5 - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
        const int column = std::max(firstCellFrom(x) - window.x, 0);
        if (column >= window.width) continue;
        crossings[indexIn(window, {window.x, y}) + column].flip();
    }
}

/// A line in whole numbers: distances along and across it are multiplied by its length.
class Band {
public:
    explicit Band(Stroke line) {
        // One way round, so that an even width falls on the same side whichever end comes first.
        if (std::tie(line.to.x, line.to.y) < std::tie(line.from.x, line.from.y))
            std::swap(line.from, line.to);
        start_ = line.from;
        dx_ = line.to.x - line.from.x;
        dy_ = line.to.y - line.from.y;
        end_ = dx_ * dx_ + dy_ * dy_;
        if (end_ == 0) dx_ = 1;
        const double length = std::sqrt(static_cast<double>(dx_ * dx_ + dy_ * dy_));
        // Any thinner, and some cells would touch only at their corners.
        thickness_ = std::max<std::int64_t>(std::llround(line.width * length), dx_ + std::abs(dy_));
    }

    bool contains(int x, int y) const {
        const std::int64_t along = (x - start_.x) * dx_ + (y - start_.y) * dy_;
        const std::int64_t across = (x - start_.x) * dy_ - (y - start_.y) * dx_;
        const std::int64_t twice = dy_ > 0 ? 2 * across : -2 * across;
        return along >= 0 && along <= end_ && twice > -thickness_ && twice <= thickness_;
    }

private:
    Point start_;
    std::int64_t dx_ = 0;
    std::int64_t dy_ = 0;
    std::int64_t end_ = 0;
    std::int64_t thickness_ = 0;
};

}  // namespace

Stencil blankStencil(Rect rect) {
    return {rect, std::vector<MaterialId>(cellCount(rect), Stencil::kKeep)};
}

Rect boundingBox(const PolygonShape& polygon) {
    SCREE_ASSERT(!polygon.corners.empty());
    Corner least = polygon.corners.front();
    Corner most = least;
    for (const Corner& corner : polygon.corners) {
        least = {std::min(least.x, corner.x), std::min(least.y, corner.y)};
        most = {std::max(most.x, corner.x), std::max(most.y, corner.y)};
    }
    const int left = firstCellFrom(least.x);
    const int top = firstCellFrom(least.y);
    return {left, top, firstCellFrom(most.x) - left, firstCellFrom(most.y) - top};
}

Rect boundingBox(const Stroke& line) {
    const int margin = line.width / 2;
    return {std::min(line.from.x, line.to.x) - margin, std::min(line.from.y, line.to.y) - margin,
            std::abs(line.to.x - line.from.x) + 2 * margin + 1,
            std::abs(line.to.y - line.from.y) + 2 * margin + 1};
}

std::int64_t countCrossings(const PolygonShape& polygon, Rect window) {
    const auto rowOf = [&](Corner corner) {
        return std::clamp(firstCellFrom(corner.y), window.y, window.y + window.height);
    };
    std::int64_t count = 0;
    Corner previous = polygon.corners.back();
    for (const Corner& corner : polygon.corners)
        count += std::abs(rowOf(std::exchange(previous, corner)) - rowOf(corner));
    return count;
}

Stencil draw(const PolygonShape& polygon, Rect window, MaterialId material) {
    Stencil stencil = blankStencil(window);
    std::vector<bool> crossings(stencil.materials.size());
    Corner previous = polygon.corners.back();
    for (const Corner& corner : polygon.corners)
        markCrossings(std::exchange(previous, corner), corner, window, crossings);
    for (std::size_t start = 0; start < crossings.size(); start += window.width) {
        bool inside = false;
        for (std::size_t i = start; i < start + window.width; ++i) {
            inside = inside != crossings[i];
            if (inside) stencil.materials[i] = material;
        }
    }
    return stencil;
}

Stencil draw(const Stroke& line, Rect window, MaterialId material) {
    const Band band(line);
    Stencil stencil = blankStencil(window);
    std::size_t index = 0;
    for (int y = window.y; y < window.y + window.height; ++y) {
        for (int x = window.x; x < window.x + window.width; ++x, ++index) {
            if (band.contains(x, y)) stencil.materials[index] = material;
        }
    }
    return stencil;
}

}  // namespace scree
