// Masks to test with, and slow, plain measures of what is made from them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <ostream>
#include <span>
#include <vector>

#include "base/dice.hpp"
#include "geometry/mesh.hpp"
#include "geometry/plane.hpp"

namespace scree {

inline void PrintTo(Point point, std::ostream* out) {
    *out << '(' << point.x << ", " << point.y << ')';
}

}  // namespace scree

namespace scree::test {

template <class Solid>
Mask maskOf(int width, int height, const Solid& solid) {
    Mask mask{width, height, recycled::Vector<std::uint8_t>(width * height)};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            mask.cells[y * width + x] = static_cast<std::uint8_t>(solid(x, y));
        }
    }
    return mask;
}

inline bool solidAt(const Mask& mask, int x, int y) {
    return x >= 0 && y >= 0 && x < mask.width && y < mask.height &&
           mask.cells[y * mask.width + x] != 0;
}

inline int between(Rolls& rolls, int low, int high) {
    return low + static_cast<int>(rolls.below(high - low + 1));
}

inline Mask noise(Rolls& rolls, int width, int height, int percent) {
    return maskOf(width, height, [&](int, int) { return between(rolls, 0, 99) < percent; });
}

/// Noise in which each cell has followed the majority around it `passes` times.
inline Mask cave(Rolls& rolls, int width, int height, int passes) {
    Mask mask = noise(rolls, width, height, between(rolls, 45, 60));
    for (int pass = 0; pass < passes; ++pass) {
        mask = maskOf(width, height, [&](int x, int y) {
            int around = 0;
            for (int i = 0; i < 9; ++i) around += solidAt(mask, x + i % 3 - 1, y + i / 3 - 1);
            return around >= 5;
        });
    }
    return mask;
}

/// Boxes and one-cell lines, drawn and erased over each other.
inline Mask scribble(Rolls& rolls, int width, int height) {
    Mask mask{width, height, recycled::Vector<std::uint8_t>(width * height)};
    for (int stroke = between(rolls, 1, 24); stroke > 0; --stroke) {
        const Point a{between(rolls, 0, width - 1), between(rolls, 0, height - 1)};
        const Point b{between(rolls, 0, width - 1), between(rolls, 0, height - 1)};
        const std::uint8_t ink = rolls.below(3) == 0 ? 0 : 1;
        if (rolls.below(4) == 0) {
            for (int y = std::min(a.y, b.y); y <= std::max(a.y, b.y); ++y) {
                std::fill_n(&mask.cells[y * width + std::min(a.x, b.x)], std::abs(a.x - b.x), ink);
            }
            continue;
        }
        const int steps = std::max({std::abs(b.x - a.x), std::abs(b.y - a.y), 1});
        for (int i = 0; i <= steps; ++i) {
            const int x = (a.x * (steps - i) + b.x * i + steps / 2) / steps;
            const int y = (a.y * (steps - i) + b.y * i + steps / 2) / steps;
            mask.cells[y * width + x] = ink;
        }
    }
    return mask;
}

inline Mask anyMask(Rolls& rolls, int width, int height) {
    switch (rolls.below(4)) {
        case 0:
            return noise(rolls, width, height, between(rolls, 5, 95));
        case 1:
            return scribble(rolls, width, height);
        default:
            return cave(rolls, width, height, between(rolls, 1, 4));
    }
}

/// A place, in cells.
struct Spot {
    double x = 0;
    double y = 0;
};

/// In mesh coordinates.
struct Segment {
    Point from;
    Point to;

    Spot at(double part) const {
        return {(from.x + part * (to.x - from.x)) / kMeshUnit,
                (from.y + part * (to.y - from.y)) / kMeshUnit};
    }

    /// In cells.
    double distanceTo(Spot spot) const {
        const double dx = to.x - from.x;
        const double dy = to.y - from.y;
        const double along =
            (spot.x * kMeshUnit - from.x) * dx + (spot.y * kMeshUnit - from.y) * dy;
        const Spot nearest = at(std::clamp(along / (dx * dx + dy * dy), 0.0, 1.0));
        return std::hypot(nearest.x - spot.x, nearest.y - spot.y);
    }

    /// Calls `visit` every quarter of a cell or less.
    template <class Visit>
    void sample(const Visit& visit) const {
        const int steps = (std::abs(to.x - from.x) + std::abs(to.y - from.y)) * 4 / kMeshUnit;
        for (int i = 0; i <= steps; ++i) visit(at(static_cast<double>(i) / steps));
    }
};

inline void appendSegments(std::span<const Point> points, bool closed, std::vector<Segment>& out) {
    for (std::size_t i = 0; i + (closed ? 0 : 1) < points.size(); ++i) {
        out.push_back({points[i], points[(i + 1) % points.size()]});
    }
}

inline int twiceArea(std::span<const Point> loop) {
    int sum = 0;
    for (std::size_t i = 2; i < loop.size(); ++i) {
        sum += geometry::bend(loop[0], loop[i - 1], loop[i]);
    }
    return sum;
}

/// Rounding aside.
inline constexpr double kTolerance = kMeshTolerance + 1e-9;

/// Whether a solid cell, or else an empty one, is within the tolerance.
inline bool isNear(const Mask& mask, Spot spot, bool solid) {
    const Point cell{static_cast<int>(std::floor(spot.x)), static_cast<int>(std::floor(spot.y))};
    if (solidAt(mask, cell.x, cell.y) == solid) return true;
    for (int y = cell.y - 2; y <= cell.y + 2; ++y) {
        for (int x = cell.x - 2; x <= cell.x + 2; ++x) {
            if (solidAt(mask, x, y) != solid) continue;
            const double dx = std::max({x - spot.x, spot.x - x - 1, 0.0});
            const double dy = std::max({y - spot.y, spot.y - y - 1, 0.0});
            if (dx * dx + dy * dy <= kTolerance * kTolerance) return true;
        }
    }
    return false;
}

/// The least distance, in cells, between segments that do not follow each other; 0 if two cross or
/// one doubles back. It looks no further than one cell.
inline double clearanceOf(std::vector<Segment> segments) {
    using geometry::bend;
    const auto left = [](const Segment& s) { return std::min(s.from.x, s.to.x); };
    const auto straddles = [](const Segment& s, const Segment& t) {
        return std::int64_t{bend(s.from, s.to, t.from)} * bend(s.from, s.to, t.to) < 0;
    };
    std::sort(segments.begin(), segments.end(),
              [&](const Segment& s, const Segment& t) { return left(s) < left(t); });
    double least = 1;
    for (auto s = segments.begin(); s != segments.end(); ++s) {
        const int right = std::max(s->from.x, s->to.x) + kMeshUnit;
        for (auto t = s + 1; t != segments.end() && left(*t) <= right; ++t) {
            if (std::min(s->from.y, s->to.y) > std::max(t->from.y, t->to.y) + kMeshUnit ||
                std::min(t->from.y, t->to.y) > std::max(s->from.y, s->to.y) + kMeshUnit) {
                continue;
            }
            if (s->to == t->from && t->to == s->from) return 0;
            if (s->to == t->from || t->to == s->from) continue;
            if (straddles(*s, *t) && straddles(*t, *s)) return 0;
            least = std::min({least, s->distanceTo(t->at(0)), s->distanceTo(t->at(1)),
                              t->distanceTo(s->at(0)), t->distanceTo(s->at(1))});
        }
    }
    return least;
}

}  // namespace scree::test
